#include "sim/world/commands/attack_checks.hpp"

#include "sim/words/unknown_ids.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/fights/attack_step.hpp"
#include "sim/world/state/unit_names.hpp"

#include <fmt/ranges.h>

namespace aurasim {
namespace {

std::string why_no_weapon_admits(const WorldState& state, Slot slot, Slot target) {
    const Body& body = state.units.body(target);
    if (!body.present) return std::string(describe_absence(state, target));
    if (!state.activity(body).visible) return "is invisible";
    if (state.invulnerable(body)) return "is invulnerable";
    if (state.stats(slot).weapon_against(state.nature(body), 0) != nullptr)
        return "is immune to a magic weapon";
    Traits kinds = 0;
    for (const ArmedWeapon& weapon : state.stats(slot).weapons) kinds |= weapon.type->targets;
    return fmt::format("is {}, and its weapons' targs admit only {}",
                       fmt::join(words_of(state.nature(body) & (trait::kinds | kinds)), " and "),
                       fmt::join(words_of(kinds), ", "));
}

}  // namespace

std::string check_attack(const WorldState& state, Slot slot, const command::Attack& attack) {
    if (state.rules->definitions().revision < Revision::current)
        return "this world carries rules from before weapons were simulated; start a new one from the game "
               "data";
    if (state.stats(slot).weapons.empty()) return describe_unit(state, slot) + " has no weapon";
    if (attack.target == 0) return attack.goal.in_world() ? std::string() : outside_the_world();
    const std::optional<Slot> target = state.units.find(attack.target);
    if (!target) return unknown_unit(attack.target);
    if (*target == slot) return describe_unit(state, slot) + " cannot attack itself";
    if (weapon_against(state, state.units.body(slot), state.units.body(*target)) != nullptr) return {};
    return fmt::format("{} cannot attack {}, which {}", describe_unit(state, slot),
                       describe_unit(state, *target), why_no_weapon_admits(state, slot, *target));
}

}  // namespace aurasim
