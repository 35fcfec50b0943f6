#include "server/record/replays/playback.hpp"

#include <fmt/format.h>

#include "server/record/format/save.hpp"
#include "server/wire/events.hpp"

namespace aurasim {

Playback::Playback(BlockIndex index) : index_(std::move(index)) {
    if (index_.kind() != FileKind::recording) {
        throw InputError(
            fmt::format("{}: this is {}, not a recording", index_.name(), describe(index_.kind())));
    }
    const std::vector<Block>& blocks = index_.blocks();
    const Block* last_play = nullptr;
    for (std::size_t number = 1; number < blocks.size(); ++number) {
        if (blocks[number].kind == BlockKind::keyframe && !blocks[number - 1].more) {
            keyframes_.push_back(number);
        }
        if (blocks[number].kind == BlockKind::play) last_play = &blocks[number];
    }
    if (keyframes_.empty()) {
        const std::string message = fmt::format(
            "{}: the recording is {}, before its first tick, so there is nothing to play. Get a whole copy",
            index_.name(), index_.describe_ending());
        if (index_.ending() <= BlockIndex::Ending::cut) throw EmptyRecording(message);
        throw InputError(message);
    }
    const pb::file::Header header = read_header(index_);
    rules_ = read_rules(index_, header);
    starts_mid_tick_ = header.mid_tick();
    match_id_ = header.match_id();
    notice_ = revision_notice(index_.name(), header);

    end_tick_ = first_tick();
    if (last_play == nullptr) return;
    pb::file::Play play;
    index_.parse(*last_play, play);
    end_tick_ =
        std::max(end_tick_, later(last_play->tick, static_cast<std::uint64_t>(play.tick_hashes_size())));
}

void Playback::refuse_if_damaged() const {
    if (index_.ending() > BlockIndex::Ending::cut)
        throw InputError(fmt::format("{}: the recording is {}. Get a fresh copy", index_.name(),
                                     index_.describe_ending()));
}

std::vector<std::string> Playback::warnings() const {
    std::vector<std::string> all;
    if (!index_.is_whole()) {
        all.push_back(fmt::format("{}: the recording is {}; its valid part ends before tick {}",
                                  index_.name(), index_.describe_ending(), end_tick_));
    }
    if (!notice_.empty()) all.push_back(notice_);
    return all;
}

World Playback::seek(Tick tick) {
    // Keyframes of another logic revision hold states that this one would not reach. Such a recording is
    // always played from its start, so that every seek sees the same history.
    std::size_t start = keyframes_.front();
    for (const std::size_t block : keyframes_) {
        if (notice_.empty() && index_.blocks()[block].tick <= tick) start = block;
    }
    World world = read_keyframe(index_, start, rules_, notice_.empty());
    reader_.emplace(index_, start, world.tick());
    while (world.tick() < tick) {
        play(world, nullptr);
        world.advance();
    }
    return world;
}

void Playback::play(World& world, TickListener* listener) {
    const PlayReader::PlayedTick& played = reader_->next();
    if (!played.hash) {
        throw InputError(
            fmt::format("{}: damaged: tick {} is missing. Get a fresh copy", index_.name(), world.tick()));
    }
    lines_ = played.lines;
    play_tick(world, lines_, listener);
    recorded_hash_ = *played.hash;
    // A tick's hash covers its commands, and a keyframe within the tick has only their results.
    if (starts_mid_tick_ && world.tick() == first_tick()) return;
    compare(world.tick(), "hash", recorded_hash_, world.tick_hash());
}

void Playback::check_end(const World& world) {
    if (!index_.is_whole()) return;
    pb::file::End end;
    index_.parse(index_.blocks().back(), end);
    compare(world.tick() - std::min<Tick>(world.tick(), 1), "hash of the whole state", end.state_hash(),
            world.state_hash());
}

void Playback::compare(Tick tick, std::string_view what, std::uint64_t recorded, std::uint64_t played) {
    if (recorded == played || !notice_.empty() || !mismatch_.empty()) return;
    mismatch_ =
        fmt::format("{}: hash mismatch, first at tick {}: the recorded {} is {}, and playing it gives {}",
                    index_.name(), tick, what, hash_text(recorded), hash_text(played));
}

}  // namespace aurasim
