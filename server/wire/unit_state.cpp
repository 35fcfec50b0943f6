#include "server/wire/unit_state.hpp"

#include <set>

#include "server/wire/events.hpp"
#include "sim/model/spells.hpp"

namespace aurasim {
namespace {

void write_stats(const UnitState& state, pb::UnitState& message) {
    message.set_life(state.life.to_double());
    message.set_max_life(state.max_life.to_double());
    message.set_mana(state.mana.to_double());
    message.set_max_mana(state.max_mana.to_double());
    message.set_life_regen(state.life_regen.to_double());
    message.set_mana_regen(state.mana_regen.to_double());
    message.set_armor(state.armor.to_double());
    message.set_move_speed(state.move_speed.to_double());
    message.set_attack_speed(state.attack_speed.to_double());
    message.set_damage_bonus(state.bonuses[Stat::damage_bonus].to_double());
    message.set_damage_flat(state.bonuses[Stat::damage_flat].to_double());
    message.set_lifesteal(state.bonuses[Stat::lifesteal].to_double());
    message.set_thorns(state.bonuses[Stat::thorns].to_double());
    message.set_thorns_flat(state.bonuses[Stat::thorns_flat].to_double());
}

double seconds_left(const UnitState& state, Tick last_tick) {
    return static_cast<double>(state.ticks_left(last_tick)) / ticks_per_second;
}

void write_timed_buff(const UnitState& state, const TimedBuff& buff, pb::UnitState::Timed& message) {
    message.set_family(buff.code.text());
    message.set_buff(buff.buff.text());
    message.set_ability(buff.ability.text());
    message.set_is_open_ended(buff.last_tick == never);
    if (buff.last_tick != never) message.set_seconds_left(seconds_left(state, buff.last_tick));
    message.set_fragile(buff.fragile);
    message.set_life_regen(rate_of(buff, Stat::life_regen).to_double());
    message.set_mana_regen(rate_of(buff, Stat::mana_regen).to_double());
    message.set_armor(buff.amounts[Stat::armor].to_double());
    message.set_move_speed(buff.amounts[Stat::move_speed].to_double());
    message.set_attack_speed(buff.amounts[Stat::attack_speed].to_double());
    message.set_damage_bonus(buff.amounts[Stat::damage_bonus].to_double());
}

void write_goal(Point goal, pb::UnitState::Goal& message) {
    message.set_x(in_game_units(goal.x));
    message.set_y(in_game_units(goal.y));
}

void write_fighting(const Ruleset& rules, const UnitState& state, pb::UnitState& message) {
    if (const UnitType* type = rules.unit(state.type); type != nullptr && !state.scenery)
        message.set_defense_type(std::string(defense_type_names.at(static_cast<std::size_t>(type->defense))));
    for (const WeaponState& weapon : state.weapons) {
        pb::UnitState::Weapon& entry = *message.add_weapons();
        entry.set_least(weapon.least.to_double());
        entry.set_most(weapon.most.to_double());
        entry.set_range(weapon.range.to_double());
        entry.set_cooldown(weapon.cooldown.to_double());
        entry.set_attack_type(
            std::string(attack_type_names.at(static_cast<std::size_t>(weapon.type->attack))));
        for (std::string& word : words_of(weapon.type->targets)) entry.add_mask(std::move(word));
    }
    for (const auto& [bit, name] : status::names) {
        if ((state.statuses & bit) != 0) message.add_statuses(std::string(name));
    }
    const AttackState& attack = state.extras.attack;
    if (attack.has_order()) message.mutable_attack()->set_target(attack.target);
    if (attack.marches) write_goal(attack.goal, *message.mutable_attack()->mutable_goal());
    if (state.extras.channel.cast != 0) message.set_channel(state.extras.channel.ability.text());
}

void write_extras(const Ruleset& rules, const UnitState& state, pb::UnitState& message) {
    const UnitExtras& extras = state.extras;
    for (const TimedBuff& buff : extras.timed) write_timed_buff(state, buff, *message.add_timed());
    for (const Cooldown& cooldown : extras.cooldowns) {
        pb::UnitState::Cooldown& entry = *message.add_cooldowns();
        entry.set_ability(cooldown.ability.text());
        entry.set_seconds_left(seconds_left(state, cooldown.last_tick));
    }
    for (const Rawcode id : std::set(state.loadout.items.begin(), state.loadout.items.end())) {
        const Item& item = *rules.item(id);
        const Cooldown* shared = cooldown_of(extras.item_cooldowns, item.cooldown_group);
        for (const Rawcode ability : item.abilities) {
            if (shared == nullptr || cooldown_of(extras.cooldowns, ability) != nullptr ||
                !code_has<part::Cast>(rules.ability(ability)->code))
                continue;
            pb::UnitState::Cooldown& entry = *message.add_cooldowns();
            entry.set_ability(ability.text());
            entry.set_seconds_left(seconds_left(state, shared->last_tick));
        }
    }
    for (const Rawcode ability : extras.switched_on) message.add_switched_on(ability.text());
    if (extras.lives_through != never) message.set_lifetime_left(seconds_left(state, extras.lives_through));
    for (const Rawcode id : std::set(state.loadout.items.begin(), state.loadout.items.end())) {
        const Item& item = *rules.item(id);
        if (item.uses == 0) continue;
        pb::UnitState::Charges& entry = *message.add_charges();
        entry.set_item(id.text());
        entry.set_left(
            static_cast<std::uint32_t>(charges_left(item, state.loadout, charges_spent(extras, id))));
    }
}

}  // namespace

void to_proto(const Ruleset& rules, const UnitState& state, pb::UnitState& message) {
    message.set_unit(state.unit);
    message.set_type(state.type.text());
    message.set_owner(state.owner);
    message.set_x(in_game_units(state.at.x));
    message.set_y(in_game_units(state.at.y));
    message.set_alive(!state.dead);
    message.set_invisible(state.invisible);
    message.set_hidden(state.hidden);
    message.set_invulnerable(state.invulnerable);
    message.set_scenery(state.scenery);
    message.set_level(state.loadout.level);
    write_stats(state, message);
    if (state.goal) write_goal(*state.goal, *message.mutable_goal());
    for (const Lead& lead : state.leads) {
        const Aura& aura = rules.aura(lead.aura);
        pb::UnitState::Aura& entry = *message.add_auras();
        entry.set_ability(aura.ability.text());
        entry.set_rank(aura.rank);
        entry.set_family(aura.family->code.text());
        entry.set_buff(aura.buff.text());
        entry.set_provider(lead.provider);
    }
    for (const UnitEffect& effect : state.effects) to_proto(rules, effect, *message.add_effects());
    for (const OwnedAbility& owned : state.loadout.abilities) {
        pb::AbilityRank& entry = *message.add_abilities();
        entry.set_ability(owned.ability.text());
        entry.set_rank(owned.rank);
    }
    for (const Rawcode item : state.loadout.items) message.add_items(item.text());
    for (const UpgradeLevel& researched : state.upgrades) {
        pb::UnitState::Upgrade& entry = *message.add_upgrades();
        entry.set_upgrade(researched.upgrade.text());
        entry.set_level(researched.level);
    }
    write_extras(rules, state, message);
    write_fighting(rules, state, message);
}

void hide_unseen(const World& world, Viewer viewer, pb::UnitState& message) {
    if (!viewer) return;
    for (pb::UnitState::Aura& aura : *message.mutable_auras()) {
        if (world.is_allied_to(aura.provider(), viewer)) continue;
        // The ability could be an item's.
        aura.clear_ability();
        aura.clear_rank();
        if (!world.is_seen_by(aura.provider(), viewer)) aura.clear_provider();
    }
    if (world.is_allied_to(message.unit(), viewer)) return;
    for (pb::UnitState::Timed& buff : *message.mutable_timed()) buff.clear_ability();
    message.clear_abilities();
    message.clear_upgrades();
    message.clear_goal();
    message.clear_attack();
    if (world.rules()->may_be_on_an_item(Rawcode::from_text(message.channel()).value_or(Rawcode())))
        message.set_channel("");
    message.clear_switched_on();
    message.clear_cooldowns();
    message.clear_items();
    message.clear_charges();
}

}  // namespace aurasim
