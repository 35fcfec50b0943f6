#include "sim/rules/ruleset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

#include "sim/base/digest.hpp"
#include "sim/base/error.hpp"

namespace aurasim {
namespace {

template <class Row>
const Row* find_by_id(const std::vector<Row>& rows, Rawcode id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
    return found != rows.end() && found->id == id ? &*found : nullptr;
}

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw InputError(fmt::format("the rules are not usable: {}", otherwise));
}

template <class Rows, class Projection>
void require_ascending(const Rows& rows, Projection id_of) {
    require(std::ranges::adjacent_find(rows, std::greater_equal{}, id_of) == rows.end(),
            "ids are repeated or out of order");
}

void check(const Definitions& definitions) {
    require(definitions.switches.players == 12 || definitions.switches.players == 24,
            "players must be 12 or 24");
    const Amount shortest = Amount::millionths(1);
    require(definitions.constants.day_length >= shortest && definitions.constants.day_hours >= shortest,
            "DayLength and DayHours must be above 0");
    require_ascending(definitions.units, &UnitType::id);
    require_ascending(definitions.abilities, &Ability::id);
    require_ascending(definitions.buffs, &Buff::id);
    require_ascending(definitions.items, &Item::id);
    require_ascending(definitions.scenery, std::identity{});
    const auto all_known = [&](const std::vector<Rawcode>& ids) {
        return ids.size() <= limits::list_items && std::ranges::all_of(ids, [&](Rawcode id) {
                   return find_by_id(definitions.abilities, id) != nullptr;
               });
    };
    for (const UnitType& type : definitions.units) {
        require(all_known(type.abilities) && all_known(type.hero_abilities),
                "a unit lists an unknown ability");
    }
    for (const Item& item : definitions.items) {
        require(all_known(item.abilities), "an item lists an unknown ability");
    }
    std::size_t ranks = 0;
    for (const Ability& ability : definitions.abilities) {
        ranks += ability.ranks.size();
        require(ability.levels >= 1 && ability.levels <= limits::ranks && ranks <= limits::ranks_in_all,
                "an ability has too few or too many ranks");
        require(ability.ranks.empty() || std::ssize(ability.ranks) == ability.levels,
                "an ability lacks some of its ranks");
    }
}

unsigned changes_by(const Family& family, const Switches& switches) {
    unsigned changes = family.art != FamilyArt::none || switches.all_aura_art ? Changes::art : 0;
    for (const Stat stat : family.stats) {
        if (stat == Stat::life_regen || stat == Stat::natural_life_regen || stat == Stat::mana_regen) {
            changes |= Changes::rates;
        }
        if (stat == Stat::move_speed && !family.live) changes |= Changes::speed;
    }
    return changes;
}

auto key_of(const Group& group) {
    return std::pair(group.family->code, group.buff);
}

}  // namespace

Ruleset::Ruleset(Definitions definitions) : definitions_(std::move(definitions)) {
    check(definitions_);
    number_groups();
    compile_auras();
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
    for (const Ability& ability : definitions_.abilities) {
        if (find_family(ability.code) == nullptr) continue;
        auras_by_rank_[ability.id].resize(ability.ranks.size());
        for (int rank = 1; rank <= std::ssize(ability.ranks); ++rank) {
            auras_.push_back(compile_aura(ability, rank));
        }
    }
    std::ranges::sort(auras_, {},
                      [](const Aura& aura) { return std::tuple(aura.group, aura.ability, -aura.rank); });
    for (AuraId id = 0; id < auras_.size(); ++id) {
        auras_by_rank_[auras_[id].ability][static_cast<std::size_t>(auras_[id].rank - 1)] = id;
    }
}

Aura Ruleset::compile_aura(const Ability& ability, int rank) {
    const Family& family = *find_family(ability.code);
    const Rank& authored = ability.ranks[static_cast<std::size_t>(rank - 1)];
    Aura aura;
    aura.gift = family.gift(authored);
    aura.filter = TargetFilter(authored.mask, aura.gift.refused);
    aura.area_squared = radius_squared(authored.area);
    aura.reach = floor_sqrt(std::max<std::int64_t>(aura.area_squared, 0));
    aura.group = *find_group(family.code, switches().stacking == Stacking::buff ? authored.buff : Rawcode());
    aura.family = &family;
    aura.changes = changes_by(family, switches());
    aura.live = family.live;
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

const UnitType* Ruleset::unit(Rawcode id) const {
    return find_by_id(definitions_.units, id);
}

const Ability* Ruleset::ability(Rawcode id) const {
    return find_by_id(definitions_.abilities, id);
}

const Buff* Ruleset::buff(Rawcode id) const {
    return find_by_id(definitions_.buffs, id);
}

const Item* Ruleset::item(Rawcode id) const {
    return find_by_id(definitions_.items, id);
}

bool Ruleset::is_scenery(Rawcode id) const {
    return std::ranges::binary_search(definitions_.scenery, id);
}

std::optional<AuraId> Ruleset::find_aura(Rawcode ability, int rank) const {
    const auto found = auras_by_rank_.find(ability);
    if (found == auras_by_rank_.end() || rank < 1 || rank > std::ssize(found->second)) return std::nullopt;
    return found->second[static_cast<std::size_t>(rank - 1)];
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

std::string name_and_id(std::string_view name, Rawcode id) {
    return name.empty() ? id.text() : fmt::format("{} ({})", name, id.text());
}

}  // namespace aurasim
