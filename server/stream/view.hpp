#pragma once

#include "server/stream/view_history.hpp"
#include "server/wire/unit_filter.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The part of a world that one client follows through a filter, or that one player sees.
///
/// Units walk into and out of a filter, and the world has no event for that. So each tick the view lists the
/// units that pass, and compares the list with the last one. It passes on the events of the units that the
/// client knows. For a unit that enters it makes up a spawn with its buffs and effects, and for one that
/// leaves the reverse. The ids are kept sorted, so that the comparison is one pass.
class View {
public:
    View(UnitFilter filter, Viewer viewer, bool tells_combat = false)
        : filter_(std::move(filter)), viewer_(viewer), tells_combat_(tells_combat) {}

    [[nodiscard]] const UnitFilter& filter() const { return filter_; }
    [[nodiscard]] Viewer viewer() const { return viewer_; }
    [[nodiscard]] bool tells_combat() const { return tells_combat_; }
    [[nodiscard]] ViewHistory& history() { return history_; }

    /// How many units pass the filter now. It is much cheaper than start().
    [[nodiscard]] std::size_t count_units(const World& world) const;

    /// What the client sees at the start of the coming tick.
    Picture start(const World& world);

    /// Returns the client's frame for the tick just simulated. `units` lists the whole world.
    std::shared_ptr<const FrameContent> advance(const World& world, std::span<const UnitSummary> units,
                                                Tick kept_ticks);

    /// Takes another filter from the start of the coming tick. Returns the events of the units that leave and
    /// enter.
    std::vector<Event> refilter(const World& world, UnitFilter filter);

    /// The ids of the units in view, in ascending order.
    [[nodiscard]] std::span<const UnitId> units() const { return known_; }

    /// An estimate of its cost in each tick, in steps of about 20 ns: a scan of the world, and more for each
    /// unit in view.
    static std::size_t work(const World& world, std::size_t units_in_view) {
        return 50 + world.unit_count() / 8 + 8 * units_in_view;
    }

private:
    [[nodiscard]] std::vector<UnitId> admitted(const World& world, std::span<const UnitSummary> units) const;

    /// The known units of which the viewer must not be told what happened in this tick.
    [[nodiscard]] std::vector<UnitId> lost_from_sight(const World& world, std::span<const UnitId> left) const;

    UnitFilter filter_;
    Viewer viewer_;
    bool tells_combat_;
    std::vector<UnitId> known_;
    ViewHistory history_;
};

}  // namespace aurasim
