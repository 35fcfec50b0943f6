#pragma once

#include "sim/base/index_filter.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Says what may have changed since the units that are due now were last refreshed.
///
/// In a calm world most refreshes would find what the last one found. Units, cells and the world each record
/// when they last changed, so those refreshes can be skipped. A wrong "yes" only costs time. Each answer is 1
/// or 0, for use with IndexFilter.
class DirtyCheck {
public:
    explicit DirtyCheck(const WorldState& state)
        : now_(state.now),
          period_(state.rules->switches().ticks_between_refreshes()),
          last_refresh_(state.now - std::min(state.now, period_)),
          day_(state.day) {
        const bool daylight_changed = state.daylight_changed_at >= last_refresh_;
        const bool blight_changed = state.blight_changed_at >= last_refresh_;
        const bool all_cells_changed =
            std::max(state.alliances_changed_at, state.aura_grid.regrown_at()) >= last_refresh_;
        // Each set holds the flags that make a unit dirty in that respect.
        rate_flags_ = {.draining = true, .follows_daylight = daylight_changed};
        ground_flags_ = {.dirty = true, .needs_blight = blight_changed};
        art_flags_ = {.follows_daylight = daylight_changed, .dirty = true};
        any_flags_ = {.alive = all_cells_changed,
                      .draining = true,
                      .follows_daylight = daylight_changed,
                      .dirty = true,
                      .needs_blight = blight_changed};
    }

    /// Its rates must be updated even if its auras are the same.
    [[nodiscard]] unsigned rates_are_dirty(const Body& body) const {
        return one_if(body.any_of(rate_flags_));
    }

    /// The blight under it may have changed.
    [[nodiscard]] unsigned ground_is_dirty(const Body& body) const {
        return one_if(body.walking()) | one_if(body.any_of(ground_flags_));
    }

    /// Its effects may have to change, even if the auras that it receives are the same.
    [[nodiscard]] unsigned art_is_dirty(const Body& body) const {
        return one_if(body.any_of(art_flags_)) | has_just_faded(body);
    }

    /// Something other than the providers around it may have changed.
    [[nodiscard]] unsigned unit_is_dirty(const Body& body) const {
        return one_if(body.any_of(any_flags_)) | has_just_faded(body) | one_if(body.walking());
    }

    [[nodiscard]] unsigned cell_is_dirty(const CellLists::Cell& cell) const {
        return one_if(cell.changed_since(last_refresh_));
    }

private:
    [[nodiscard]] unsigned has_just_faded(const Body& body) const {
        // A tick in the future wraps around to a large difference.
        return one_if(now_ - body.visible_until[day_] <= period_);
    }

    Tick now_;
    Tick period_;
    Tick last_refresh_;
    bool day_;
    BodyFlags rate_flags_;
    BodyFlags ground_flags_;
    BodyFlags art_flags_;
    BodyFlags any_flags_;
};

}  // namespace aurasim
