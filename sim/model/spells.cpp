#include "sim/model/spells.hpp"

namespace aurasim {

Amount amount_of(const part::Damage& damage, const Rank& rank, Point centre, Point victim, Distance edge) {
    Amount amount = damage.amount.of(rank);
    for (const part::Damage::Ring& ring : damage.rings) {
        const Amount radius = ring.radius.of(rank);
        if (radius > zero && in_range(centre, victim, range_squared(radius, edge)))
            amount = ring.amount.of(rank);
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
                                       UnitId caster, bool on_hero, Tick now,
                                       const Corrections& corrections) {
    const Rank& rank = ability.numbers();
    const Tick ticks = ticks_of(outcome, rank, on_hero);
    if (ticks == 0) return std::nullopt;

    TimedBuff buff{.code = ability.row->code,
                   .buff = rank.buff,
                   .ability = ability.id(),
                   .last_tick = last_tick_of(now, ticks),
                   .fragile = static_cast<bool>(outcome.fragile.of(rank))};
    for (const auto& [stat, amount] : outcome.stats) buff.amounts[stat] += amount.of(rank);
    if (!outcome.life && !outcome.mana && !outcome.damage) return buff;

    const Tick period = std::min<Tick>(ticks, ticks_per_second);
    const auto share = [&](part::Number in_all) {
        const Wide whole = in_all.of(rank).raw();
        return Amount::from_raw(corrections.buffs_beat ? divide_rounded(whole, ticks / period)
                                                       : divide_rounded(whole * ticks_per_second, ticks));
    };
    const LifeAndMana each{share(outcome.life) - outcome.damage.of(rank), share(outcome.mana)};
    if (corrections.buffs_beat) {
        // What is shared out over less than a second comes at its end. Damage has its second in any case.
        const Tick beat_period = outcome.damage ? ticks_per_second : period;
        buff.beat = {outcome.from_the_start ? now : last_tick_of(now, beat_period), beat_period, each.life,
                     each.mana, caster};
    } else {
        buff.amounts[Stat::life_regen] += each.life;
        buff.amounts[Stat::mana_regen] += each.mana;
    }
    return buff;
}

TimedBuff renewed(const TimedBuff& held, TimedBuff given, const Corrections& corrections) {
    given.effect = held.effect;
    if (corrections.longer_buff_stays) given.last_tick = std::max(given.last_tick, held.last_tick);
    if (given.beat.next != never && held.beat.next != never) given.beat.next = held.beat.next;
    return given;
}

Amount rate_of(const TimedBuff& buff, Stat pool) {
    const Amount each = pool == Stat::life_regen ? buff.beat.life : buff.beat.mana;
    return buff.amounts[pool] + each.scaled(Amount::whole(ticks_per_second), Amount::whole(buff.beat.period));
}

bool is_switched_on(const UnitExtras& extras, Rawcode ability) {
    return std::ranges::binary_search(extras.switched_on, ability);
}

const Cooldown* cooldown_of(std::span<const Cooldown> cooldowns, Rawcode ability) {
    const auto found = std::ranges::find(cooldowns, ability, &Cooldown::ability);
    return found == cooldowns.end() ? nullptr : &*found;
}

int charges_spent(const UnitExtras& extras, Rawcode item) {
    const auto found = std::ranges::find(extras.spent_charges, item, &SpentCharges::item);
    return found == extras.spent_charges.end() ? 0 : found->count;
}

std::int64_t charges_left(const Item& item, const Loadout& loadout, int spent) {
    return std::ranges::count(loadout.items, item.id) * item.uses - spent;
}

}  // namespace aurasim
