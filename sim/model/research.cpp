#include "sim/model/research.hpp"

#include <algorithm>
#include <optional>

namespace aurasim {
namespace {

using Does = UpgradeEffectKind::Does;

/// Calls `visit(upgrade, level)` for each researched upgrade that the type lists.
template <class Visit>
void for_each_upgrade(const Ruleset& rules, const UnitType& type, const Research& research, Visit visit) {
    for (const UpgradeLevel& researched : research) {
        if (lists_upgrade(type, researched.upgrade)) {
            visit(*rules.upgrade(researched.upgrade), researched.level);
        }
    }
}

/// Calls `visit(value)` for each of their effects that does this to the ability.
template <class Visit>
void for_each_value(const Ruleset& rules, const UnitType& type, const Research& research, Does does,
                    Rawcode ability, Visit visit) {
    for_each_upgrade(rules, type, research, [&](const Upgrade& upgrade, int level) {
        for (const UpgradeEffect& effect : upgrade.effects) {
            if (effect.ability == ability && find_upgrade_effect(effect.kind)->does == does) {
                visit(value_at(effect, level));
            }
        }
    });
}

}  // namespace

int level_of(std::span<const UpgradeLevel> research, Rawcode upgrade) {
    const auto found = std::ranges::lower_bound(research, upgrade, {}, &UpgradeLevel::upgrade);
    return found != research.end() && found->upgrade == upgrade ? found->level : 0;
}

void set_level(Research& research, Rawcode upgrade, int level) {
    auto place = std::ranges::lower_bound(research, upgrade, {}, &UpgradeLevel::upgrade);
    if (place != research.end() && place->upgrade == upgrade) place = research.erase(place);
    if (level != 0) research.insert(place, {upgrade, level});
}

bool lists_upgrade(const UnitType& type, Rawcode upgrade) {
    return std::ranges::binary_search(type.upgrades, upgrade);
}

bool matters_to(const Ruleset& rules, const UnitType& type, Rawcode upgrade) {
    return lists_upgrade(type, upgrade) || rules.is_required(upgrade);
}

void add_upgrade(UpgradeBonuses& bonuses, const Upgrade& upgrade, int level, const UnitType& type) {
    for (const UpgradeEffect& effect : upgrade.effects) {
        const UpgradeEffectKind& kind = *find_upgrade_effect(effect.kind);
        if (kind.bonus == nullptr) continue;
        const Amount value = kind.does == Does::add_level ? Amount::whole(level) : value_at(effect, level);
        if (kind.does == Does::set_value) bonuses.*kind.bonus = zero;
        bonuses.*kind.bonus += kind.times == nullptr ? value : value * type.*kind.times;
    }
}

UpgradeBonuses upgrade_bonuses(const Ruleset& rules, const UnitType& type, const Research& research) {
    UpgradeBonuses bonuses;
    for_each_upgrade(rules, type, research,
                     [&](const Upgrade& upgrade, int level) { add_upgrade(bonuses, upgrade, level, type); });
    return bonuses;
}

int researched_rank(const Ruleset& rules, const UnitType& type, const Research& research,
                    const Ability& ability, int rank) {
    std::int64_t raised = rank;
    for_each_value(rules, type, research, Does::add_ranks, ability.id,
                   [&](Amount value) { raised += value.floor(); });
    return static_cast<int>(std::clamp<std::int64_t>(raised, 1, ability.levels));
}

Amount aura_boost(const Ruleset& rules, const UnitType& type, const Research& research, Rawcode aura) {
    std::optional<Amount> greatest;
    for_each_value(rules, type, research, Does::boost_aura, aura,
                   [&](Amount value) { greatest = std::max(greatest.value_or(value), value); });
    return greatest.value_or(zero);
}

const UpgradeLevel* unmet_requirement(const Ability& ability, const Research& research) {
    for (const UpgradeLevel& required : ability.requirements) {
        if (level_of(research, required.upgrade) < required.level) return &required;
    }
    return nullptr;
}

}  // namespace aurasim
