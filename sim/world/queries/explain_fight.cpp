#include "sim/world/queries/explain_fight.hpp"

#include "sim/words/aura_words.hpp"
#include "sim/world/fights/attack_step.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

std::string seconds_through(const WorldState& state, Tick last_tick) {
    return Amount::whole(std::int64_t{last_tick} + 1 - state.regenerations).per_tick().text();
}

void note_statuses(const WorldState& state, Slot slot, std::vector<std::string>& notes) {
    for (const auto& [bit, name] : status::names) {
        const std::vector<TimedBuff>& timed = extras_of(state, slot).timed;
        const auto buff = std::ranges::find_if(
            timed, [wanted = bit](const TimedBuff& each) { return (each.statuses & wanted) != 0; });
        if (buff != timed.end()) {
            notes.push_back(
                fmt::format("it is {} by {}{}", name, name_of(*state.rules->ability(buff->ability)),
                            buff->last_tick == never
                                ? ""
                                : fmt::format(", for {} s more", seconds_through(state, buff->last_tick))));
        } else if (state.stats(slot).is(bit)) {
            notes.push_back(fmt::format("it is {} by an ability of its own", name));
        }
    }
}

std::string describe_attack(const WorldState& state, Slot slot, Slot target) {
    const Body& body = state.units.body(slot);
    const Body& foe = state.units.body(target);
    const ArmedWeapon* weapon = weapon_against(state, body, foe);
    if (weapon == nullptr) return fmt::format("it can no longer strike {}", describe_unit(state, target));
    const Amount distance = distance_between(state.position(body), state.position(foe));
    const Amount reach = to_amount(weapon->range + state.stats(foe).collision);
    const Amount least = state.stats(body).type->least_range;
    const auto attack = static_cast<std::size_t>(weapon->type->attack);
    const auto defense = static_cast<std::size_t>(state.stats(foe).type->defense);
    std::string text = fmt::format(
        "it attacks {} with weapon {}: {} to {} {} damage, times {} against {} defense, before armor",
        describe_unit(state, target), weapon->index + 1, weapon->least_roll().text(),
        weapon->greatest_roll().text(), attack_type_names.at(attack),
        state.rules->constants().damage_table.at(attack).at(defense).text(), defense_type_names.at(defense));
    if (distance > reach)
        text += fmt::format("; the distance is {}, and it reaches {}", distance.text(1), reach.text());
    if (distance < least)
        text += fmt::format("; the distance is {}, and it strikes nothing within {}", distance.text(1),
                            least.text());
    return text;
}

}  // namespace

void add_notes_on_fighting(const WorldState& state, Slot slot, Viewer viewer,
                           std::vector<std::string>& notes) {
    const UnitExtras extras = extras_with_attack(state, slot);
    note_statuses(state, slot, notes);
    if (extras.channel.cast != 0)
        notes.push_back(fmt::format("it channels {}; an order, a cast or a stun ends that",
                                    name_of(*state.rules->ability(extras.channel.ability))));
    if (extras.rebirth.tick != never)
        notes.push_back(fmt::format("{} brings it back in {} s",
                                    name_of(*state.rules->ability(extras.rebirth.ability)),
                                    seconds_through(state, extras.rebirth.tick)));
    if (extras.corpse_until > state.regenerations)
        notes.push_back(
            fmt::format("it is a corpse for {} s more", seconds_through(state, extras.corpse_until - 1)));

    const std::optional<Slot> target =
        extras.attack.target == 0 ? std::nullopt : state.units.find(extras.attack.target);
    if (target && is_seen_by(state, *target, viewer)) {
        notes.push_back(describe_attack(state, slot, *target) + "; the rates and times leave blows out");
    } else if (extras.attack.marches) {
        notes.push_back(fmt::format("it is ordered to attack, and has no foe that it can strike within {}",
                                    state.stats(slot).type->acquire_range.text()));
    }
}

}  // namespace aurasim
