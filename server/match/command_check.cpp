#include "server/match/command_check.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"

namespace aurasim {

std::optional<CommandList::Refusal> CommandCheck::check_against(const World& world, const Command& command,
                                                                const Grant& grant,
                                                                std::size_t& spawns) const {
    if (grant.access != pb::ACCESS_ADMIN) {
        if (std::string why = check_permission(grant, command, world); !why.empty())
            return {{0, pb::ERROR_CODE_FORBIDDEN, std::move(why)}};
        if (std::string why = check_target(viewer_of(grant, limits_), command, world); !why.empty())
            return {{0, pb::ERROR_CODE_REJECTED, std::move(why)}};
    }
    if (can_add_a_unit(command, *world.rules()) && world.unit_count() + spawns++ >= limits_.units)
        return {{0, pb::ERROR_CODE_LIMIT, fmt::format("the match has {} units, the limit", limits_.units)}};
    return std::nullopt;
}

std::optional<CommandList::Refusal> CommandCheck::admit(const Command& command, const Grant& grant) {
    // A command goes after the tick's scripted lines. In a match that stands still, clients would see those
    // lines early. So a command that will be refused must not bring them on, and it is tried on a copy first.
    if (!has_opened_tick_ && stands_still_ && timeline_.has_lines_to_open()) {
        World& preview = timeline_.preview();
        std::size_t no_spawns = 0;
        if (auto refusal = check_against(preview, command, grant, no_spawns)) return refusal;
        if (Outcome outcome = preview.apply(command); !outcome.accepted())
            return {{0, pb::ERROR_CODE_REJECTED, std::move(outcome.rejection)}};
    }
    if (!std::exchange(has_opened_tick_, true)) timeline_.open_tick();
    return check_against(timeline_.world(), command, grant, spawns_);
}

void CommandCheck::sift(CommandList& list, const Grant& grant) {
    const bool can_pass_whole =
        list.only_moves && grant.access == pb::ACCESS_ADMIN && !timeline_.has_lines_to_open();
    if (can_pass_whole && !list.commands.empty()) {
        if (!std::exchange(has_opened_tick_, true)) timeline_.open_tick();
        return;
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < list.commands.size(); ++at) {
        if (std::optional<CommandList::Refusal> refusal = admit(list.commands[at], grant)) {
            refusal->index = list.indexes[at];
            list.refusals.push_back(std::move(*refusal));
        } else if (kept++ != at) {
            list.commands[kept - 1] = list.commands[at];
            list.indexes[kept - 1] = list.indexes[at];
        }
    }
    list.commands.resize(kept);
    list.indexes.resize(kept);
}

}  // namespace aurasim
