#include "server/match/timeline.hpp"

#include <fmt/format.h>

#include <list>
#include <set>
#include <unordered_set>

#include "server/runtime/log.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

bool is_new(const World& world) {
    return world.tick() == 0 && world.unit_count() == 0 &&
           world.state_hash() == World(world.rules()).state_hash();
}

}  // namespace

Timeline::Timeline(Save start, Parts parts, std::span<const pb::Line> pending)
    : world_(std::move(start.world)),
      parts_(std::move(parts)),
      opened_(start.header.mid_tick() || !pending.empty()),
      has_unplayed_lines_(opened_),
      inherited_lines_(start.header.applied_lines().begin(), start.header.applied_lines().end()),
      transcript_complete_(!opened_ && !parts_.playback && is_new(world_)) {
    for (const pb::Line& line : pending) {
        if (!is_query(line)) apply(line);
    }
    // Tick 0 is opened at once, so that a client can ask about a map's units before its first step.
    if (world_.tick() == 0) open_tick();
}

bool Timeline::at_end() const {
    return world_.tick() >= (parts_.playback ? parts_.playback->end_tick() : limits::tick + 1);
}

void Timeline::open_tick() {
    if (std::exchange(opened_, true) || !parts_.script) return;
    preview_.reset();
    const std::span<const NumberedLine> scripted = parts_.script->lines_of(world_.tick());
    std::vector<NumberedLine> lines(scripted.begin(), scripted.end());
    std::list<pb::Line> restamped;
    for (NumberedLine& numbered : lines) {
        if (numbered.line->tick() == world_.tick()) continue;
        restamped.emplace_back(*numbered.line).set_tick(world_.tick());
        numbered.line = &restamped.back();
    }
    if (parts_.journal) parts_.journal->add_lines(lines);
    record(lines);
    std::unordered_set<const pb::Line*> rejected;
    apply_lines(world_, lines, [&](const NumberedLine& numbered, const std::string& reason) {
        rejected.insert(numbered.line);
        log::warning(fmt::format("{}:{}: rejected: {}", parts_.script->name(), numbered.number, reason));
    });
    for (const NumberedLine& numbered : lines) {
        if (numbered.number != 0 && !is_query(*numbered.line) && !rejected.contains(numbered.line)) {
            transcribe(*numbered.line);
        }
    }
}

World& Timeline::preview() {
    if (preview_) return *preview_;
    World& copy = preview_.emplace(world_);
    apply_lines(copy, parts_.script->lines_of(copy.tick()),
                [](const NumberedLine& /*line*/, const std::string& /*reason*/) {});
    return copy;
}

Outcome Timeline::apply(const pb::Line& line) {
    const NumberedLine numbered{&line};
    record({&numbered, 1});
    Outcome outcome = apply_line(world_, line);
    if (outcome.accepted()) transcribe(line);
    return outcome;
}

void Timeline::record(std::span<const NumberedLine> lines) {
    has_unplayed_lines_ = has_unplayed_lines_ || !lines.empty();
    if (parts_.recorder) parts_.recorder->add_lines(lines);
}

void Timeline::play(const Task& on_simulated) {
    open_tick();
    if (parts_.playback) {
        parts_.playback->play(world_, nullptr);
    } else {
        world_.simulate();
    }
    const std::uint64_t hash = parts_.recorder || parts_.journal ? world_.tick_hash() : 0;
    on_simulated();
    world_.advance();
    opened_ = has_unplayed_lines_ = false;
    inherited_lines_.clear();
    if (parts_.recorder) parts_.recorder->end_tick(world_, hash);
    if (parts_.journal) parts_.journal->end_tick(hash);
    rotate_journal();
    if (parts_.playback && at_end()) parts_.playback->check_end(world_);
}

void Timeline::replace(Save save) {
    world_ = std::move(save.world);
    inherited_lines_.assign(save.header.applied_lines().begin(), save.header.applied_lines().end());
    parts_.script.reset();
    preview_.reset();
    opened_ = has_unplayed_lines_ = transcript_complete_ = false;
    transcript_.clear();
    if (parts_.journal) parts_.journal->restarted(world_);
}

pb::file::Header Timeline::applied_lines() const {
    std::set<std::uint64_t> digests(inherited_lines_.begin(), inherited_lines_.end());
    if (opened_ && parts_.script) {
        for (const NumberedLine& numbered : parts_.script->lines_of(world_.tick())) {
            if (numbered.number != 0 && !is_query(*numbered.line)) digests.insert(digest_of(*numbered.line));
        }
    }
    pb::file::Header header;
    header.mutable_applied_lines()->Add(digests.begin(), digests.end());
    return header;
}

void Timeline::rotate_journal() {
    if (parts_.journal && parts_.journal->wants_segment(world_, has_unplayed_lines_)) start_segment();
}

void Timeline::start_segment() {
    // A recovery can fill a gap in the recording only as far back as the newest keyframe. So the recording
    // goes to disk first.
    if (parts_.recorder) parts_.recorder->sync();
    pb::file::Header about = applied_lines();
    about.set_mid_tick(has_unplayed_lines_);
    parts_.journal->start_segment(world_, about);
}

void Timeline::finish(const Task& done) {
    // With a last keyframe the next start need not play the log again, perhaps under a rule that has changed.
    if (parts_.journal && !has_unplayed_lines_) start_segment();
    if (!parts_.recorder) return done();
    if (!has_unplayed_lines_ || at_end()) return parts_.recorder->finish(world_, done);
    // A recording holds whole ticks, so the last commands need their tick. It is played on a copy, so that
    // the match resumes where it was.
    World last = world_;
    last.simulate();
    const std::uint64_t hash = last.tick_hash();
    last.advance();
    parts_.recorder->end_tick(last, hash);
    parts_.recorder->finish(last, done);
}

void Timeline::transcribe(const pb::Line& line) {
    if (transcript_.size() >= limits::transcript_bytes) {
        transcript_complete_ = false;
        return;
    }
    pb::Transcript one_line;
    *one_line.add_lines() = line;
    one_line.AppendToString(&transcript_);
}

pb::Transcript Timeline::transcript() const {
    pb::Transcript transcript;
    transcript.ParseFromString(transcript_);
    transcript.set_complete(transcript_complete_);
    return transcript;
}

}  // namespace aurasim
