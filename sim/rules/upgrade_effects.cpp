#include "sim/rules/upgrade_effects.hpp"

#include <algorithm>

namespace aurasim {
namespace {

using Does = UpgradeEffectKind::Does;

constexpr auto upgrade_effect_rows = std::to_array<UpgradeEffectKind>({
    {"rhpx"_id, "max life", Does::add_value, &UpgradeBonuses::max_life},
    {"rhpo"_id, "max life, as a share of HP", Does::add_value, &UpgradeBonuses::max_life, &UnitType::life},
    {"rmnx"_id, "max mana", Does::add_value, &UpgradeBonuses::max_mana},
    {"rman"_id, "max mana, as a share of manaN", Does::add_value, &UpgradeBonuses::max_mana, &UnitType::mana},
    {"rhpr"_id, "life regeneration, as a share of regenHP", Does::add_value, &UpgradeBonuses::life_regen,
     &UnitType::life_regen},
    {"rmnr"_id, "mana regeneration", Does::add_value, &UpgradeBonuses::mana_regen},
    {"rarm"_id, "armor, the unit's defUp for each level", Does::add_level, &UpgradeBonuses::armor,
     &UnitType::armor_per_upgrade},
    {"rats"_id, "attack speed, as a fraction", Does::add_value, &UpgradeBonuses::attack_speed},
    {"rmvx"_id, "move speed", Does::add_value, &UpgradeBonuses::speed},
    {"rmov"_id, "move speed, as a share of spd", Does::add_value, &UpgradeBonuses::speed, &UnitType::speed},
    {"rlev"_id, "more ranks of an ability", Does::add_ranks},
    {"raud"_id, "more DataA for an aura", Does::boost_aura},
    {"ratd"_id, "more dice", Does::add_value, &UpgradeBonuses::dice},
    {"ratx"_id, "weapon damage", Does::add_value, &UpgradeBonuses::damage_plus},
    {"ratr"_id, "weapon range", Does::add_value, &UpgradeBonuses::range},
    {"ratc"_id, "more targets for a bouncing weapon", Does::add_value, &UpgradeBonuses::target_count},
    {"renw"_id, "the weapons that are enabled, as in weapsOn", Does::set_value, &UpgradeBonuses::weapons_on},
    {"rspi"_id, "flat thorns, with Spiked Barricades", Does::add_value, &UpgradeBonuses::barricade_thorns},
    {"rspp"_id, "thorns as a fraction, with Spiked Barricades", Does::add_value,
     &UpgradeBonuses::barricade_fraction},
});

}  // namespace

std::span<const UpgradeEffectKind> upgrade_effect_kinds() {
    return upgrade_effect_rows;
}

const UpgradeEffectKind* find_upgrade_effect(Rawcode code) {
    const auto* found = std::ranges::find(upgrade_effect_rows, code, &UpgradeEffectKind::code);
    return found == upgrade_effect_rows.end() ? nullptr : found;
}

}  // namespace aurasim
