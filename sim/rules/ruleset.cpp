#include "sim/rules/ruleset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "sim/base/digest.hpp"
#include "sim/base/error.hpp"
#include "sim/rules/check_definitions.hpp"
#include "sim/rules/upgrade_effects.hpp"

namespace aurasim {
namespace {

/// For each aura ability, the boosts that research can give its DataA.
std::map<Rawcode, std::set<Amount>> possible_boosts(const Definitions& definitions) {
    std::map<Rawcode, std::set<Amount>> boosts;
    std::size_t count = 0;
    for (const Upgrade& upgrade : definitions.upgrades) {
        for (const UpgradeEffect& effect : upgrade.effects) {
            const Ability* ability = find_by_id(definitions.abilities, effect.ability);
            if (!boosts_an_aura(effect) || ability == nullptr || find_family(ability->code) == nullptr)
                continue;
            // Past the limit, compile_auras() refuses the rules.
            for (int level = 1; level <= upgrade.max_level && count <= limits::ranks_in_all; ++level) {
                count += boosts[effect.ability].insert(value_at(effect, level)).second ? 1U : 0U;
            }
        }
    }
    return boosts;
}

bool is_live(const Family& family, const Switches& switches) {
    return family.live && !switches.auras_linger();
}

unsigned changes_by(const Family& family, const Switches& switches) {
    unsigned changes = family.art != FamilyArt::none || switches.all_aura_art ? Changes::art : 0;
    for (const Stat stat : family.stats) {
        if (is_rate(stat)) changes |= Changes::rates;
        if (stat == Stat::move_speed && !is_live(family, switches)) changes |= Changes::speed;
    }
    return changes;
}

auto order_of(const Aura& aura) {
    return std::tuple(aura.group, aura.ability, -aura.rank, aura.boost);
}

auto key_of(const Group& group) {
    return std::pair(group.family->code, group.buff);
}

}  // namespace

Ruleset::Ruleset(Definitions definitions) : definitions_(std::move(definitions)) {
    check_definitions(definitions_);
    number_groups();
    compile_auras();
    for (const UnitType& type : definitions_.units) {
        widest_edge_ = std::max(widest_edge_, edge_of(type));
        widest_collision_ = std::max(widest_collision_, collision_of(type));
    }
    for (const Buff& each : definitions_.buffs) buff_arts_.push_back(intern(each.art));
    std::set<Rawcode> required;
    for (const Ability& each : definitions_.abilities) {
        for (const UpgradeLevel& requirement : each.requirements) required.insert(requirement.upgrade);
    }
    required_upgrades_.assign(required.begin(), required.end());

    std::set<Rawcode> held;
    for (const Item& each : definitions_.items) held.insert(each.abilities.begin(), each.abilities.end());
    for (const Ability& each : definitions_.abilities) {
        for (const Rank& rank : each.ranks) held.insert(rank.holds.begin(), rank.holds.end());
    }
    item_abilities_.assign(held.begin(), held.end());
}

void Ruleset::number_groups() {
    std::set<std::pair<Rawcode, Rawcode>> keys;
    for (const Ability& ability : definitions_.abilities) {
        if (find_family(ability.code) == nullptr) continue;
        for (const Rank& rank : ability.ranks) {
            keys.emplace(ability.code, switches().stacking == Stacking::buff ? rank.buff : Rawcode());
        }
    }
    for (const auto& [code, buff] : keys) groups_.push_back({find_family(code), buff});
}

void Ruleset::compile_auras() {
    std::map<Rawcode, std::set<Amount>> all_boosts = possible_boosts(definitions_);
    for (const Ability& ability : definitions_.abilities) {
        if (find_family(ability.code) == nullptr) continue;
        std::set<Amount>& boosts = all_boosts[ability.id];
        boosts.insert(zero);
        if (auras_.size() + ability.ranks.size() * boosts.size() > limits::ranks_in_all) {
            throw InputError(
                fmt::format("with {} ranks of {} at each level of the upgrades that change it, auras have "
                            "more than {} ranks in "
                            "all, the limit",
                            ability.ranks.size(), ability.id.text(), limits::ranks_in_all));
        }
        auras_by_rank_[ability.id].resize(ability.ranks.size());
        for (int rank = 1; rank <= std::ssize(ability.ranks); ++rank) {
            for (const Amount boost : boosts) auras_.push_back(compile_aura(ability, rank, boost));
        }
    }
    std::ranges::sort(auras_, {}, order_of);
    for (AuraId id = 0; id < auras_.size(); ++id) {
        const Aura& aura = auras_[id];
        if (!aura.boost) auras_by_rank_[aura.ability][static_cast<std::size_t>(aura.rank - 1)] = id;
    }
}

Aura Ruleset::compile_aura(const Ability& ability, int rank, Amount boost) {
    const Family& family = *find_family(ability.code);
    const Rank& authored = ability.ranks[static_cast<std::size_t>(rank - 1)];
    Aura aura;
    aura.gift = family.gift(authored);
    if (Term& share = aura.gift.terms[0]; family.code == "AHab"_id && share.basis == Basis::max_mana &&
                                          !corrections().brilliance_shares_max_mana)
        share.basis = Basis::own_mana_regen;
    aura.gift.terms.at(aura.gift.lead_term).value += aura.boost = boost;
    aura.filter = TargetFilter(authored.mask, aura.gift.refused);
    aura.area_squared = radius_squared(authored.area);
    aura.reach = floor_sqrt(std::max<std::int64_t>(aura.area_squared, 0));
    aura.group = *find_group(family.code, switches().stacking == Stacking::buff ? authored.buff : Rawcode());
    aura.family = &family;
    aura.changes = changes_by(family, switches());
    aura.live = is_live(family, switches());
    aura.ability = ability.id;
    aura.rank = rank;
    aura.buff = authored.buff;
    aura.area = authored.area;
    aura.mask = authored.mask;

    const FamilyArt shown =
        family.art == FamilyArt::none && switches().all_aura_art ? FamilyArt::pair : family.art;
    if (shown == FamilyArt::none) return aura;
    if (!aura.buff) {
        aura.recipient_art = intern(ability.art);
    } else if (const Buff* given = buff(aura.buff)) {
        aura.recipient_art = intern(given->art);
    }
    aura.has_source_slot = shown == FamilyArt::pair;
    if (aura.has_source_slot) aura.source_art = intern(ability.art);
    return aura;
}

ArtId Ruleset::intern(const Art& art) {
    if (art.model.empty()) return no_art;
    if (const auto known = find_art(art)) return *known;
    const auto id = static_cast<ArtId>(arts_.size());
    const auto alike = art_ids_.lower_bound({art.model, "", ""});
    models_.push_back(alike != art_ids_.end() && alike->first.model == art.model ? models_[alike->second]
                                                                                 : id);
    art_hashes_.push_back(hash_bytes(art.sound, hash_bytes(art.attach, hash_bytes(art.model))));
    arts_.push_back(art);
    art_ids_.emplace(art, id);
    return id;
}

bool Ruleset::is_required(Rawcode upgrade) const {
    return std::ranges::binary_search(required_upgrades_, upgrade);
}

bool Ruleset::is_scenery(Rawcode id) const {
    return std::ranges::binary_search(definitions_.scenery, id);
}

bool Ruleset::is_tree(Rawcode id) const {
    return std::ranges::binary_search(definitions_.trees, id);
}

bool Ruleset::may_be_on_an_item(Rawcode ability) const {
    return std::ranges::binary_search(item_abilities_, ability);
}

std::optional<AuraId> Ruleset::find_aura(Rawcode ability, int rank) const {
    const auto found = auras_by_rank_.find(ability);
    if (found == auras_by_rank_.end() || rank < 1 || rank > std::ssize(found->second)) return std::nullopt;
    return found->second[static_cast<std::size_t>(rank - 1)];
}

AuraId Ruleset::boosted(AuraId aura, Amount boost) const {
    Aura wanted = auras_[aura];
    wanted.boost = boost;
    return static_cast<AuraId>(std::ranges::lower_bound(auras_, order_of(wanted), {}, order_of) -
                               auras_.begin());
}

std::optional<GroupId> Ruleset::find_group(Rawcode family, Rawcode buff) const {
    const auto found = std::ranges::lower_bound(groups_, std::pair(family, buff), {}, key_of);
    if (found == groups_.end() || key_of(*found) != std::pair(family, buff)) return std::nullopt;
    return static_cast<GroupId>(found - groups_.begin());
}

std::optional<ArtId> Ruleset::find_art(const Art& art) const {
    const auto found = art_ids_.find(art);
    return found == art_ids_.end() ? std::nullopt : std::optional(found->second);
}

ArtId Ruleset::art_of_buff(Rawcode id) const {
    const Buff* row = buff(id);
    return row == nullptr ? no_art : buff_arts_[static_cast<std::size_t>(row - definitions_.buffs.data())];
}

std::string name_and_id(std::string_view name, Rawcode id) {
    return name.empty() ? id.text() : fmt::format("{} ({})", name, id.text());
}

}  // namespace aurasim
