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
        const bool everywhere = std::max(core.all_restless_until, core.coverage.regrown_at()) >= horizon_;
        new_rates_ = {.draining = true, .follows_daylight = twilight};
        new_ground_ = {.alive = everywhere, .restless = true};
        new_state_ = {.alive = everywhere, .draining = true, .follows_daylight = twilight, .restless = true};
    }

    /// Its pools need work whatever its auras are.
    [[nodiscard]] unsigned in_rates(const Body& body) const { return one_if(body.any_of(new_rates_)); }

    /// The blight under it.
    [[nodiscard]] unsigned in_ground(const Body& body) const {
        return one_if(body.walking()) | one_if(body.any_of(new_ground_));
    }

    /// Anything but its walk and the providers around it.
    [[nodiscard]] unsigned in_state(const Body& body) const {
        const bool has_faded = now_ - body.presence.*presence_ <= refresh_period;
        return one_if(body.any_of(new_state_)) | one_if(has_faded);
    }

    [[nodiscard]] unsigned in_cell(const CellLists::Cell& cell) const {
        return one_if(cell.restless_since(horizon_));
    }

private:
    Tick now_;
    Tick horizon_;
    Tick Presence::*presence_;
    BodyFlags new_rates_;
    BodyFlags new_ground_;
    BodyFlags new_state_;
};

}  // namespace aurasim
