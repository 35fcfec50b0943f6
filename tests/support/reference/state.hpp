#pragma once

// The data and the functions behind Reference.
#include <functional>
#include <map>
#include <set>

#include "sim/model/path.hpp"
#include "sim/rules/passives.hpp"
#include "sim/world/world.hpp"

namespace aurasim::test::plain {

struct Offer {
    Amount amount;
    UnitId provider = 0;
    AuraId aura = 0;
};
struct Winners {
    Offer lead;
    std::array<Offer, stats_per_family> stats;
    Tick lingers_until = 0;
};
using Groups = std::map<GroupId, Winners>;

/// A working copy of an ability.
struct Owned {
    const Ability* ability = nullptr;
    int rank = 1;
    Rawcode item;
    bool in_book = false;

    [[nodiscard]] const Rank& numbers() const {
        return ability->ranks.at(static_cast<std::size_t>(rank - 1));
    }
};

struct Carried {
    Rawcode item;
    int charges = 0;
};

struct Unit {
    UnitId id = 0;
    Point at;
    int owner = 0;
    bool alive = true, hidden = false, invisible = false, invulnerable = false, on_blight = false,
         fresh = false;
    Tick struck_at = 0, still_since = 0;
    std::optional<Path> path;
    Amount travelled, life, mana;
    const UnitType* type = nullptr;
    StatSheet from_auras;  // Of `held`.
    // Derived from what it owns, and from research.
    Amount max_life, max_mana, strength, agility, intelligence;
    Amount base_speed, base_life_regen, base_mana_regen, researched_armor;
    StatSheet own_bonuses;
    Passives passives;
    std::vector<AuraId> auras;
    std::vector<Owned> working;

    Rawcode type_id;
    int level = 1;
    std::map<Rawcode, int> abilities;
    std::vector<Carried> items;  // The earliest first.
    Groups held;
    std::map<std::pair<GroupId, Role>, UnitEffect> effects;

    std::map<std::pair<Rawcode, Rawcode>, TimedBuff> timed;
    std::map<Rawcode, std::uint64_t> ready_at, group_ready_at;
    Gains gains;
    std::set<Rawcode> switched_on;
    std::optional<std::uint64_t> dies_in, died_in;
    bool summoned = false;
    UnitEffect flame;
    AttackState attack;
    bool is_deciding = false;
};

struct Provider {
    Point at;
    std::int64_t area_squared = 0;
    UnitId id = 0;
    int owner = 0;
    AuraId aura = 0;
    bool only_to_itself = false;
};

struct State {
    std::shared_ptr<const Ruleset> rules;
    std::vector<Unit> units{};  // By id.
    std::set<std::pair<int, int>> allies{};
    std::set<std::pair<std::int64_t, std::int64_t>> blight{};
    std::map<std::pair<int, Rawcode>, int> research{};
    std::map<int, Amount> handicaps{};
    Tick now = 0;
    Wide clock = 0;  // Millionths of an hour, times the millionths of a tick in a day.
    bool frozen = false;
    bool day = true;
    UnitId highest = 0;
    EffectId last_effect = 0;
    std::vector<Event> events{};
    std::uint64_t seed = 0;
    std::vector<Blow> blows{};
};

// stats.cpp
void derive(const State& state, Unit& unit);
/// `from_auras`, and what its timed buffs, passives and research add.
StatSheet bonuses_of(const Unit& unit, StatSheet from_auras);
Amount speed_of(const State& state, const Unit& unit, const StatSheet& stats);
Amount armor_of(const State& state, const Unit& unit);
Amount attack_speed_of(const State& state, const Unit& unit, const StatSheet& stats);
/// What the upgrade effects of one kind add up to.
Amount sum_of(const State& state, const Unit& unit, Rawcode kind, Amount times = one);
Amount own_mana_regen(const State& state, const Unit& unit);
Amount life_regen(const State& state, const Unit& unit);
Amount mana_regen(const State& state, const Unit& unit);

// auras.cpp
bool is_invisible(const State& state, const Unit& unit);
bool acts(const State& state, const Unit& unit);
bool mask_admits(const State& state, Traits mask, UnitId viewer, int viewer_owner, const Unit& unit);
std::vector<Provider> providers(const State& state, bool only_live);
Groups contest(const State& state, const Unit& unit, const std::vector<Provider>& all);
/// What its auras give it now.
StatSheet with_live(const State& state, const Unit& unit, const std::vector<Provider>& live);
/// Adds the groups that still linger on the unit to those that a refresh has found.
Groups with_lingering(const State& state, const Unit& unit, Groups found);
void hold(State& state, Unit& unit, Groups groups);
void show(State& state, Unit& unit, bool active);

// spells.cpp
/// False if it is rejected. `unit` is invalid afterwards, since a spell can spawn.
bool cast(State& state, Unit& unit, Owned spell, UnitId target_id, Point at, const Item* item = nullptr);
/// The same without any cost or cooldown.
bool act(State& state, Unit& unit, const Owned& spell, UnitId target_id, Point at);
void play_beats(State& state, Unit& unit);
bool toggle(Unit& unit, Rawcode alias, bool on);
std::optional<Owned> named(const Unit& unit, Rawcode alias);
bool is_spell(Rawcode code);
void pulse(State& state, Unit& unit);
void show_flame(State& state, Unit& unit, bool active);
void end_buffs(State& state, Unit& unit, const std::function<bool(const TimedBuff&)>& ends);

// fights.cpp
/// False if it is rejected.
bool order_attack(State& state, Unit& unit, const command::Attack& order);
void end_attack(Unit& unit);
void fight(State& state);
/// Lands a blow that has this much damage before armor, with its lifesteal and thorns.
void strike(State& state, Unit& unit, Unit& target, Amount raw);

// commands.cpp
/// False if it is rejected.
bool apply(State& state, const Command& command);
Unit* find(State& state, UnitId id);
UnitSummary summary(const Unit& unit);
void hurt(State& state, Unit& unit, Amount amount);
void set_life(State& state, Unit& unit, Amount life);
void rest(const State& state, Unit& unit);
void move_clock(State& state);

inline bool is_there(const Unit& unit) {
    return unit.type != nullptr && unit.alive && !unit.hidden;
}

/// Whether a radius around `from` reaches the unit, which by the retail rules means its edge.
inline bool is_in_reach(const State& state, Point from, Amount radius, const Unit& unit) {
    if (radius < zero) return false;
    const Distance edge = state.rules->switches().retail ? to_distance(unit.type->collision) : 0;
    return distance_squared(from, unit.at) <=
           radius_squared(edge <= 0 ? radius : to_amount(radius.raw() / amount_per_distance + edge));
}

inline Amount five_places(Amount amount) {
    return Amount::from_raw(divide_rounded(amount.raw(), 10'000) * 10'000);
}

}  // namespace aurasim::test::plain
