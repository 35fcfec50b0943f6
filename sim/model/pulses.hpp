#pragma once

#include "sim/model/cadence.hpp"
#include "sim/model/spells.hpp"
#include "sim/model/stats.hpp"

/// When pulses and autocasts act.
namespace aurasim {

inline constexpr Tick autocast_period = ticks_per_second;

/// The ticks from one time that a pulse acts to the next.
inline Tick period_of(const part::Periodic& trigger, const Rank& rank) {
    return std::max<Tick>(seconds_to_ticks(trigger.period.of(rank)), 1);
}

inline Tick period_of(const AbilityCopy& pulse) {
    return period_of(*pulse.row->find<part::Periodic>(), pulse.numbers());
}

/// The one flame that burns: the strongest that the unit has, counting a switched one only while it is on.
/// Null if there is none.
inline const AbilityCopy* burning_flame(const DerivedStats& unit, std::span<const Rawcode> switched_on) {
    for (const AbilityCopy& flame : unit.flames) {
        if (!flame.row->has_upkeep() || std::ranges::binary_search(switched_on, flame.id())) return &flame;
    }
    return nullptr;
}

/// For a flame or a shield.
inline Amount mana_needed_to_light(const AbilityCopy& flame) {
    if (!flame.row->has<part::Periodic>()) return flame.numbers().cost;
    return flame.numbers().cost + flame.row->find<part::Periodic>()->reserve.of(flame.numbers());
}

/// What a switched flame pays each time that it burns.
inline Amount upkeep_of(const part::Periodic& trigger, const Rank& rank) {
    return trigger.upkeep.of(rank).scaled(Amount::whole(period_of(trigger, rank)),
                                          Amount::whole(ticks_per_second));
}

inline Amount upkeep_of(const AbilityCopy& flame) {
    return upkeep_of(*flame.row->find<part::Periodic>(), flame.numbers());
}

/// The selector Victims passes over the invulnerable.
constexpr bool can_be_victim(Nature nature) {
    return (nature & trait::invulnerable) == 0;
}

/// The first tick from `from` on in which a flame, another pulse or an autocast of the unit may be due.
inline Tick next_pulse_tick(UnitId id, const DerivedStats& unit, std::span<const Rawcode> switched_on,
                            Tick from) {
    const auto next = [&](Tick period) { return later(from, ticks_until_due(id, period, from)); };
    Tick first = switched_on.empty() ? never : next(autocast_period);
    if (const AbilityCopy* flame = burning_flame(unit, switched_on))
        first = std::min(first, next(period_of(*flame)));
    for (const AbilityCopy& pulse : unit.pulses) first = std::min(first, next(period_of(pulse)));
    return first;
}

}  // namespace aurasim
