#include "sim/world/fights/attack_step.hpp"

#include "sim/base/sort_by_id.hpp"
#include "sim/world/auras/batch_aura_query.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/work.hpp"

namespace aurasim {
namespace {

using AttackSheet = ShortSheet<Stat::attack_speed>;

/// From centre to centre.
Distance reach_against(const WorldState& state, const ArmedWeapon& weapon, const Body& target) {
    return std::min(weapon.range + state.stats(target).collision, widest_radius);
}

std::int64_t least_squared(const DerivedStats& attacker) {
    return attacker.type->least_range ? squared_to_edge(to_length(attacker.type->least_range), 0) : 0;
}

Distance acquire_range(const DerivedStats& attacker) {
    return to_length(attacker.type->acquire_range) + attacker.collision;
}

/// Where a marching unit takes on such a foe. One that cannot walk takes on only those in its range.
FoeFinder::Reach reach_with(const DerivedStats& stats, const ArmedWeapon* weapon, const DerivedStats& its) {
    if (weapon == nullptr || its.is(status::asleep)) return {};
    const Distance range =
        stats.speed > zero ? acquire_range(stats) : std::min(acquire_range(stats), weapon->range);
    return {least_squared(stats), squared_to_edge(range, its.collision),
            (its.nature & trait::structure) != 0 ? 1 : 0};
}

/// The attacker's target, if that still exists.
const Body* find_target(const WorldState& state, Attacker& attacker) {
    if (attacker.attack.target == 0) return nullptr;
    if (state.units.body(attacker.target).id != attacker.attack.target) {
        const std::optional<Slot> slot = state.units.find(attacker.attack.target);
        if (!slot) return nullptr;
        attacker.target = *slot;
    }
    return &state.units.body(attacker.target);
}

/// An attacker's target, with all that the tick asks about it more than once.
struct Quarry {
    const Body* body = nullptr;  ///< Null for none.
    const ArmedWeapon* weapon = nullptr;
    Distance reach = 0;
    std::int64_t squared = 0;  ///< Of its distance.
};

/// None if the attacker cannot strike that unit.
Quarry quarry_of(const WorldState& state, const Body& attacker, Point at, const Body* target) {
    const ArmedWeapon* weapon = target != nullptr ? weapon_against(state, attacker, *target) : nullptr;
    if (weapon == nullptr) return {};
    return {target, weapon, reach_against(state, *weapon, *target),
            distance_squared(at, state.position(*target))};
}

/// A marcher keeps its target for as long as it would take that on, but leaves a structure for any other foe.
bool marcher_keeps(const WorldState& state, const Body& attacker, const Quarry& quarry) {
    const FoeFinder::Reach reach =
        reach_with(state.stats(attacker), quarry.weapon, state.stats(*quarry.body));
    return reach.tier == 0 && quarry.squared >= reach.least_squared && quarry.squared <= reach.most_squared &&
           state.alliances.is_foe(attacker.owner, quarry.body->owner);
}

[[gnu::noinline]] const Body* acquire(WorldState& state, Attacker& attacker, Point at, FoeFinder& finder) {
    const Body& body = state.units.body(attacker.slot);
    const auto reach_of = [&](const Body& foe) {
        return reach_with(state.stats(body), weapon_against(state, body, foe), state.stats(foe));
    };
    const std::optional<NearbyUnit> foe = finder.nearest(
        {at, state.alliances.foes_of(body.owner),
         acquire_range(state.stats(body)) + state.rules->widest_collision(), std::cref(reach_of)});
    if (!foe) return nullptr;
    attacker.target = foe->slot;
    return &state.units.body(foe->slot);
}

/// The first point within range on the way from `at` to `there`, which is out of range.
Point edge_of_range(Point at, Point there, Distance reach) {
    constexpr Distance margin = 10;  // A place on a path is rounded.
    return Path(there, at).at(to_amount(std::max<Distance>(reach - margin, 0)));
}

/// Where a unit that is out of range walks to. It aims at the centre of a target that walks, since that one
/// will have moved on. Of one that stands, it stops just within range.
Point approach(const WorldState& state, const Body& attacker, Point at, const Body& target, Distance reach) {
    const Point there = state.position(target);
    if (target.walking()) return there;
    if (attacker.walking()) {
        // It keeps a walk that already ends at the edge of its range.
        const Point goal = state.walks[attacker.walk].path.goal();
        if (in_range(goal, there, reach * reach) &&
            !in_range(goal, there, (reach - game_unit) * std::abs(reach - game_unit)))
            return goal;
    }
    return edge_of_range(at, there, reach);
}

/// Whether the unit already does that.
bool is_heading_for(const WorldState& state, const Body& body, std::optional<Point> goal) {
    if (!body.walking()) return !goal || *goal == body.at || state.stats(body).speed <= zero;
    return goal == state.walks[body.walk].path.goal();
}

void steer(WorldState& state, Slot slot, std::optional<Point> goal) {
    stop_walking(state, slot);
    if (goal) start_walking(state, slot, *goal, zero);
    unit_changed(state, slot);
}

}  // namespace

void order_attack(WorldState& state, Slot slot, const command::Attack& order) {
    end_order(state, slot);
    AttackState& attack = edit_attack(state, slot);
    attack.target = order.target;
    attack.marches = order.target == 0;
    attack.goal = attack.marches ? order.goal : Point();
    Body& body = state.units.body(slot);
    body.has_attack_order = true;

    std::optional<Point> goal = order.goal;
    if (!attack.marches) {
        const Body& target = state.units.body(state.units.find(order.target).value());
        const Distance reach = reach_against(state, *weapon_against(state, body, target), target);
        // Whether the target walks may depend on the order of this tick's commands, and must not count here.
        const Point there = state.position(target);
        goal = in_range(body.at, there, reach * reach) ? std::nullopt
                                                       : std::optional(edge_of_range(body.at, there, reach));
    }
    steer(state, slot, is_heading_for(state, body, goal) ? std::nullopt : goal);
}

void AttackStep::run(WorldState& state) {
    if (!state.attackers.empty()) {
        state.live_grid.update_lists(*state.rules, state.alliances);
        FoeFinder finder(state);
        const std::span<Attacker> all(state.attackers);
        for (std::size_t first = 0; first < all.size(); first += BatchAuraQuery::max_units) {
            for (const Attacker& coming :
                 slice(all, first + BatchAuraQuery::max_units, BatchAuraQuery::max_units)) {
                prefetch(&state.units.body(coming.slot));
                prefetch(&state.units.body(coming.target));
            }
            decide_block(state, slice(all, first, BatchAuraQuery::max_units), finder);
        }
        QueryTally tally{all.size() * work::attacker};
        query_.finish(tally);
        state.work += tally.total(state.live_grid);
        carry_out(state);
    }
    if (!state.fighting.blows.empty()) lander_.land_due_blows(state);
}

[[gnu::flatten]] void AttackStep::decide_block(WorldState& state, std::span<Attacker> block,
                                               FoeFinder& finder) {
    std::array<const Body*, BatchAuraQuery::max_units> bodies;
    std::array<Point, BatchAuraQuery::max_units> places;
    for (std::size_t index = 0; index < block.size(); ++index) {
        bodies[index] = &state.units.body(block[index].slot);
        if (bodies[index]->walking()) state.walks.prefetch_walk(bodies[index]->walk);
        if (const Body& target = state.units.body(block[index].target); target.walking())
            state.walks.prefetch_walk(target.walk);
        if (bodies[index]->has_speed_bonus) prefetch(&state.units.leads(block[index].slot));
    }
    for (std::size_t index = 0; index < block.size(); ++index) places[index] = state.position(*bodies[index]);
    BatchAuraQuery& live = BatchAuraQuery::of_this_thread();
    const bool has_live_auras = !state.live_grid.cells().tables().empty();
    if (has_live_auras)
        live.run(state, state.live_grid, std::span(bodies).first(block.size()),
                 std::span(places).first(block.size()));

    for (std::size_t index = 0; index < block.size(); ++index) {
        const Body& body = *bodies[index];
        const CachedStats& stats = state.stats(body);
        AttackSheet sums;
        if (body.has_speed_bonus || body.has_timed_speed)
            sums = received_sums<AttackSheet>(state, block[index].slot, Changes::speed);
        if (has_live_auras && !live.found_nothing(index)) {
            const std::span<const Lead> reaching =
                live.needs_slow_path(index) ? query_.run(state, state.live_grid, body, places[index])
                                            : live.leads(index).used();
            add_live_groups(sums, *state.rules, reaching, stats.bases[state.day]);
        }
        decide(state, block[index], places[index],
               weapon_time_a_tick(
                   attack_speed(stats, sums[Stat::attack_speed] + stats.bonuses[Stat::attack_speed])),
               finder);
    }
}

void AttackStep::decide(WorldState& state, Attacker& attacker, Point at, Amount weapon_time,
                        FoeFinder& finder) {
    const Body& body = state.units.body(attacker.slot);
    const DerivedStats& stats = state.stats(body);
    AttackState& attack = attacker.attack;
    Quarry quarry = quarry_of(state, body, at, find_target(state, attacker));
    const bool is_able = body.present && !stats.is(status::stunned | status::disarmed);
    if (quarry.body == nullptr || !is_able) lose_swing(attack);
    if (attack.marches && !attack.is_swinging &&
        (quarry.body == nullptr || !marcher_keeps(state, body, quarry)))
        quarry = quarry_of(
            state, body, at,
            body.present && !stats.weapons.empty() ? acquire(state, attacker, at, finder) : nullptr);
    const auto& [target, weapon, reach, squared] = quarry;
    attack.target = target != nullptr ? target->id : 0;

    const bool is_in_range = target != nullptr && squared <= reach * reach;
    const bool is_ready = is_able && is_in_range && squared >= least_squared(stats);
    if (const std::uint32_t count = pass_weapon_time(attack, weapon_time, is_ready ? weapon : nullptr))
        releases_.push_back({{body.id, attacker.slot}, attacker.target, *weapon, count});
    if (!attack.has_order() && (body.has_attack_order || !attack.cooldown))
        without_order_.push_back(attacker.slot);
    if (!body.has_attack_order) return;
    std::optional<Point> goal;
    if (target == nullptr && attack.marches) goal = attack.goal;
    if (target != nullptr && !is_in_range && !attack.is_swinging)
        goal = approach(state, body, at, *target, reach);
    if (!is_heading_for(state, body, goal)) steerings_.push_back({attacker.slot, goal});
}

void AttackStep::carry_out(WorldState& state) {
    const auto load_body = [&](const Steering& each) { prefetch(&state.units.body(each.slot)); };
    const auto load_walk = [&](const Steering& each) {
        const Body& body = state.units.body(each.slot);
        body.walking() ? state.walks.prefetch_walk(body.walk) : state.walks.prefetch_spare(each.slot);
    };
    for_each_prefetched(std::span(steerings_), load_body, load_walk,
                        [&](const Steering& each) { steer(state, each.slot, each.goal); });
    state.work += steerings_.size() * work::planned_walker;
    steerings_.clear();

    for (const Slot slot : without_order_) {
        if (Body& body = state.units.body(slot); body.has_attack_order) {
            body.has_attack_order = false;
            state.units.details(slot).still_since = state.now;
            unit_changed(state, slot);
        }
        if (!edit_attack(state, slot).cooldown) drop_attacker(state, slot);
    }
    without_order_.clear();

    sort_by_id(releases_, sort_buffer_, state.highest_unit,
               [](const Release& each) { return each.attacker.id; });
    const auto load_attacker = [&](const Release& each) {
        prefetch(&state.units.body(each.attacker.slot));
        prefetch(&state.units.leads(each.attacker.slot));
        prefetch(&state.units.details(each.attacker.slot));
        prefetch(&state.units.body(each.target));
    };
    for_each_prefetched(
        std::span(releases_), load_attacker, [](const Release& /*each*/) {},
        [&](const Release& each) {
            for (std::uint32_t nth = 0; nth < each.count; ++nth)
                release_blow(state, each.attacker.slot, each.weapon, each.target, nth);
        });
    releases_.clear();
}

}  // namespace aurasim
