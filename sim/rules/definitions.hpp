#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/amount.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/base/tick.hpp"
#include "sim/rules/traits.hpp"
#include "sim/rules/weapon_type.hpp"

namespace aurasim {

enum class Stacking : std::uint8_t { family, buff };

/// The choices that the data does not make; see docs/rules.md. Each bool has a row in switches.hpp.
struct Switches {
    int players = 12;  ///< 12 or 24.
    Stacking stacking = Stacking::family;
    bool roc_compat = true;
    bool creeps_are_enemies = false;
    bool all_aura_art = false;
    bool gate_base_only = false;
    bool invisible_receive = false;
    bool art_while_healing = false;
    bool heroes_start_full = false;

    /// The differences of the retail rules that have no flag of their own. turn_on_retail() also sets the
    /// others.
    bool retail = false;

    // What `retail` stands for, beside the meaning of masks.
    [[nodiscard]] bool auras_linger() const { return retail; }
    [[nodiscard]] bool range_reaches_edges() const { return retail; }
    [[nodiscard]] bool greatest_value_wins() const { return retail; }
    [[nodiscard]] bool invisible_keep_own_auras() const { return retail; }
    [[nodiscard]] Tick ticks_between_refreshes() const {
        return retail ? retail_refresh_period : refresh_period;
    }

    /// The players, then Neutral Hostile, Victim, Extra and Passive.
    [[nodiscard]] int slots() const { return players + 4; }
    bool operator==(const Switches&) const = default;
};

/// Rules of the game that its tables do not hold, and that a release of aurasim had otherwise. A stored world
/// keeps the values that it was played with. Each member has a row in corrections.hpp.
struct Corrections {
    Amount summon_decay = Amount::whole(88);  ///< Seconds until a dead summon is removed. With 0 it stays.
    Amount least_life = Amount::millionths(405'000);       ///< A unit that has less dies.
    Amount slowest_attack = Amount::millionths(-800'000);  ///< The least sum of attack speed fractions.
    bool heroes_have_full_mana = true;
    bool levels_add_to_pools =
        true;  ///< Gaining levels adds to life and mana what it adds to their maximums.
    bool brilliance_shares_max_mana = true;  ///< Otherwise its percentage is of the unit's own regeneration.
    bool floor_lifts_units = true;           ///< MinUnitSpeed holds even for a unit whose `spd` is less.
    bool floor_lifts_structures =
        true;  ///< Likewise MinBldgSpeed. Compiling clears both if the data lacks the constant.
    bool negative_armor_is_whole = true;  ///< It counts in whole points, up to 20.
    bool friends_give_no_leech =
        true;                ///< No lifesteal from friends, no thorns on them, and thorns take at least 1.
    bool buffs_beat = true;  ///< Healing and damage over time come once a second, and not as a rate.
    bool longer_buff_stays = true;       ///< Renewing a timed buff never shortens it.
    bool heals_need_a_need = true;       ///< A Heal or a potion is refused to a unit that is not in need.
    bool heal_takes_least_share = true;  ///< Otherwise its autocast takes the unit that lacks the most.
    bool empty_cast_pays = true;         ///< A statue that serves nobody pays for one.
    bool buffs_know_their_giver = true;  ///< A timed buff notes who gave it, and whether that was a foe.

    bool operator==(const Corrections&) const = default;
};

struct Constants {
    Amount str_hit_point_bonus = Amount::whole(25);
    Amount str_regen_bonus = Amount::millionths(50'000);
    Amount int_mana_bonus = Amount::whole(15);
    Amount int_regen_bonus = Amount::millionths(50'000);
    Amount agi_defense_base = Amount::whole(-2);
    Amount agi_defense_bonus = Amount::millionths(300'000);
    Amount agi_attack_speed_bonus = Amount::millionths(20'000);
    Amount defense_armor = Amount::millionths(60'000);
    Amount min_unit_speed = Amount::whole(150);
    Amount max_unit_speed = Amount::whole(400);
    Amount day_length = Amount::whole(480);
    Amount day_hours = Amount::whole(24);
    Amount dawn = Amount::whole(6);
    Amount dusk = Amount::whole(18);
    Amount move_speed_bonuses_stack{};  ///< Set when it is not 0.
    Amount hero_ability_level_skip = Amount::whole(2);
    Amount min_structure_speed = Amount::whole(25);
    Amount decay_time = Amount::whole(2);
    Amount bone_decay_time = Amount::whole(88);
    Amount frost_move_decrease = Amount::millionths(500'000);
    Amount frost_attack_decrease = Amount::millionths(250'000);
    DamageTable damage_table = usual_damage_table();

    bool operator==(const Constants&) const = default;
};

/// When natural life regeneration works.
enum class RegenType : std::uint8_t { always, none, day, night, blight };
enum class Weapon : std::uint8_t { none, melee, ranged };

struct UnitType {
    Rawcode id;
    std::string name;
    Amount life, life_regen, mana, start_mana, mana_regen, armor, armor_per_upgrade, speed, min_speed,
        max_speed, collision;
    Amount strength, agility, intelligence, strength_plus, agility_plus, intelligence_plus;
    RegenType regen_type = RegenType::always;
    Weapon weapon = Weapon::none;   ///< The first that is enabled.
    bool has_both_weapons = false;  ///< It has a melee weapon and a ranged one.
    Traits traits = 0;              ///< Its kinds, and whether it is mechanical, ancient, a sapper or undead.
    bool is_summoned = false, is_tauren = false;  ///< Two more words of its `type`.
    Amount level, death_type, death_seconds;
    Amount weapons_on;  ///< A bit for each of `weapons` that is enabled.
    Amount acquire_range, least_range;
    std::array<WeaponType, 2> weapons{};
    DefenseType defense = DefenseType::normal;
    Attribute primary = Attribute::none;
    std::vector<Rawcode> abilities;
    std::vector<Rawcode> hero_abilities;
    std::vector<Rawcode> upgrades;  ///< Those that act on it: sorted, each once.

    [[nodiscard]] bool is_hero() const { return id.first() >= 'A' && id.first() <= 'Z'; }
    bool operator==(const UnitType&) const = default;
};

/// DataA to DataI of a rank.
enum DataSlot : std::uint8_t {
    data_a,
    data_b,
    data_c,
    data_d,
    data_e,
    data_f,
    data_g,
    data_h,
    data_i,
    data_slots
};

/// Auras and passives read DataA to DataE, and no further.
inline constexpr std::size_t aura_data_slots = 5;

struct Rank {
    Amount area{}, range{};
    Amount duration{}, hero_duration{};
    Amount cost{}, cooldown{};
    Amount cast{};  ///< The Cast column. Some abilities keep a count or a period there.
    std::array<Amount, data_slots> data{};
    Traits mask = 0;
    Rawcode buff{};                ///< After the fallbacks.
    Rawcode unit{};                ///< What it summons, or the form that it enters.
    std::vector<Rawcode> holds{};  ///< The abilities in a spellbook, as often as they are listed.
    Rawcode second_buff{};         ///< For a spell that has one buff for fliers and one for others.
    Rawcode base_form{};           ///< The type that a form returns to, from DataA.

    bool operator==(const Rank&) const = default;
};

/// A persistent model. Empty for none.
struct Art {
    std::string model;
    std::string attach;
    std::string sound;

    auto operator<=>(const Art&) const = default;
};

struct UpgradeLevel {
    Rawcode upgrade;
    int level = 1;

    auto operator<=>(const UpgradeLevel&) const = default;
};

struct Ability {
    Rawcode id;
    Rawcode code;
    std::string name;
    int levels = 1;
    std::vector<Rank> ranks;  ///< One for each level if its code is simulated, else none.
    Art art;
    std::vector<UpgradeLevel> requirements{};  ///< It works only for a player that has them all.
    Amount required_level{};                   ///< The hero level at which its first rank can be learned.
    Amount level_skip{};  ///< The levels from one rank to the next. With 0, HeroAbilityLevelSkip.
    Amount missile_speed{};

    bool operator==(const Ability&) const = default;
};

struct Buff {
    Rawcode id;
    std::string name;
    std::string icon;
    Art art;

    bool operator==(const Buff&) const = default;
};

struct Item {
    Rawcode id;
    std::string name;
    std::vector<Rawcode> abilities;
    int uses = 0;                   ///< The charges that a copy starts with. With 0 it needs none.
    bool perishable = false;        ///< A copy goes with its last charge.
    bool is_powerup = false;        ///< It acts when it is picked up, and is never carried.
    bool ignores_cooldown = false;  ///< Using it starts none.
    Rawcode cooldown_group{};       ///< Items of one group share their cooldown.

    bool operator==(const Item&) const = default;
};

/// One of an upgrade's effects. Its value at a level is `base + (level - 1) x per_level`.
struct UpgradeEffect {
    Rawcode kind;  ///< Such as `rhpx`.
    Amount base, per_level;
    Rawcode ability;  ///< For the kinds that change an ability.

    bool operator==(const UpgradeEffect&) const = default;
};

struct Upgrade {
    Rawcode id;
    std::string name;
    int max_level = 1;
    std::vector<UpgradeEffect> effects;  ///< Only those that are simulated.

    bool operator==(const Upgrade&) const = default;
};

/// Files store these numbers.
enum class Revision : std::uint8_t { first, with_spells, current };

/// Everything that the simulation takes from game data, as plain values. Recordings and saves carry it.
/// Each list is sorted by id.
struct Definitions {
    Switches switches;
    Corrections corrections;
    Constants constants;
    std::vector<UnitType> units;
    std::vector<Ability> abilities;
    std::vector<Buff> buffs;  ///< Those that an aura, a spell or a pulse gives.
    std::vector<Item> items;
    std::vector<Upgrade> upgrades;
    std::vector<Rawcode> scenery;
    std::vector<Rawcode> trees;  ///< The scenery whose targType is `tree`.

    /// Which release compiled these. An earlier one read fewer columns of the same data.
    Revision revision = Revision::current;

    /// The first release read none of the numbers that spells need.
    [[nodiscard]] bool predates_spells() const { return revision == Revision::first; }

    bool operator==(const Definitions&) const = default;
};

/// Looks a row up in one of the sorted lists of Definitions. Null if there is none.
template <class Row>
const Row* find_by_id(const std::vector<Row>& rows, Rawcode id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
    return found != rows.end() && found->id == id ? &*found : nullptr;
}

}  // namespace aurasim
