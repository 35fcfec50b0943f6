#pragma once

#include "sim/world/systems/core.hpp"
#include "sim/world/systems/picked.hpp"

namespace aurasim {

/// What may have changed since the units that are due now were last refreshed. Each answer is 1 or 0.
class Recent {
public:
    explicit Recent(const Core& core)
        : now_(core.now),
          horizon_(core.now - std::min(core.now, refresh_period)),
          presence_(core.day ? &Presence::day : &Presence::night) {
        const bool twilight = core.daylight_changed_at >= horizon_;
        const bool blight = core.blight_changed_at >= horizon_;
        const bool everywhere = std::max(core.alliances_changed_at, core.coverage.regrown_at()) >= horizon_;
        new_rates_ = {.draining = true, .follows_daylight = twilight};
        new_ground_ = {.restless = true, .needs_blight = blight};
        new_presence_ = {.follows_daylight = twilight, .restless = true};
        anything_ = {.alive = everywhere,
                     .draining = true,
                     .follows_daylight = twilight,
                     .restless = true,
                     .needs_blight = blight};
    }

    /// Its pools need work whatever its auras are.
    [[nodiscard]] unsigned in_rates(const Body& body) const { return one_if(body.any_of(new_rates_)); }

    /// The blight under it.
    [[nodiscard]] unsigned in_ground(const Body& body) const {
        return one_if(body.walking()) | one_if(body.any_of(new_ground_));
    }

    /// Whether it is active, or which auras it owns.
    [[nodiscard]] unsigned in_presence(const Body& body) const {
        return one_if(body.any_of(new_presence_)) | has_faded(body);
    }

    /// Anything but the providers around it.
    [[nodiscard]] unsigned in_unit(const Body& body) const {
        return one_if(body.any_of(anything_)) | has_faded(body) | one_if(body.walking());
    }

    [[nodiscard]] unsigned in_cell(const CellLists::Cell& cell) const {
        return one_if(cell.restless_since(horizon_));
    }

private:
    [[nodiscard]] unsigned has_faded(const Body& body) const {
        return one_if(now_ - body.presence.*presence_ <= refresh_period);
    }

    Tick now_;
    Tick horizon_;
    Tick Presence::*presence_;
    BodyFlags new_rates_;
    BodyFlags new_ground_;
    BodyFlags new_presence_;
    BodyFlags anything_;
};

}  // namespace aurasim
