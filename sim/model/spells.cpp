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

bool is_of_sort(part::Sort sort, const UnitType& type, const UnitExtras& extras) {
    switch (sort) {
        case part::Sort::any: return true;
        case part::Sort::undead: return (type.traits & trait::undead) != 0;
        case part::Sort::not_undead: return (type.traits & trait::undead) == 0;
        case part::Sort::summoned: return type.is_summoned || extras.lives_through != never;
        case part::Sort::hero: return type.is_hero();
        case part::Sort::nonhero: return !type.is_hero();
        case part::Sort::tauren: return type.is_tauren;
    }
    return false;
}

Amount share_of_wave(Amount amount, part::Number cap, part::Number on_structures, const Rank& rank,
                     std::size_t count, Nature unit) {
    if (cap.of(rank) > zero && count != 0)
        amount = std::min(amount, cap.of(rank).scaled(one, Amount::whole(static_cast<std::int64_t>(count))));
    return on_structures && (unit & trait::structure) != 0 ? amount * std::max(on_structures.of(rank), zero)
                                                           : amount;
}

LifeAndMana pools_after(const part::Revive& revive, const Rank& rank, const Health& dead) {
    const auto pool = [&](part::Number share, part::Number amount, Amount maximum, Amount otherwise) {
        if (share) return share.of(rank) * maximum;
        return amount && amount.of(rank) >= zero ? amount.of(rank) : otherwise;
    };
    return {std::max(pool(revive.life_share, revive.life, dead.max_life, dead.max_life), one),
            pool(revive.mana_share, revive.mana, dead.max_mana, dead.mana)};
}

Tick corpse_ticks(const UnitType& type, const Constants& constants) {
    constexpr std::int64_t can_be_raised = 1;
    constexpr std::int64_t decays = 2;
    const std::int64_t bits = type.death_type.floor();
    if (type.is_hero() || (bits & can_be_raised) == 0) return 0;
    return seconds_to_ticks(type.death_seconds +
                            ((bits & decays) != 0 ? constants.decay_time + constants.bone_decay_time : zero));
}

Tick tick_of_wave(const part::Waves& waves, const Rank& rank, Tick started_at, std::uint32_t wave) {
    if (waves.count && wave >= waves.count.of(rank).floor()) return never;
    const Amount period = std::max(waves.every.of(rank), one.per_tick());
    const Amount start = std::max(waves.after.of(rank), zero) + Amount::whole(wave) * period;
    const Amount end = start + (waves.first ? waves.first.of(rank) : period);
    if (waves.until && (waves.from_the_start ? start >= waves.until.of(rank) : end > waves.until.of(rank)))
        return never;
    const Tick ticks = waves.from_the_start ? whole_ticks_in(start) : seconds_to_ticks(end) - 1;
    return ticks >= limits::tick ? never : later(started_at, ticks);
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
