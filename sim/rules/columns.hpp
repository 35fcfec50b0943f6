#pragma once

#include <array>
#include <string_view>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// A number of the game data, and the member that holds it. Reading, auditing and storing share these.
/// Files store the numbers of each list in order, so a new one goes at the end.
template <class Owner>
struct NumberColumn {
    std::string_view name;
    Amount Owner::*member;
};

inline constexpr auto unit_columns = std::to_array<NumberColumn<UnitType>>({
    {"HP", &UnitType::life},
    {"regenHP", &UnitType::life_regen},
    {"manaN", &UnitType::mana},
    {"mana0", &UnitType::start_mana},
    {"regenMana", &UnitType::mana_regen},
    {"def", &UnitType::armor},
    {"spd", &UnitType::speed},
    {"minSpd", &UnitType::min_speed},
    {"maxSpd", &UnitType::max_speed},
    {"STR", &UnitType::strength},
    {"AGI", &UnitType::agility},
    {"INT", &UnitType::intelligence},
    {"STRplus", &UnitType::strength_plus},
    {"AGIplus", &UnitType::agility_plus},
    {"INTplus", &UnitType::intelligence_plus},
    {"defUp", &UnitType::armor_per_upgrade},
    {"collision", &UnitType::collision},
    {"level", &UnitType::level},
    {"deathType", &UnitType::death_type},
    {"death", &UnitType::death_seconds},
    {"weapsOn", &UnitType::weapons_on},
    {"acquire", &UnitType::acquire_range},
    {"minRange", &UnitType::least_range},
});

inline constexpr auto unit_text_columns = std::to_array<std::string_view>(
    {"regenType", "type", "targType", "defType", "Primary", "abilList", "heroAbilList", "upgrades"});

/// The name of each of these columns ends in the weapon's number, 1 or 2.
inline constexpr auto weapon_columns = std::to_array<NumberColumn<WeaponType>>({
    {"rangeN", &WeaponType::range},
    {"cool", &WeaponType::cooldown},
    {"dmgpt", &WeaponType::damage_point},
    {"dice", &WeaponType::dice},
    {"sides", &WeaponType::sides},
    {"dmgplus", &WeaponType::damage_plus},
    {"Farea", &WeaponType::full_area},
    {"Harea", &WeaponType::half_area},
    {"Qarea", &WeaponType::quarter_area},
    {"Hfact", &WeaponType::half_factor},
    {"Qfact", &WeaponType::quarter_factor},
    {"targCount", &WeaponType::target_count},
    {"damageLoss", &WeaponType::damage_loss},
});
inline constexpr auto weapon_text_columns =
    std::to_array<std::string_view>({"weapTp", "atkType", "targs", "splashTargs"});
/// The profile key with the speed of each weapon's missile, and the name under which a map changes the
/// second.
inline constexpr std::string_view missile_speed_key = "Missilespeed",
                                  second_missile_speed_key = "Missilespeed2";

inline constexpr auto item_columns =
    std::to_array<std::string_view>({"uses", "perishable", "powerup", "ignoreCD", "cooldownID"});

inline constexpr auto constant_keys = std::to_array<NumberColumn<Constants>>({
    {"StrHitPointBonus", &Constants::str_hit_point_bonus},
    {"StrRegenBonus", &Constants::str_regen_bonus},
    {"IntManaBonus", &Constants::int_mana_bonus},
    {"IntRegenBonus", &Constants::int_regen_bonus},
    {"AgiDefenseBase", &Constants::agi_defense_base},
    {"AgiDefenseBonus", &Constants::agi_defense_bonus},
    {"AgiAttackSpeedBonus", &Constants::agi_attack_speed_bonus},
    {"DefenseArmor", &Constants::defense_armor},
    {"MinUnitSpeed", &Constants::min_unit_speed},
    {"MaxUnitSpeed", &Constants::max_unit_speed},
    {"DayLength", &Constants::day_length},
    {"DayHours", &Constants::day_hours},
    {"Dawn", &Constants::dawn},
    {"Dusk", &Constants::dusk},
    {"MoveSpeedBonusesStack", &Constants::move_speed_bonuses_stack},
    {"HeroAbilityLevelSkip", &Constants::hero_ability_level_skip},
    {"MinBldgSpeed", &Constants::min_structure_speed},
    {"DecayTime", &Constants::decay_time},
    {"BoneDecayTime", &Constants::bone_decay_time},
    {"FrostMoveSpeedDecrease", &Constants::frost_move_decrease},
    {"FrostAttackSpeedDecrease", &Constants::frost_attack_decrease},
});

/// The numbers of an ability that are the same at every rank.
inline constexpr auto ability_columns = std::to_array<NumberColumn<Ability>>({
    {"reqLevel", &Ability::required_level},
    {"levelSkip", &Ability::level_skip},
});

/// The numbers of a rank that only spells and pulses read. Each column's name ends in the rank.
inline constexpr auto spell_columns = std::to_array<NumberColumn<Rank>>({
    {"HeroDur", &Rank::hero_duration},
    {"Cost", &Rank::cost},
    {"Cool", &Rank::cooldown},
    {"Rng", &Rank::range},
    {"Cast", &Rank::cast},
});

/// An upgrade has this many effects, each in the columns effectN, baseN, modN and codeN.
inline constexpr int effects_per_upgrade = 4;

/// In the order of RegenType.
inline constexpr auto regen_type_names =
    std::to_array<std::string_view>({"always", "none", "day", "night", "blight"});

/// In the order of DataSlot, and on to the last that tables have.
inline constexpr auto data_columns = std::to_array<std::string_view>(
    {"DataA", "DataB", "DataC", "DataD", "DataE", "DataF", "DataG", "DataH", "DataI", "DataJ"});

}  // namespace aurasim
