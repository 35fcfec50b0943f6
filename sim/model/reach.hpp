#pragma once

#include "sim/model/activity.hpp"
#include "sim/model/alliances.hpp"
#include "sim/model/values.hpp"

/// Whom an aura reaches.
namespace aurasim {

/// A unit as range and masks see it.
struct UnitFacts {
    UnitId id = 0;
    int owner = 0;
    Point at;
    Nature nature = 0;
    Activity activity;
    Distance edge = 0;  ///< See Ruleset::edge_of().
};

/// The traits that a type has whatever happens to its units.
Traits traits_of_type(const UnitType& type);

/// `nature` for a unit that an ability or a command has made invulnerable.
constexpr Nature made_invulnerable(Nature nature) {
    return (nature & ~Nature{trait::vulnerable}) | Nature{trait::invulnerable};
}

/// A unit exactly at the limit is in range. `area_squared` comes from range_squared().
constexpr bool in_range(Point from, Point to, std::int64_t area_squared) {
    return distance_squared(from, to) <= area_squared;
}

/// The greatest distance_squared() at which a whole-numbered radius reaches the edge of a unit. A negative
/// radius reaches nothing.
constexpr std::int64_t squared_to_edge(Distance radius, Distance edge) {
    const Distance sum = std::min(radius + edge, widest_radius);
    return radius < 0 ? -1 : sum * sum;
}

/// The same for any radius. It is radius_squared() for a unit with no edge.
constexpr std::int64_t range_squared(Amount radius, Distance edge) {
    if (edge == 0 || radius < zero) return radius_squared(radius);
    return squared_to_edge(radius.raw() / amount_per_distance, edge);
}

/// The relation traits of a unit as it sees itself.
inline constexpr Traits relation_to_itself = trait::self | trait::the_provider;

/// The relation traits of any other unit of `owner`, as a unit of `viewer` sees it.
inline Traits relation_to_other(const Alliances& alliances, int viewer, int owner) {
    return alliances.relation(viewer, owner) | trait::not_self;
}

/// All that a mask tests of `unit`, as `viewer` sees it.
inline Traits traits_seen_by(const UnitFacts& viewer, const UnitFacts& unit, const Alliances& alliances) {
    return unit.nature | (viewer.id == unit.id ? relation_to_itself
                                               : relation_to_other(alliances, viewer.owner, unit.owner));
}

/// The players whose units pass the relation rows of a filter, as `viewer` sees them. It does not cover the
/// viewing unit itself.
Owners audience_of(const TargetFilter& filter, int viewer, const Alliances& alliances);

/// `Verdict::applies` if the aura reaches the recipient, and otherwise the first reason why it does not.
/// Whether it then wins there is for stacking.hpp.
Verdict reach_verdict(const Aura& aura, const UnitFacts& provider, const UnitFacts& recipient,
                      const Alliances& alliances, const Switches& switches);

}  // namespace aurasim
