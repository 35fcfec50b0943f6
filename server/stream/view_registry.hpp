#pragma once

#include <deque>

#include "server/stream/view.hpp"

namespace aurasim {

/// Finds the view that a resuming client had.
///
/// A view's frames depend on the world at each tick, so they cannot be made afterwards. A view whose client
/// has gone is therefore parked here, and goes on for a while. The views of connected clients are listed too,
/// since a client often comes back before the server has noticed that it went.
class ViewRegistry {
public:
    /// Parked views together may cost `budget` in each tick; see View::work().
    explicit ViewRegistry(std::size_t budget) : budget_(budget) {}

    void add(const std::shared_ptr<View>& view);

    /// Keeps a view that was added, until that tick is played.
    void park(std::shared_ptr<View> view, Tick until);
    [[nodiscard]] bool has_parked() const { return !parked_.empty(); }

    /// Shows the tick just simulated to the parked views. Those that were parked last are kept longest.
    void advance_parked(const World& world, std::span<const UnitSummary> units, Tick kept_ticks);

    /// A copy of the view like `wanted` that has every frame from `from` to `next_tick`. Null if there is
    /// none, or if there are several that differ.
    [[nodiscard]] std::shared_ptr<View> copy_of(const View& wanted, Tick from, Tick next_tick) const;

    /// For when the world is replaced.
    void break_off_all();

private:
    struct Parked {
        std::shared_ptr<View> view;
        Tick until = 0;
    };

    std::size_t budget_;
    std::vector<std::weak_ptr<View>> all_;
    std::deque<Parked> parked_;  // The newest first.
};

}  // namespace aurasim
