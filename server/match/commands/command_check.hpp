#pragma once

#include <map>

#include "server/match/commands/access.hpp"
#include "server/match/commands/command_list.hpp"
#include "server/match/timeline.hpp"

namespace aurasim {

/// Refuses the commands that must be neither stored nor applied: those outside their sender's role, those
/// past a limit of the match, and those whose work the sender's account does not cover. One check serves all
/// the lists that are written together, since it counts what the commands so far will add.
class CommandCheck {
public:
    /// `stands_still` is for a match that plays ticks only on request.
    CommandCheck(Timeline& timeline, const ServerLimits& limits, bool stands_still, Time now)
        : timeline_(timeline), limits_(limits), stands_still_(stands_still), now_(now) {}

    /// Moves the refused commands to the list's refusals. It opens the tick, unless it refuses them all.
    void sift(CommandList& list, const Sender& sender);

private:
    /// The refusal's index is left for sift() to set.
    using Verdict = std::optional<CommandList::Refusal>;

    Verdict admit(const Command& command, const Sender& sender);
    Verdict check_role(const World& world, const Command& command, const Grant& grant);
    Verdict check_skill_point(const World& world, const command::Learn& learn);
    Verdict check_room(const World& world, const Grant& grant);
    [[nodiscard]] Verdict charge(const World& world, const Command& command, Account& account) const;

    Timeline& timeline_;
    const ServerLimits& limits_;
    bool stands_still_;
    Time now_;

    // What the commands that were admitted so far will do.
    bool has_admitted_ = false;
    std::size_t new_units_ = 0;
    std::map<int, std::size_t> summons_by_player_;
    std::map<UnitId, Loadout> learners_;
};

}  // namespace aurasim
