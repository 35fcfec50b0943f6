#pragma once

#include <cstdint>

/// What the steps of a tick count into World::work(). Each figure is roughly the nanoseconds that one such
/// piece takes on a current server, with cold caches. They only need to be right within a factor of two.
namespace aurasim::work {

inline constexpr std::uint64_t due_unit = 40;        ///< The check for changes, and the tick's hash.
inline constexpr std::uint64_t refreshed_unit = 80;  ///< Beside its emitters.
inline constexpr std::uint64_t planned_walker = 80;  ///< The same.
inline constexpr std::uint64_t tested_emitter = 4;   ///< Also a run's mask, or a node of a crowd's tree.
inline constexpr std::uint64_t found_aura = 25;
inline constexpr std::uint64_t moved_emitter = 5;
inline constexpr std::uint64_t listed_emitter = 6;  ///< In a list that is rewritten.
inline constexpr std::uint64_t crowd_emitter = 40;  ///< In a grid in which some crowd was searched.
inline constexpr std::uint64_t searched_unit = 2;   ///< An entry of the UnitGrid that was read.
inline constexpr std::uint64_t nearby_unit = 40;    ///< One that a search then looked at.
inline constexpr std::uint64_t target_box = 20;     ///< A box of a TargetTree that a search tested.
inline constexpr std::uint64_t scanned_unit = 10;   ///< In a pass over all units.
inline constexpr std::uint64_t upgraded_unit = 200;
inline constexpr std::uint64_t blight_row = 150;
inline constexpr std::uint64_t attacker = 50;
inline constexpr std::uint64_t blow = 600;
inline constexpr std::uint64_t event = 30;

}  // namespace aurasim::work
