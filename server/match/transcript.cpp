#include "server/match/transcript.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "server/wire/framing.hpp"

namespace aurasim {

void Transcript::add(const pb::Line& line) {
    constexpr char lines_tag = pb::Transcript::kLinesFieldNumber << 3U | 2U;
    if (bytes_.size() < limits::transcript_bytes) {
        bytes_.append(1, lines_tag).append(delimit(line));
    } else if (!std::exchange(is_full_, true)) {
        why_not_whole_ +=
            fmt::format("{}it reached its limit of {} bytes in tick {}; record the match instead",
                        why_not_whole_.empty() ? "" : ", and ", limits::transcript_bytes, line.tick());
    }
}

void Transcript::add(const Command& command, Tick tick) {
    if (is_full_) return;
    to_line(command, scratch_);
    scratch_.set_tick(tick);
    add(scratch_);
}

pb::Transcript Transcript::message() const {
    pb::Transcript transcript;
    transcript.ParseFromString(bytes_);
    transcript.set_complete(why_not_whole_.empty());
    transcript.set_reason(why_not_whole_);
    return transcript;
}

}  // namespace aurasim
