#include "sim/world/store/kit.hpp"

#include <algorithm>

#include "sim/base/digest.hpp"
#include "sim/world/store/strength.hpp"

namespace aurasim {
namespace {

void add_ability(const Ruleset& rules, OwnedAbility owned, Kit& kit) {
    if (const auto aura = rules.find_aura(owned.ability, owned.rank)) kit.auras.push_back(*aura);
    const Ability* ability = rules.ability(owned.ability);
    const Passive* passive = find_passive(ability->code);
    if (passive != nullptr && !ability->ranks.empty()) {
        passive->add(kit.passives, ability->ranks[static_cast<std::size_t>(owned.rank - 1)]);
    }
}

void choose_sources(const Ruleset& rules, Kit& kit) {
    for (const AuraId id : kit.auras) {
        const Aura& aura = rules.aura(id);
        if (!aura.has_source_slot) continue;
        if (kit.sources.empty() || rules.aura(kit.sources.back()).group != aura.group) {
            kit.sources.push_back(id);
        } else if (strength_of(aura.authored_a()) >
                   strength_of(rules.aura(kit.sources.back()).authored_a())) {
            kit.sources.back() = id;
        }
    }
}

void derive_stats(const Constants& constants, Kit& kit) {
    const UnitType& type = *kit.type;
    const Passives& bonus = kit.passives;
    const auto attribute = [&](Amount base, Amount per_level, Amount extra) {
        return type.is_hero()
                   ? base + Amount::whole((Amount::whole(kit.loadout.level - 1) * per_level).floor()) + extra
                   : zero;
    };
    kit.strength = attribute(type.strength, type.strength_plus, bonus.strength);
    kit.intelligence = attribute(type.intelligence, type.intelligence_plus, bonus.intelligence);
    const Amount agility = attribute(type.agility, type.agility_plus, bonus.agility);

    kit.max_life = std::max(one, type.life + kit.strength * constants.str_hit_point_bonus + bonus.max_life);
    kit.max_mana = std::max(zero, type.mana + kit.intelligence * constants.int_mana_bonus + bonus.max_mana);
    kit.armor = type.armor + bonus.armor;
    if (type.is_hero()) kit.armor += constants.agi_defense_base + agility * constants.agi_defense_bonus;
    kit.attack_speed_bonus = agility * constants.agi_attack_speed_bonus;
    kit.speed = type.speed;
    kit.max_speed = type.max_speed ? type.max_speed : constants.max_unit_speed;
    kit.min_speed = std::min(type.speed, type.min_speed ? type.min_speed : constants.min_unit_speed);

    kit.regen_type = type.regen_type;
    kit.natural_life_regen = type.life_regen + kit.strength * constants.str_regen_bonus;
    const Amount own = type.mana_regen + kit.intelligence * constants.int_regen_bonus;
    kit.own_mana_regen = {own, bonus.mana_only_at_night ? zero : own};
    const Amount boost = one + bonus.mana_regen_fraction;
    kit.boosted_mana_regen = {kit.own_mana_regen.night * boost, kit.own_mana_regen.day * boost};
    kit.bases = {{one, kit.max_life, kit.max_mana, type.armor, kit.own_mana_regen.night},
                 {one, kit.max_life, kit.max_mana, type.armor, kit.own_mana_regen.day}};
}

std::uint64_t hash_of(const Loadout& loadout) {
    Digest digest;
    digest.add(loadout.type, loadout.scenery, loadout.level, loadout.abilities.size(), loadout.items.size());
    for (const OwnedAbility& owned : loadout.abilities) digest.add(owned.ability, owned.rank);
    for (const Rawcode item : loadout.items) digest.add(item);
    return digest.value();
}

}  // namespace

Traits traits_of_type(const UnitType& type) {
    const auto unless = [&](Traits has, Traits opposite) {
        return (type.traits & has) != 0 ? has : opposite;
    };
    constexpr std::array by_weapon{trait::weaponless, trait::melee, trait::ranged};
    return (type.traits & trait::kinds) | trait::any_kind | trait::alive |
           by_weapon.at(static_cast<std::size_t>(type.weapon)) | unless(trait::mechanical, trait::organic) |
           unless(trait::ancient, trait::nonancient) | unless(trait::sapper, trait::nonsapper) |
           unless(trait::undead, trait::not_undead) | (type.is_hero() ? trait::hero : trait::nonhero);
}

Kit derive_kit(const Ruleset& rules, const Loadout& loadout) {
    Kit kit;
    kit.loadout = loadout;
    kit.hash = hash_of(loadout);
    if (loadout.scenery) return kit;

    kit.type = rules.unit(loadout.type);
    for (const OwnedAbility& owned : loadout.abilities) add_ability(rules, owned, kit);
    for (const Rawcode item : loadout.items) {
        for (const Rawcode ability : rules.item(item)->abilities) add_ability(rules, {ability, 1}, kit);
    }
    std::ranges::sort(kit.auras);
    kit.auras.erase(std::unique(kit.auras.begin(), kit.auras.end()), kit.auras.end());
    choose_sources(rules, kit);
    derive_stats(rules.constants(), kit);
    const Passives& passives = kit.passives;
    kit.nature = static_cast<Nature>(traits_of_type(*kit.type) | (kit.max_mana ? 0 : trait::no_mana) |
                                     (passives.invulnerable ? trait::invulnerable : trait::vulnerable));
    kit.is_plain = !kit.bases.varies() && std::ranges::none_of(kit.auras, [&](AuraId id) {
        const TargetFilter& filter = rules.aura(id).filter;
        return filter.admits_relation(trait::self | trait::the_provider) !=
               filter.admits_relation(trait::own | trait::not_self);
    });
    kit.provides = !kit.auras.empty();
    kit.varies_by_daylight =
        kit.own_mana_regen.varies() || passives.meld_delay_at_night != passives.meld_delay_by_day;
    kit.fades = passives.ghost || std::min({passives.fade_delay, passives.meld_delay_at_night,
                                            passives.meld_delay_by_day}) != never;
    return kit;
}

void native_loadout(const UnitType& type, int level, Loadout& loadout) {
    loadout.type = type.id;
    loadout.scenery = false;
    loadout.level = level;
    loadout.items.clear();
    loadout.abilities.clear();
    for (const Rawcode ability : type.abilities) loadout.abilities.push_back({ability, 1});
    std::ranges::sort(loadout.abilities);
    loadout.abilities.erase(std::unique(loadout.abilities.begin(), loadout.abilities.end()),
                            loadout.abilities.end());
}

KitId KitCache::acquire(const Ruleset& rules, const Loadout& loadout) {
    if (const auto known = ids_.find(loadout); known != ids_.end()) {
        ++users_[known->second];
        return known->second;
    }
    if (ids_.size() >= sweep_at_) forget_unused();
    if (free_.empty()) {
        free_.push_back(static_cast<KitId>(kits_.size()));
        kits_.emplace_back();
        users_.push_back(0);
    }
    const KitId id = free_.back();
    free_.pop_back();
    kits_[id] = derive_kit(rules, loadout);
    users_[id] = 1;
    ids_.emplace(loadout, id);
    return id;
}

void KitCache::forget_unused() {
    // Unused kits linger until they are many, since the next spawn often wants one of them again.
    constexpr std::size_t spare_kits = 4096;
    std::erase_if(ids_, [&](const auto& entry) {
        if (users_[entry.second] == 0) free_.push_back(entry.second);
        return users_[entry.second] == 0;
    });
    sweep_at_ = 2 * ids_.size() + spare_kits;
}

}  // namespace aurasim
