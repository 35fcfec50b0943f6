#include "sim/model/spells.hpp"

namespace aurasim {

std::optional<TimedBuff> timed_buff_of(const AbilityCopy& cast, bool on_hero, Tick now) {
    const Spell& spell = *cast.spell;
    const Rank& rank = cast.numbers();
    const Tick ticks = seconds_to_ticks(on_hero ? rank.hero_duration : rank.duration);
    if (ticks == 0) return std::nullopt;

    TimedBuff buff{
        .code = spell.code, .buff = rank.buff, .ability = cast.id(), .last_tick = last_tick_of(now, ticks)};
    for (const BuffStat& each : spell.stats) {
        const Amount value = rank.data.at(each.slot);
        if (each.stat != Stat::none) buff.amounts[each.stat] = each.negated ? -value : value;
    }
    if (spell.action == Action::over_time) {
        const auto per_second = [&](Amount whole) {
            return Amount::from_raw(divide_rounded(Wide{whole.raw()} * ticks_per_second, ticks));
        };
        buff.amounts[Stat::life_regen] = per_second(authored_amounts(spell, rank).life);
        buff.amounts[Stat::mana_regen] = per_second(authored_amounts(spell, rank).mana);
        buff.fragile = static_cast<bool>(rank.data[data_e]);
    }
    return buff;
}

bool is_switchable(Rawcode code) {
    const Spell* spell = find_spell(code);
    const Pulse* pulse = find_pulse(code);
    return (spell != nullptr && spell->autocasts) || (pulse != nullptr && pulse->is_switched);
}

bool is_switched_on(const UnitExtras& extras, Rawcode ability) {
    return std::ranges::binary_search(extras.switched_on, ability);
}

const Cooldown* cooldown_of(const UnitExtras& extras, Rawcode ability) {
    const auto found = std::ranges::find(extras.cooldowns, ability, &Cooldown::ability);
    return found == extras.cooldowns.end() ? nullptr : &*found;
}

int charges_spent(const UnitExtras& extras, Rawcode item) {
    const auto found = std::ranges::find(extras.spent_charges, item, &SpentCharges::item);
    return found == extras.spent_charges.end() ? 0 : found->count;
}

std::int64_t charges_left(const Item& item, const Loadout& loadout, int spent) {
    return std::ranges::count(loadout.items, item.id) * item.uses - spent;
}

}  // namespace aurasim
