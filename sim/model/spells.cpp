#include "sim/model/spells.hpp"

namespace aurasim {

Amount amount_of(const part::Damage& damage, const Rank& rank, Point centre, Point victim) {
    Amount amount = damage.amount.of(rank);
    for (const part::Damage::Ring& ring : damage.rings) {
        const Amount radius = ring.radius.of(rank);
        if (radius > zero && in_range(centre, victim, radius_squared(radius))) amount = ring.amount.of(rank);
    }
    return std::max(amount, zero);
}

Purchase purchase_of(LifeAndMana prices, Amount mana, const Health& target) {
    const Amount to_fill_life = target.lacking_life() * prices.life;
    const Amount to_fill_mana = target.lacking_mana() * prices.mana;
    const Amount half = mana.scaled(one, Amount::whole(2));
    const Amount on_life = std::min(to_fill_life, std::max(half, mana - to_fill_mana));
    const Amount on_mana = std::min(to_fill_mana, mana - on_life);
    return {on_life + on_mana,
            {prices.life ? on_life.scaled(one, prices.life) : zero,
             prices.mana ? on_mana.scaled(one, prices.mana) : zero}};
}

Gives what_it_gives(const AbilityRow& row, const Rank& rank) {
    Gives gives;
    const auto add = [&](LifeAndMana amounts) {
        gives = {gives.life || amounts.life, gives.mana || amounts.mana};
    };
    if (const auto* restore = row.find<part::Restore>()) add(amounts_of(*restore, rank));
    if (const auto* transfer = row.find<part::Transfer>()) add(prices_of(*transfer, rank));
    return gives;
}

std::optional<TimedBuff> timed_buff_of(const part::GiveBuff& outcome, const AbilityCopy& ability,
                                       bool on_hero, Tick now) {
    const Rank& rank = ability.numbers();
    const Tick ticks = ticks_of(outcome, rank, on_hero);
    if (ticks == 0) return std::nullopt;

    TimedBuff buff{.code = ability.row->code,
                   .buff = rank.buff,
                   .ability = ability.id(),
                   .last_tick = last_tick_of(now, ticks),
                   .fragile = static_cast<bool>(outcome.fragile.of(rank))};
    for (const auto& [stat, amount] : outcome.stats) buff.amounts[stat] += amount.of(rank);
    const auto per_second = [&](part::Number in_all) {
        return in_all
                   ? Amount::from_raw(divide_rounded(Wide{in_all.of(rank).raw()} * ticks_per_second, ticks))
                   : zero;
    };
    buff.amounts[Stat::life_regen] += per_second(outcome.life);
    buff.amounts[Stat::mana_regen] += per_second(outcome.mana);
    return buff;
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
