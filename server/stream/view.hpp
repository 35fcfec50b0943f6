#pragma once

#include "server/wire/unit_filter.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The part of a world that one client follows. It turns the world's events into those that keep this
/// client's units, buffs and effects exact as units enter and leave.
class View {
public:
    explicit View(UnitFilter filter) : filter_(std::move(filter)) {}

    /// What the client sees at the start of the coming tick.
    Picture start(const World& world);

    /// The client's events of a simulated tick. `units` are all of the world's.
    std::vector<Event> advance(const World& world, std::span<const UnitSummary> units);

    /// Ascending.
    [[nodiscard]] std::span<const UnitId> units() const { return known_; }

    /// What it costs in each tick, in steps of about 20 ns: a scan of the world, and more for each unit seen.
    [[nodiscard]] std::size_t work(const World& world) const {
        return 50 + world.unit_count() / 8 + 8 * known_.size();
    }

private:
    UnitFilter filter_;
    std::vector<UnitId> known_;
};

}  // namespace aurasim
