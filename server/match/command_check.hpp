#pragma once

#include "server/match/access.hpp"
#include "server/match/command_list.hpp"
#include "server/match/timeline.hpp"

namespace aurasim {

/// Refuses the commands that must be neither journaled nor applied: those outside their sender's role, and
/// spawns past the match's limit. One check serves all the lists that are written together, since it counts
/// their spawns.
class CommandCheck {
public:
    /// `stands_still` is for a match that plays ticks only on request.
    CommandCheck(Timeline& timeline, const ServerLimits& limits, bool stands_still)
        : timeline_(timeline), limits_(limits), stands_still_(stands_still) {}

    /// Moves the refused commands to the list's refusals. It opens the tick, unless it refuses them all.
    void sift(CommandList& list, const Grant& grant);

private:
    /// Each returns no index.
    std::optional<CommandList::Refusal> check_against(const World& world, const Command& command,
                                                      const Grant& grant, std::size_t& spawns) const;
    std::optional<CommandList::Refusal> admit(const Command& command, const Grant& grant);

    Timeline& timeline_;
    const ServerLimits& limits_;
    bool stands_still_;
    bool has_opened_tick_ = false;
    std::size_t spawns_ = 0;
};

}  // namespace aurasim
