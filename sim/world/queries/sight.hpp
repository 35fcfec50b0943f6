#pragma once

#include "sim/world/queries/inspect.hpp"

/// What a Viewer may be told of a unit.
namespace aurasim {

/// Whether the unit's owner is the viewer, or is allied to it.
inline bool is_allied_to(const WorldState& state, Slot slot, Viewer viewer) {
    if (!viewer) return true;
    const int owner = state.units.body(slot).owner;
    return owner == *viewer ||
           (state.alliances.has_slot(*viewer) && state.alliances.is_allied(owner, *viewer));
}

/// Whether a unit that is visible in a tick that is already simulated is invisible when the next tick starts.
inline bool fades_as_the_tick_ends(const WorldState& state, Slot slot) {
    const CachedStats& stats = state.stats(slot);
    if (!state.is_simulated() || !stats.can_fade || !state.units.body(slot).alive) return false;
    const Tick next = state.now + 1;
    return next >= visible_until(state.stealth(slot), stats.passives,
                                 read_clock(state.rules->constants(), state.clock, next).day);
}

/// A tick's frame leaves a client with the world as the next tick starts, so it must hold no unit that has
/// faded by then.
inline bool is_seen_by(const WorldState& state, Slot slot, Viewer viewer) {
    return is_allied_to(state, slot, viewer) ||
           (!state.units.body(slot).hidden && !why_invisible(state, slot) &&
            !fades_as_the_tick_ends(state, slot));
}

/// Which other units an `explain` speaks of.
struct ExplainScope {
    std::optional<Slot> only_provider;  ///< This one at any distance, in place of all those nearby.
    Viewer viewer;

    /// Visits the units whose abilities the viewer may know.
    template <class Visit>
    void for_each_unit(const WorldState& state, Visit visit) const {
        state.units.for_each([&](Slot slot) {
            if (is_allied_to(state, slot, viewer)) visit(slot);
        });
    }
};

}  // namespace aurasim
