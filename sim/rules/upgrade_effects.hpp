#pragma once

#include <span>
#include <string_view>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// What research adds to a unit's own numbers.
struct UpgradeBonuses {
    Amount max_life, max_mana, life_regen, mana_regen, armor, attack_speed, speed;
    Amount dice, damage_plus, range, target_count;  ///< For each of its weapons.
    Amount weapons_on;                              ///< If not 0, it stands in for `weapsOn`.
    Amount barricade_thorns, barricade_fraction;    ///< They count only with Spiked Barricades.
};

/// One kind of upgrade effect. To add one, add a row in upgrade_effects.cpp.
struct UpgradeEffectKind {
    enum class Does : std::uint8_t {
        add_value,   ///< Adds the effect's value to `bonus`.
        set_value,   ///< Sets `bonus` to it.
        add_level,   ///< Adds the upgrade's level to `bonus`.
        add_ranks,   ///< Raises the rank of the ability that the effect names.
        boost_aura,  ///< Adds the value to DataA of the aura that the effect names.
    };

    Rawcode code;
    std::string_view name;
    Does does = Does::add_value;
    Amount UpgradeBonuses::*bonus = nullptr;
    Amount UnitType::*times = nullptr;  ///< If set, what is added is first multiplied by this.
};

std::span<const UpgradeEffectKind> upgrade_effect_kinds();

/// Null for an effect that changes nothing here.
const UpgradeEffectKind* find_upgrade_effect(Rawcode code);

inline bool boosts_an_aura(const UpgradeEffect& effect) {
    return find_upgrade_effect(effect.kind)->does == UpgradeEffectKind::Does::boost_aura;
}

/// Each level of an upgrade that boosts an aura needs its own copy of that aura, so those may have fewer.
inline int most_levels(const Upgrade& upgrade) {
    return std::ranges::any_of(upgrade.effects, boosts_an_aura) ? limits::aura_upgrade_levels
                                                                : limits::upgrade_levels;
}

/// An effect's value V at a level of 1 or more.
inline Amount value_at(const UpgradeEffect& effect, int level) {
    return effect.base + Amount::whole(level - 1) * effect.per_level;
}

}  // namespace aurasim
