// Weapons, with Evasion. Every attacker looks at every unit.

#include "sim/model/chance.hpp"
#include "tests/support/reference/state.hpp"

#include <algorithm>

namespace aurasim::test::plain {
namespace {

Distance length_of(Amount amount) {
    return std::max<Distance>(to_distance(amount), 0);
}
Distance collision(const Unit& unit) {
    return length_of(unit.type->collision);
}
bool is_within(Point from, Point to, Distance radius) {
    return distance_squared(from, to) <= radius * radius;
}
bool is_safe(const Unit& unit) {
    return unit.invulnerable || unit.passives.invulnerable;
}

bool is_foe(const State& state, int player, const Unit& unit) {
    const Switches& switches = state.rules->switches();
    if (unit.owner == player || unit.owner > switches.players) return false;
    return (unit.owner == switches.players && !switches.creeps_are_enemies) ||
           !state.allies.contains({player, unit.owner});
}

bool can_hit(const State& state, const WeaponType& weapon, const Unit& target) {
    return acts(state, target) && !is_safe(target) &&
           mask_admits(state, weapon.targets & ~(trait::relations | trait::not_self), 0, 0, target);
}

std::vector<const WeaponType*> weapons_of(const Unit& unit) {
    std::vector<const WeaponType*> enabled;
    for (std::size_t index = 0; index < 2; ++index) {
        if ((unit.type->weapons_on.floor() >> index & 1) != 0 && unit.type->weapons.at(index).exists())
            enabled.push_back(&unit.type->weapons.at(index));
    }
    return enabled;
}

const WeaponType* weapon_for(const State& state, const Unit& unit, const Unit* target) {
    for (const WeaponType* weapon : weapons_of(unit)) {
        if (target != nullptr && can_hit(state, *weapon, *target)) return weapon;
    }
    return nullptr;
}

Distance reach_of(const State& state, const Unit& unit, const WeaponType& weapon, const Unit& target) {
    return length_of(weapon.range + sum_of(state, unit, "ratr"_id)) + collision(unit) + collision(target);
}

bool is_too_near(const Unit& unit, const Unit& target) {
    const Distance least = length_of(unit.type->least_range);
    return distance_squared(unit.at, target.at) < least * least;
}

bool is_structure(const Unit& unit) {
    return (unit.type->traits & trait::structure) != 0;
}

bool takes_on(const State& state, const Unit& unit, const Unit& foe) {
    if (!is_there(foe)) return false;
    const Distance radius = length_of(unit.type->acquire_range) + collision(unit) + collision(foe);
    if (!is_within(unit.at, foe.at, radius) || !is_foe(state, unit.owner, foe) || is_too_near(unit, foe))
        return false;
    const WeaponType* weapon = weapon_for(state, unit, &foe);
    return weapon != nullptr &&
           (unit.base_speed > zero || is_within(unit.at, foe.at, reach_of(state, unit, *weapon, foe)));
}

/// Of the units that pass, the one with the least `tier`, then the nearest, then the one with the lowest id.
template <class Passes, class Tier>
Unit* nearest(State& state, Point from, Passes passes, Tier tier) {
    Unit* best = nullptr;
    const auto standing = [&](const Unit& unit) {
        return std::pair(tier(unit), distance_squared(from, unit.at));
    };
    for (Unit& unit : state.units) {
        if (passes(unit) && (best == nullptr || standing(unit) < standing(*best))) best = &unit;
    }
    return best;
}

Point edge_of_reach(const Unit& unit, const Unit& target, Distance reach) {
    return Path(target.at, unit.at).at(to_amount(std::max<Distance>(reach - 10, 0)));
}

void head_for(Unit& unit, std::optional<Point> goal) {
    if (unit.path ? goal == unit.path->goal() : !goal || *goal == unit.at || unit.base_speed <= zero) return;
    unit.path.reset();
    if (goal) unit.path = Path(unit.at, *goal), unit.travelled = zero;
}

struct Decision {
    Unit* unit = nullptr;
    std::optional<Point> goal{};
    const WeaponType* weapon = nullptr;
    int releases = 0;
};

/// Returns how many blows it releases. A swing starts only with a `ready` weapon.
int swing(AttackState& attack, Amount time, const WeaponType* ready) {
    for (int releases = 0;;) {
        const Amount passed = std::min(time, attack.is_swinging ? attack.windup : attack.cooldown);
        time = time - passed;
        attack.cooldown = std::max(attack.cooldown - passed, zero);
        if (attack.is_swinging) {
            if ((attack.windup = attack.windup - passed)) return releases;
            attack.is_swinging = false;
            ++releases;
        } else {
            if (!time || ready == nullptr) return releases;
            attack.is_swinging = true;
            attack.cooldown = std::max(ready->cooldown, Amount::millionths(100'000));
            attack.windup = std::clamp(ready->damage_point, zero, attack.cooldown);
        }
    }
}

Decision decide(State& state, Unit& unit, const std::vector<Provider>& live) {
    AttackState& attack = unit.attack;
    Unit* target = find(state, attack.target);
    if (weapon_for(state, unit, target) == nullptr) target = nullptr;
    if (target == nullptr || unit.hidden) attack.is_swinging = false, attack.windup = zero;
    if (attack.marches && !attack.is_swinging &&
        (target == nullptr || is_structure(*target) || !takes_on(state, unit, *target))) {
        target = unit.hidden ? nullptr
                             : nearest(
                                   state, unit.at,
                                   [&](const Unit& foe) { return takes_on(state, unit, foe); }, is_structure);
    }
    attack.target = target != nullptr ? target->id : 0;
    Decision decision{&unit, attack.marches && target == nullptr ? std::optional(attack.goal) : std::nullopt,
                      weapon_for(state, unit, target)};
    const Distance reach = target != nullptr ? reach_of(state, unit, *decision.weapon, *target) : 0;
    const bool is_in_range = target != nullptr && is_within(unit.at, target->at, reach);
    const Amount speed =
        std::max(attack_speed_of(state, unit, bonuses_of(unit, with_live(state, unit, live))),
                 Amount::millionths(200'000));
    decision.releases =
        swing(attack, speed.per_tick(),
              is_in_range && !unit.hidden && !is_too_near(unit, *target) ? decision.weapon : nullptr);
    if (target == nullptr || is_in_range || attack.is_swinging) return decision;
    const bool ends_at_the_edge =
        unit.path && is_within(unit.path->goal(), target->at, reach) &&
        distance_squared(unit.path->goal(), target->at) > (reach - game_unit) * std::abs(reach - game_unit);
    if (target->path)
        decision.goal = target->at;
    else
        decision.goal = ends_at_the_edge ? unit.path->goal() : edge_of_reach(unit, *target, reach);
    return decision;
}

Tick flight_of(const WeaponType& weapon, Point from, Point to) {
    if (weapon.delivery == Delivery::normal || weapon.delivery == Delivery::instant ||
        weapon.missile_speed <= zero)
        return 0;
    return std::min<Tick>(
        seconds_to_ticks(to_amount(floor_sqrt(distance_squared(from, to))).scaled(one, weapon.missile_speed)),
        600);
}

void release(State& state, Unit& unit, const WeaponType& weapon, std::uint32_t nth) {
    const Unit& target = *find(state, unit.attack.target);
    const Luck luck = luck_of_swing(state.seed, unit.id, state.now, nth);
    const std::int64_t sides = std::max<std::int64_t>(weapon.sides.floor(), 0);
    const std::int64_t dice =
        sides == 0 ? 0 : std::max<std::int64_t>((weapon.dice + sum_of(state, unit, "ratd"_id)).floor(), 0);
    const Amount base = weapon.damage_plus + sum_of(state, unit, "ratx"_id) +
                        std::array{zero, unit.strength, unit.agility, unit.intelligence}.at(
                            static_cast<std::size_t>(unit.type->primary));
    const Amount average = base + Amount::millionths(dice * (sides + 1) * 500'000);
    Amount raw = base + roll_dice(luck, dice, sides) + bonuses_of(unit, unit.from_auras)[Stat::damage_flat];
    const auto add = [&](Amount fraction) {
        const Amount whole =
            Amount::from_raw(divide_rounded((fraction * average).raw(), Amount::scale) * Amount::scale);
        raw += fraction > zero ? std::max(whole, one) : whole;
    };
    for (const auto& [key, buff] : unit.timed) add(buff.amounts[Stat::damage_bonus]);
    for (const auto& [group, winners] : unit.held) {
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (state.rules->group(group).family->stats.at(stat) == Stat::damage_bonus)
                add(winners.stats.at(stat).amount);
        }
    }
    const std::int64_t targets = weapon.delivery == Delivery::mbounce
                                     ? (weapon.target_count + sum_of(state, unit, "ratc"_id)).floor()
                                     : 1;
    state.blows.push_back({.lands_at = state.now + flight_of(weapon, unit.at, target.at),
                           .attacker = unit.id,
                           .target = target.id,
                           .owner = unit.owner,
                           .type = unit.type_id,
                           .weapon = static_cast<std::uint8_t>(&weapon - unit.type->weapons.data()),
                           .at = target.at,
                           .raw = std::max(raw, zero),
                           .luck = luck,
                           .bounces = static_cast<int>(std::max<std::int64_t>(targets - 1, 0))});
    unit.struck_at = unit.still_since = state.now;
}

Amount past_armor(const State& state, const Unit& target, Amount raw) {
    const Amount per_point = state.rules->constants().defense_armor;
    const Amount points = armor_of(state, target);
    const Amount missing = state.rules->corrections().negative_armor_is_whole
                               ? std::min(Amount::whole((-points).floor()), Amount::whole(20))
                               : -points;
    return points >= zero ? raw.scaled(one, one + per_point * points)
                          : raw * (Amount::whole(2) - power(one - per_point, missing));
}

Amount past_table(const State& state, const WeaponType& weapon, const Unit& target, Amount raw) {
    const Amount factor = state.rules->constants()
                              .damage_table.at(static_cast<std::size_t>(weapon.attack))
                              .at(static_cast<std::size_t>(target.type->defense));
    return factor > zero ? std::max(factor * past_armor(state, target, raw), std::min(raw, one)) : zero;
}

/// What a blow gives back to its attacker.
struct Returns {
    Amount stolen, thorns;
};

Returns returns_of(const State& state, const Unit& unit, const Unit& target, Amount raw, Amount dealt,
                   bool is_melee) {
    const bool is_corrected = state.rules->corrections().friends_give_no_leech;
    const auto spares = [&](const Unit& one_side, const Unit& other) {
        return is_corrected &&
               mask_admits(state, trait::own | trait::ally, one_side.id, one_side.owner, other);
    };
    const StatSheet defence = bonuses_of(target, target.from_auras);
    const bool bleeds = (target.type->traits & (trait::mechanical | trait::structure)) == 0;
    Amount thorns = defence[Stat::thorns] * raw + defence[Stat::thorns_flat];
    if (thorns > zero && is_corrected) thorns = std::max(thorns, one);
    return {
        bleeds && !spares(unit, target) ? bonuses_of(unit, unit.from_auras)[Stat::lifesteal] * dealt : zero,
        is_melee && !spares(target, unit) ? thorns : zero};
}

void give_back(State& state, Unit& unit, Returns returns) {
    hurt(state, unit, -returns.stolen);
    hurt(state, unit, returns.thorns);
}

struct Landed {
    Blow blow;
    const WeaponType* weapon = nullptr;
    bool has_target = false, has_hit = false, has_missed = false;
    Returns returns{};
};

Landed land(State& state, const Blow& blow) {
    const WeaponType& weapon = state.rules->unit(blow.type)->weapons.at(blow.weapon);
    Landed landed{blow, &weapon};
    Unit* target = find(state, blow.target);
    if (target == nullptr || !is_there(*target)) return landed;
    landed.has_target = true;
    if (!weapon.is_artillery()) landed.blow.at = target->at;
    if (landed.blow.at != target->at && !is_in_reach(state, blow.at, weapon.full_area, *target))
        return landed;
    if (is_safe(*target)) return landed;
    const Amount dealt = past_table(state, weapon, *target, blow.raw);
    if (blow.met.empty()) {
        landed.has_missed = comes_true(blow.luck, Roll::evasion, target->passives.evasion);
        if (landed.has_missed) return landed;
        landed.has_hit = true;
        if (const Unit* unit = find(state, blow.attacker); unit != nullptr && unit->type != nullptr)
            landed.returns =
                returns_of(state, *unit, *target, blow.raw, dealt, weapon.delivery == Delivery::normal);
    }
    hurt(state, *target, dealt);
    return landed;
}

void splash(State& state, const Landed& landed) {
    const WeaponType& weapon = *landed.weapon;
    const Blow& blow = landed.blow;
    if (!weapon.splashes() || landed.has_missed) return;
    for (Unit& unit : state.units) {
        if (!is_there(unit) || unit.id == blow.attacker || (unit.id == blow.target && landed.has_hit))
            continue;
        const auto is_in = [&](Amount radius) {
            return radius > zero && is_in_reach(state, blow.at, radius, unit);
        };
        Amount share;
        if (is_in(weapon.quarter_area))
            share = weapon.quarter_factor ? weapon.quarter_factor : Amount::millionths(250'000);
        if (is_in(weapon.half_area))
            share = weapon.half_factor ? weapon.half_factor : Amount::millionths(500'000);
        if (is_in(weapon.full_area)) share = one;
        if (share > zero && mask_admits(state, weapon.splash_targets, blow.attacker, blow.owner, unit))
            hurt(state, unit, past_table(state, weapon, unit, share * blow.raw));
    }
}

void bounce(State& state, const Landed& landed) {
    if (landed.blow.bounces == 0 || !landed.has_target || landed.has_missed) return;
    const WeaponType& weapon = *landed.weapon;
    Blow next = landed.blow;
    next.met.push_back(next.target);
    const auto is_new_foe = [&](const Unit& unit) {
        return can_hit(state, weapon, unit) && is_foe(state, next.owner, unit) &&
               is_in_reach(state, next.at, weapon.full_area, unit) &&
               std::ranges::count(next.met, unit.id) == 0;
    };
    const Unit* foe = nearest(state, next.at, is_new_foe, [](const Unit& /*any*/) { return 0; });
    if (foe == nullptr) return;
    next.lands_at = state.now + std::max<Tick>(flight_of(weapon, next.at, foe->at), 1);
    next.target = foe->id;
    next.at = foe->at;
    next.raw = std::max(one - weapon.damage_loss, zero) * next.raw;
    next.luck = draw(next.luck, Roll::bounce);
    --next.bounces;
    state.blows.push_back(std::move(next));
}

}  // namespace

void strike(State& state, Unit& unit, Unit& target, Amount raw) {
    const Amount dealt = past_armor(state, target, raw);
    const Returns returns = returns_of(state, unit, target, raw, dealt, unit.type->weapon == Weapon::melee);
    hurt(state, target, dealt);
    give_back(state, unit, returns);
}

void end_attack(Unit& unit) {
    unit.attack = {.cooldown = unit.attack.cooldown};
}

bool order_attack(State& state, Unit& unit, const command::Attack& order) {
    const Unit* target = find(state, order.target);
    const WeaponType* weapon = weapon_for(state, unit, target);
    if (order.target == 0 ? weapons_of(unit).empty() || !order.goal.in_world()
                          : weapon == nullptr || target == &unit)
        return false;
    unit.attack = {.target = order.target,
                   .marches = order.target == 0,
                   .goal = order.goal,
                   .cooldown = unit.attack.cooldown};
    unit.path.reset();
    if (target == nullptr) {
        head_for(unit, order.goal);
    } else if (const Distance reach = reach_of(state, unit, *weapon, *target);
               !is_within(unit.at, target->at, reach)) {
        head_for(unit, edge_of_reach(unit, *target, reach));
    }
    return true;
}

void fight(State& state) {
    std::vector<Decision> decisions;
    std::optional<std::vector<Provider>> live;

    for (Unit& unit : state.units) {
        if (!unit.attack.has_order() && !unit.attack.cooldown) continue;
        if (!live) live = providers(state, true);
        // Until all have decided, it still counts as having its order.
        unit.is_deciding = unit.attack.has_order();
        decisions.push_back(decide(state, unit, *live));
    }
    for (const Decision& decision : decisions) {
        Unit& unit = *decision.unit;
        if (!std::exchange(unit.is_deciding, false)) continue;
        head_for(unit, decision.goal);
        if (!unit.attack.has_order()) unit.still_since = state.now;
    }
    for (const Decision& decision : decisions) {
        for (int nth = 0; nth < decision.releases; ++nth)
            release(state, *decision.unit, *decision.weapon, static_cast<std::uint32_t>(nth));
    }

    std::vector<Landed> all;
    for (const Blow& blow : std::exchange(state.blows, {})) {
        if (blow.lands_at <= state.now)
            all.push_back(land(state, blow));
        else
            state.blows.push_back(blow);
    }
    for (const Landed& landed : all) {
        if (Unit* unit = find(state, landed.blow.attacker); unit != nullptr && unit->type != nullptr)
            give_back(state, *unit, landed.returns);
    }
    for (const Landed& landed : all) splash(state, landed);
    for (const Landed& landed : all) bounce(state, landed);
}

}  // namespace aurasim::test::plain
