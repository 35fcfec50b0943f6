#pragma once

#include "sim/model/cadence.hpp"
#include "sim/model/spells.hpp"
#include "sim/model/stats.hpp"

/// Flames, Tornado and Disease Cloud: when they act, and what they do to a victim.
namespace aurasim {

/// The period of everything but a flame, autocasts included.
inline constexpr Tick pulse_period = ticks_per_second;

inline Tick flame_period(const Rank& rank) {
    return std::max<Tick>(seconds_to_ticks(rank.duration), 1);
}

/// The one flame that burns: the strongest that the unit has, counting a switched one only while it is on.
/// Null if there is none.
inline const AbilityCopy* burning_flame(const DerivedStats& unit, std::span<const Rawcode> switched_on) {
    for (const AbilityCopy& flame : unit.flames) {
        if (!flame.pulse->is_switched || std::ranges::binary_search(switched_on, flame.id())) return &flame;
    }
    return nullptr;
}

/// Switching a flame on takes Cost, but needs DataC more than that.
inline Amount mana_needed_to_light(const Rank& rank) {
    return rank.cost + rank.data[data_c];
}

/// What a switched flame pays each time that it burns: DataB for each second of its period.
inline Amount flame_upkeep(const Rank& rank) {
    return rank.data[data_b].scaled(Amount::whole(flame_period(rank)), Amount::whole(ticks_per_second));
}

/// A pulse passes over the invulnerable.
constexpr bool can_be_victim(Nature nature) {
    return (nature & trait::invulnerable) == 0;
}

/// Whether a pulse of `owner` acts on a unit that its SpellArea covers. It never acts on its owner.
constexpr bool is_victim(UnitId owner, UnitId unit, Nature nature) {
    return unit != owner && can_be_victim(nature);
}

/// The life that a flame or a tornado at `centre` takes from a victim. A negative amount counts as 0.
inline Amount pulse_damage(PulseKind kind, const Rank& rank, Point centre, Point victim) {
    const auto is_within = [&](DataSlot radius) {
        return kind == PulseKind::tornado && rank.data.at(radius) > zero &&
               in_range(centre, victim, radius_squared(rank.data.at(radius)));
    };
    if (is_within(data_d)) return std::max(rank.data[data_e], zero);
    if (is_within(data_b)) return std::max(rank.data[data_c], zero);
    return std::max(rank.data[data_a], zero);
}

/// The timed buff that a Disease Cloud gives: DataB life a second, for DataA seconds. Empty if that is no
/// time.
inline std::optional<TimedBuff> disease_of(const AbilityCopy& cloud, Tick now) {
    const Rank& rank = cloud.numbers();
    const Tick ticks = seconds_to_ticks(rank.data[data_a]);
    if (ticks == 0) return std::nullopt;
    TimedBuff buff{.code = cloud.pulse->code,
                   .buff = rank.buff,
                   .ability = cloud.id(),
                   .last_tick = last_tick_of(now, ticks)};
    buff.amounts[Stat::life_regen] = -rank.data[data_b];
    return buff;
}

/// The first tick from `from` on in which a flame, another pulse or an autocast of the unit may be due.
inline Tick next_pulse_tick(UnitId id, const DerivedStats& unit, std::span<const Rawcode> switched_on,
                            Tick from) {
    const auto next = [&](Tick period) { return later(from, ticks_until_due(id, period, from)); };
    const AbilityCopy* flame = burning_flame(unit, switched_on);
    const bool acts_each_second = !unit.pulses.empty() || !switched_on.empty();
    return std::min(flame != nullptr ? next(flame_period(flame->numbers())) : never,
                    acts_each_second ? next(pulse_period) : never);
}

}  // namespace aurasim
