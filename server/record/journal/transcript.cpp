#include "server/record/journal/transcript.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "server/wire/framing.hpp"

namespace aurasim {
namespace {

bool is_untouched(const Save& save) {
    const World& world = save.world;
    return world.tick() == 0 && world.unit_count() == 0 && !save.header.mid_tick() &&
           world.state_hash() == World(world.rules()).state_hash();
}

}  // namespace

Transcript::Transcript(const Save& start, std::string_view origin, bool may_keep_start)
    : bytes_(start.header.transcript()) {
    if (start.header.has_transcript() || is_untouched(start)) return;
    why_not_whole_ = fmt::format("the match {} before tick {}", origin, start.world.tick());
    takes_commands_ = may_keep_start && start.world.unit_count() + start.world.blight_span_count() <=
                                            limits::transcript_start_units;
    if (!takes_commands_) return;
    start_ = start.original ? start.original : std::make_shared<const Save>(start);
}

void Transcript::give_up(std::string_view reason) {
    why_not_whole_ = reason;
    takes_commands_ = false;
    start_.reset();
    std::string().swap(bytes_);
}

void Transcript::add(const pb::Line& line) {
    constexpr char lines_tag = pb::Transcript::kLinesFieldNumber << 3U | 2U;
    if (!takes_commands_) return;
    bytes_.append(1, lines_tag).append(delimit(line));
    if (bytes_.size() > limits::transcript_bytes)
        give_up(fmt::format("its commands passed the limit of {} bytes in tick {}; record the match instead",
                            limits::transcript_bytes, line.tick()));
}

void Transcript::add(const Command& command, Tick tick) {
    if (!takes_commands_) return;
    to_line(command, scratch_);
    scratch_.set_tick(tick);
    add(scratch_);
}

void Transcript::add_logged(const pb::Line& line, bool was_accepted) {
    if (lines_to_skip_ != 0) {
        --lines_to_skip_;
    } else if (was_accepted && !is_query(line)) {
        add(line);
    }
}

void Transcript::store_in(pb::file::Header& header) const {
    if (why_not_whole_.empty()) header.set_transcript(bytes_);
}

pb::Transcript Transcript::message() const {
    pb::Transcript transcript;
    transcript.ParseFromString(bytes_);
    transcript.set_complete(why_not_whole_.empty());
    transcript.set_reason(why_not_whole_);
    return transcript;
}

}  // namespace aurasim
