#pragma once

#include <algorithm>
#include <array>

#include "sim/model/stacking.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/upgrade_effects.hpp"

/// How fast life and mana change.
///
///     life/s = auras + timed buffs + bonuses + gate x (regenHP + Strength x StrRegenBonus + Unholy Aura)
///     mana/s = own x (1 + bonuses) + auras + timed buffs
///     own    = regenMana + Intelligence x IntRegenBonus
///
/// Research adds to regenHP and regenMana. The terms are kept apart: the tick adds them up, and `explain`
/// lists them.
namespace aurasim {

/// The parts that follow from a unit's type, attributes and passives. All are per second.
struct OwnRegeneration {
    RegenType gate = RegenType::none;
    bool gate_stops_base_only = false;  ///< Strength and Unholy Aura are outside the gate.
    bool mana_only_at_night = false;
    Amount base_life;          ///< regenHP, with research.
    Amount strength_life;      ///< Strength x StrRegenBonus.
    Amount bonus_life;         ///< From passives.
    Amount base_mana;          ///< regenMana, with research.
    Amount intelligence_mana;  ///< Intelligence x IntRegenBonus.
    Amount boosted_mana;       ///< The last two together, times 1 + the passives' fractions.
};

inline OwnRegeneration own_regeneration(const Ruleset& rules, const UnitType& type, Amount strength,
                                        Amount intelligence, const Passives& passives,
                                        const UpgradeBonuses& upgrades) {
    const Amount base_mana = type.mana_regen + upgrades.mana_regen;
    const Amount intelligence_mana = intelligence * rules.constants().int_regen_bonus;
    return {.gate = type.regen_type,
            .gate_stops_base_only = rules.switches().gate_base_only,
            .mana_only_at_night = passives.mana_only_at_night,
            .base_life = type.life_regen + upgrades.life_regen,
            .strength_life = strength * rules.constants().str_regen_bonus,
            .bonus_life = passives.life_regen,
            .base_mana = base_mana,
            .intelligence_mana = intelligence_mana,
            .boosted_mana = (base_mana + intelligence_mana) * (one + passives.mana_regen_fraction)};
}

/// The gate: whether natural life regeneration works, by the unit's regenType.
constexpr bool gate_is_open(RegenType type, bool day, bool on_blight) {
    const bool always = true;
    const bool none = false;
    const bool night = !day;
    // In the order of RegenType.
    return std::array{always, none, day, night, on_blight}[static_cast<std::size_t>(type)];
}

/// Whether a shut gate stops Strength and Unholy Aura, as well as regenHP.
constexpr bool gate_stops_all_natural_life(const OwnRegeneration& own) {
    return !own.gate_stops_base_only;
}

struct LifeRate {
    bool gate_is_open = false;
    Amount gated;    ///< The sum of the terms that the gate stops.
    Amount ungated;  ///< The sum of the rest.

    /// The gate is 1 or 0, as in the formula.
    [[nodiscard]] Amount per_second() const {
        return ungated + Amount::from_raw_within_limit(static_cast<int>(gate_is_open) * gated.raw());
    }
};

/// `received` holds the sums over the unit's aura groups and timed buffs.
inline LifeRate life_rate(const OwnRegeneration& own, const RateSheet& received, bool day, bool on_blight) {
    const bool is_open = gate_is_open(own.gate, day, on_blight);
    const Amount unholy = received[Stat::natural_life_regen];
    const Amount others = received[Stat::life_regen] + own.bonus_life;
    if (!gate_stops_all_natural_life(own)) {
        return {
            .gate_is_open = is_open, .gated = own.base_life, .ungated = others + own.strength_life + unholy};
    }
    return {.gate_is_open = is_open, .gated = own.base_life + own.strength_life + unholy, .ungated = others};
}

/// A Moon Well gains no mana of its own by day.
constexpr bool own_mana_is_stopped(const OwnRegeneration& own, bool day) {
    return day && own.mana_only_at_night;
}

/// `own` in the formula: what a percentage Brilliance Aura is a share of.
inline Amount own_mana_rate(const OwnRegeneration& own, bool day) {
    return own_mana_is_stopped(own, day) ? zero : own.base_mana + own.intelligence_mana;
}

inline Amount mana_rate(const OwnRegeneration& own, const RateSheet& received, bool day) {
    return (own_mana_is_stopped(own, day) ? zero : own.boosted_mana) + received[Stat::mana_regen];
}

/// Life or mana after some ticks at one rate, held within 0 and the maximum. Clamping once at the end gives
/// the same as clamping after each tick, because the value only moves one way.
inline Amount after_ticks(Amount value, Amount per_tick, Tick ticks, Amount maximum) {
    std::int64_t sum = 0;
    if (__builtin_mul_overflow(per_tick.raw(), std::int64_t{ticks}, &sum) ||
        __builtin_add_overflow(sum, value.raw(), &sum)) [[unlikely]]
        return per_tick > zero ? maximum : zero;
    return Amount::from_raw_within_limit(std::clamp<std::int64_t>(sum, 0, maximum.raw()));
}

}  // namespace aurasim
