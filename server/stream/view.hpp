#pragma once

#include "server/wire/unit_filter.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The part of a world that one client follows through a filter.
///
/// Units walk into and out of a filter, and the world has no event for that. So each tick the view lists the
/// units that pass, and compares the list with the last one. It passes on the events of the units that the
/// client knows. For a unit that enters it makes up a spawn with its buffs and effects, and for one that
/// leaves the reverse. The ids are kept sorted, so that the comparison is one pass.
class View {
public:
    explicit View(UnitFilter filter) : filter_(std::move(filter)) {}

    /// How many units pass the filter now. It is much cheaper than start().
    [[nodiscard]] std::size_t count_units(const World& world) const;

    /// What the client sees at the start of the coming tick.
    Picture start(const World& world);

    /// Returns the client's events for the tick just simulated. `units` lists the whole world.
    std::vector<Event> advance(const World& world, std::span<const UnitSummary> units);

    /// The ids of the units in view, in ascending order.
    [[nodiscard]] std::span<const UnitId> units() const { return known_; }

    /// An estimate of its cost in each tick, in steps of about 20 ns: a scan of the world, and more for each
    /// unit in view.
    static std::size_t work(const World& world, std::size_t units_in_view) {
        return 50 + world.unit_count() / 8 + 8 * units_in_view;
    }

private:
    UnitFilter filter_;
    std::vector<UnitId> known_;
};

}  // namespace aurasim
