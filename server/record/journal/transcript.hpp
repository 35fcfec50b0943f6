#pragma once

#include <memory>
#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/record/format/save.hpp"

namespace aurasim {

/// The commands that a match has accepted, other than its map's. Played as a scenario, they give the match
/// again.
///
/// A transcript is whole if its match began with an empty world at tick 0. A journal's keyframes carry a
/// whole transcript, so that it survives a restart. A transcript that is not whole keeps the save that its
/// commands start from. That save takes memory. So in a large world, and once the commands pass
/// limits::transcript_bytes, the transcript keeps nothing, and a client gets a save of the present world in
/// its place.
class Transcript {
public:
    /// For a match that goes on from `start`. `origin` says how it came to, as in "began as a fork". Without
    /// `may_keep_start`, the world is not copied.
    Transcript(const Save& start, std::string_view origin, bool may_keep_start = true);

    /// Keeps nothing from now on. `reason` says why the transcript is not whole.
    void give_up(std::string_view reason);

    [[nodiscard]] bool takes_commands() const { return takes_commands_; }
    void add(const pb::Line& line);
    void add(const Command& command, Tick tick);

    /// For the lines of a journal's log, in their order. The first `count` of them are a map's.
    void skip_logged(std::size_t count) { lines_to_skip_ = count; }
    void add_logged(const pb::Line& line, bool was_accepted);

    /// Puts a whole transcript into the header of a keyframe, where the constructor finds it.
    void store_in(pb::file::Header& header) const;

    /// The answer, without its save. That is start(), or if that is null, one of the present.
    [[nodiscard]] pb::Transcript message() const;
    [[nodiscard]] const std::shared_ptr<const Save>& start() const { return start_; }

private:
    std::string bytes_;  // An encoded pb::Transcript.
    std::string why_not_whole_;
    std::shared_ptr<const Save> start_;
    bool takes_commands_ = true;
    std::size_t lines_to_skip_ = 0;
    pb::Line scratch_;
};

}  // namespace aurasim
