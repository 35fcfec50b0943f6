#pragma once

#include "sim/base/amount.hpp"
#include "sim/rules/traits.hpp"

#include <array>
#include <string_view>

/// Weapons as the game's tables describe them, and the table of damage.
namespace aurasim {

enum class AttackType : std::uint8_t { normal, pierce, siege, magic, chaos, spells, hero };
enum class DefenseType : std::uint8_t { small, medium, large, fort, normal, hero, divine, none };
/// How a blow gets to its target.
enum class Delivery : std::uint8_t { normal, instant, missile, msplash, artillery, aline, mbounce, mline };
enum class Attribute : std::uint8_t { none, strength, agility, intelligence };

// The words of the columns atkType, defType, weapTp and Primary, each in the order of its enum.
inline constexpr auto attack_type_names =
    std::to_array<std::string_view>({"normal", "pierce", "siege", "magic", "chaos", "spells", "hero"});
inline constexpr auto defense_type_names =
    std::to_array<std::string_view>({"small", "medium", "large", "fort", "normal", "hero", "divine", "none"});
inline constexpr auto delivery_names = std::to_array<std::string_view>(
    {"normal", "instant", "missile", "msplash", "artillery", "aline", "mbounce", "mline"});
inline constexpr auto attribute_names = std::to_array<std::string_view>({"_", "STR", "AGI", "INT"});

struct WeaponType {
    Amount range{};
    Amount cooldown{};      ///< The seconds from one swing to the next.
    Amount damage_point{};  ///< The seconds from the start of a swing to its release.
    Amount dice{}, sides{}, damage_plus{};
    Amount full_area{}, half_area{}, quarter_area{}, half_factor{}, quarter_factor{};
    Amount target_count{}, damage_loss{};
    Amount missile_speed{};
    AttackType attack = AttackType::normal;
    Delivery delivery = Delivery::normal;
    Traits targets = 0, splash_targets = 0;

    /// The tables have columns for two weapons, and most units leave the second empty.
    [[nodiscard]] bool exists() const { return cooldown || dice || damage_plus; }
    [[nodiscard]] bool is_melee() const { return delivery == Delivery::normal; }
    [[nodiscard]] bool lands_at_once() const {
        return is_melee() || delivery == Delivery::instant || missile_speed <= zero;
    }
    /// Whether it lands where its target was, and does not follow it.
    [[nodiscard]] bool is_artillery() const {
        return delivery == Delivery::artillery || delivery == Delivery::aline;
    }
    [[nodiscard]] bool splashes() const { return is_artillery() || delivery == Delivery::msplash; }

    bool operator==(const WeaponType&) const = default;
};

/// The factor for each type of attack against each type of defense.
using DamageTable = std::array<std::array<Amount, defense_type_names.size()>, attack_type_names.size()>;

/// The gameplay constant that holds each row of the table.
inline constexpr auto damage_table_keys = std::to_array<std::string_view>(
    {"DamageBonusNormal", "DamageBonusPierce", "DamageBonusSiege", "DamageBonusMagic", "DamageBonusChaos",
     "DamageBonusSpells", "DamageBonusHero"});

/// The table of The Frozen Throne, for data that has none.
constexpr DamageTable usual_damage_table() {
    // clang-format off
    constexpr std::array<std::array<std::int64_t, defense_type_names.size()>, attack_type_names.size()> percent{{
        {100, 150, 100,  70, 100, 100,   5, 100},
        {200,  75, 100,  35, 100,  50,   5, 150},
        {100,  50, 100, 150, 100,  50,   5, 150},
        {125,  75, 200,  35, 100,  50,   5, 100},
        {100, 100, 100, 100, 100, 100, 100, 100},
        {100, 100, 100, 100, 100,  70,   5, 100},
        {100, 100, 100,  50, 100, 100,   5, 100},
    }};
    // clang-format on
    DamageTable table{};
    for (std::size_t attack = 0; attack < table.size(); ++attack) {
        for (std::size_t defense = 0; defense < table[attack].size(); ++defense)
            table[attack][defense] = Amount::millionths(percent[attack][defense] * 10'000);
    }
    return table;
}

}  // namespace aurasim
