#pragma once

#include "sim/model/cadence.hpp"
#include "sim/model/stacking.hpp"

/// Under the retail rules an aura stays on a unit for a while after it has stopped reaching it, whatever
/// becomes of its provider.
namespace aurasim {

/// An aura lingers until 4 s after the last multiple of 2 s at or before the refresh that last found it.
constexpr Tick end_of_lingering(Tick last_found) {
    return later(last_found - last_found % refresh_period, std::uint64_t{2} * refresh_period);
}

/// The same for an aura that a unit holds, as its regular refresh in tick `refresh` sees it. `noted` is
/// HeldAura::lingers_until.
constexpr Tick end_of_lingering(Tick noted, Tick refresh) {
    return noted != 0 ? noted : end_of_lingering(refresh - std::min(refresh, retail_refresh_period));
}

/// The refresh that drops an aura which lingers until that tick.
constexpr Tick tick_of_dropping(UnitId unit, Tick until) {
    return later(until, ticks_until_due(unit, retail_refresh_period, until));
}

/// What a refresh notes in HeldAura::lingers_until for an aura that it finds. The refresh of a fresh unit is
/// out of turn, and just after a multiple of 2 s its next refresh could not work the tick out.
constexpr Tick note_for_found_aura(bool is_fresh, Tick now) {
    return is_fresh && now >= refresh_period && now % refresh_period < retail_refresh_period
               ? end_of_lingering(now)
               : 0;
}

/// A weaker aura does not renew a group, and waits until the stronger one has stopped lingering.
inline bool is_weaker(const Ruleset& rules, AuraId found, AuraId held, const Bases& bases) {
    const auto strength = [&](AuraId id) {
        const Gift& gift = rules.aura(id).gift;
        return amount_of(gift.terms[gift.lead_term], bases);
    };
    return found != held && strength(found) < strength(held);
}

}  // namespace aurasim
