#include "server/match/commands/command_check.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "sim/model/abilities.hpp"

namespace aurasim {

void CommandCheck::sift(CommandList& list, const Sender& sender) {
    if (list.commands.empty()) return;
    if (list.only_moves && sender.grant.access == pb::ACCESS_ADMIN && !timeline_.has_lines_to_open()) {
        timeline_.open_tick();
        has_admitted_ = true;
        return;
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < list.commands.size(); ++at) {
        if (Verdict refusal = admit(list.commands[at], sender)) {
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

CommandCheck::Verdict CommandCheck::admit(const Command& command, const Sender& sender) {
    // A command goes after the tick's scripted lines. In a match that stands still, clients would see those
    // lines early. So a command that will be refused must not bring them on, and it is checked on a copy.
    const bool previews = stands_still_ && timeline_.has_lines_to_open();
    if (!previews) timeline_.open_tick();
    const World& world = previews ? timeline_.preview() : timeline_.world();

    if (Verdict refusal = check_role(world, command, sender.grant)) return refusal;
    // Until a command is admitted, the world is just as the next one will find it.
    if (std::string why = has_admitted_ ? "" : world.why_rejected(command); !why.empty())
        return {{0, pb::ERROR_CODE_REJECTED, std::move(why)}};
    if (Verdict refusal = sender.account ? charge(world, command, *sender.account) : std::nullopt)
        return refusal;
    if (Verdict refusal =
            can_add_a_unit(command, *world.rules()) ? check_room(world, sender.grant) : std::nullopt)
        return refusal;

    timeline_.open_tick();
    has_admitted_ = true;
    return std::nullopt;
}

CommandCheck::Verdict CommandCheck::check_role(const World& world, const Command& command,
                                               const Grant& grant) {
    if (grant.access == pb::ACCESS_ADMIN) return std::nullopt;
    if (std::string why = check_permission(grant, command, world); !why.empty())
        return {{0, pb::ERROR_CODE_FORBIDDEN, std::move(why)}};
    if (std::string why = check_target(viewer_of(grant, limits_), command, world); !why.empty())
        return {{0, pb::ERROR_CODE_REJECTED, std::move(why)}};
    const auto* learn = std::get_if<command::Learn>(&command);
    return learn == nullptr ? std::nullopt : check_skill_point(world, *learn);
}

CommandCheck::Verdict CommandCheck::check_skill_point(const World& world, const command::Learn& learn) {
    // What no admin could learn either is refused in the world's own words.
    if (std::string why = world.why_rejected(learn); !why.empty())
        return {{0, pb::ERROR_CODE_REJECTED, std::move(why)}};
    const auto [entry, is_new] = learners_.try_emplace(learn.unit);
    Loadout& hero = entry->second;
    if (is_new) hero = world.inspect(learn.unit).value().loadout;
    if (std::string why = why_hero_cannot_learn(*world.rules(), hero, learn.ability); !why.empty())
        return {{0, pb::ERROR_CODE_REJECTED, fmt::format("unit {} {}", learn.unit, why)}};
    set_rank(hero, learn.ability, rank_owned(hero, learn.ability) + 1);
    return std::nullopt;
}

CommandCheck::Verdict CommandCheck::check_room(const World& world, const Grant& grant) {
    if (world.unit_count() + new_units_ >= limits_.units)
        return {{0, pb::ERROR_CODE_LIMIT, fmt::format("the match has {} units, the limit", limits_.units)}};
    if (grant.access == pb::ACCESS_PLAYER) {
        const auto [entry, is_new] = summons_by_player_.try_emplace(grant.player);
        if (is_new) entry->second = world.summon_count(grant.player);
        if (entry->second >= limits_.summons)
            return {{0, pb::ERROR_CODE_LIMIT,
                     fmt::format("player {} has {} summoned units, living or dead, which is the limit",
                                 grant.player, limits_.summons)}};
        ++entry->second;
    }
    ++new_units_;
    return std::nullopt;
}

CommandCheck::Verdict CommandCheck::charge(const World& world, const Command& command,
                                           Account& account) const {
    if (!account.limits_work() || !World::can_be_costly(command)) return std::nullopt;
    // To find out what a command will cost is work too, so an account that is in debt gets no estimate.
    if (account.take_work(now_, 0)) {
        WorkEstimate estimate = world.estimate_work(command);
        // The world does not know yet what a hero is about to learn, so its cast may touch any unit.
        if (const auto* cast = std::get_if<command::Cast>(&command);
            cast != nullptr && learners_.contains(cast->unit))
            estimate.to_come = world.unit_count() * limits::work_of_a_spell_target;
        account.owe_work(now_, estimate.spent);
        if (account.take_work(now_, estimate.to_come)) return std::nullopt;
    }
    return {{0, pb::ERROR_CODE_LIMIT,
             "it is past this token's budget of work, which counts every unit that a command may touch; send "
             "it later, or where there are fewer units"}};
}

}  // namespace aurasim
