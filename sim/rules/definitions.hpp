#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/amount.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/rules/traits.hpp"

namespace aurasim {

enum class Stacking : std::uint8_t { family, buff };

/// The choices that the data does not make; see docs/rules.md. Each bool has a row in switches.hpp.
struct Switches {
    int players = 12;  ///< 12 or 24.
    Stacking stacking = Stacking::family;
    bool roc_compat = true;
    bool creeps_are_enemies = false;
    bool all_aura_art = false;

    /// The players, then Neutral Hostile, Victim, Extra and Passive.
    [[nodiscard]] int slots() const { return players + 4; }
    bool operator==(const Switches&) const = default;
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

    bool operator==(const Constants&) const = default;
};

/// When natural life regeneration works.
enum class RegenType : std::uint8_t { always, none, day, night, blight };
enum class Weapon : std::uint8_t { none, melee, ranged };

struct UnitType {
    Rawcode id;
    std::string name;
    Amount life, life_regen, mana, start_mana, mana_regen, armor, speed, min_speed, max_speed;
    Amount strength, agility, intelligence, strength_plus, agility_plus, intelligence_plus;
    RegenType regen_type = RegenType::always;
    Weapon weapon = Weapon::none;
    Traits traits = 0;  ///< Its kinds, and whether it is mechanical, ancient, a sapper or undead.
    std::vector<Rawcode> abilities;
    std::vector<Rawcode> hero_abilities;

    [[nodiscard]] bool is_hero() const { return id.first() >= 'A' && id.first() <= 'Z'; }
    bool operator==(const UnitType&) const = default;
};

/// DataA to DataE of a rank; no rule reads further.
enum DataSlot : std::uint8_t { data_a, data_b, data_c, data_d, data_e, data_slots };

struct Rank {
    Amount area;
    Amount duration;
    std::array<Amount, data_slots> data{};
    Traits mask = 0;
    Rawcode buff;  ///< After the fallbacks.

    bool operator==(const Rank&) const = default;
};

/// A persistent model. Empty for none.
struct Art {
    std::string model;
    std::string attach;
    std::string sound;

    auto operator<=>(const Art&) const = default;
};

struct Ability {
    Rawcode id;
    Rawcode code;
    std::string name;
    int levels = 1;
    std::vector<Rank> ranks;  ///< One for each level if the code is a family or a passive, else none.
    Art art;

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

    bool operator==(const Item&) const = default;
};

/// Everything that the simulation takes from game data, as plain values. Recordings and saves carry it.
/// Each list is sorted by id.
struct Definitions {
    Switches switches;
    Constants constants;
    std::vector<UnitType> units;
    std::vector<Ability> abilities;
    std::vector<Buff> buffs;  ///< Those that an aura gives.
    std::vector<Item> items;
    std::vector<Rawcode> scenery;

    bool operator==(const Definitions&) const = default;
};

}  // namespace aurasim
