#pragma once

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/base/tick.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

/// The commands that a match has accepted, up to limits::transcript_bytes. Played as a scenario, a whole one
/// gives the match again.
class Transcript {
public:
    /// `why_not_whole` is empty for a match that starts from an empty world at tick 0.
    explicit Transcript(std::string why_not_whole) : why_not_whole_(std::move(why_not_whole)) {}

    [[nodiscard]] bool is_full() const { return is_full_; }
    void add(const pb::Line& line);
    void add(const Command& command, Tick tick);
    [[nodiscard]] pb::Transcript message() const;

private:
    std::string bytes_;  // An encoded pb::Transcript.
    std::string why_not_whole_;
    bool is_full_ = false;
    pb::Line scratch_;
};

}  // namespace aurasim
