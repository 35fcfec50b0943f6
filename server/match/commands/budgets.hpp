#pragma once

#include "server/match/roster.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

/// Shows a simulated tick to every client. Views cannot wait for a turn, since they need the world as it is
/// now. So the cheapest go first, and those that are left at `deadline` miss the tick.
void show_tick(const Roster& clients, const Loop& loop, Time deadline);

/// Whether a view that costs `work` may take the place of one that costs `replaced`; see View::work(). It may
/// if it fits `budget`, or if another view costs over twice as much. Then call enforce_view_budget(), which
/// drops that one. So a few wide views cannot lock all others out.
bool has_room_for_view(const Roster& clients, std::size_t work, std::size_t replaced, std::size_t budget);

/// Drops the clients with the costliest views until the rest fit `budget`.
void enforce_view_budget(const Roster& clients, std::size_t budget);

/// Drops the clients that pin the most memory until Pin::total() is within `budget`. It keeps those that pin
/// no more than their share of that, among the server's `all_clients`.
void enforce_memory_budget(const Roster& clients, std::size_t budget, std::size_t all_clients);

}  // namespace aurasim
