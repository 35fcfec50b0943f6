#pragma once

#include <map>

#include "aurasim/v1/event.pb.h"
#include "server/wire/scenario.hpp"

namespace aurasim {

/// A map's units and scenery take the first ids. A scenario that spawns its own under one of those has its
/// spawn rejected, and its later queries would be answered about a tree. This refuses them, and says what to
/// do.
class IdClashes {
public:
    IdClashes() = default;

    /// The map's commands are the scenario's lines that have no number.
    explicit IdClashes(const Scenario& scenario);

    /// What to tell before the scenario is played; empty if it spawns under no id of the map.
    [[nodiscard]] const std::string& warning() const { return warning_; }

    /// As TickListener::amend().
    void amend(const NumberedLine& line, pb::Event& message);

private:
    [[nodiscard]] std::string advice() const;

    UnitId last_of_map_ = 0;
    std::map<std::uint32_t, UnitId> clashing_lines_;
    std::map<UnitId, std::uint32_t> rejected_at_;
    std::string warning_;
};

}  // namespace aurasim
