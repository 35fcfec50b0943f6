#include "sim/analysis/aura_list.hpp"

#include "sim/data/game_data.hpp"

namespace aurasim {
namespace {

bool is_used_by_map(const Game& game, const Carriers& carriers, const Carrier& carrier) {
    const ObjectKind kind = carrier.is_item ? ObjectKind::item : ObjectKind::unit;
    const GameData& data = *game.data;
    // A protector removes the placements, and leaves the script to create the units.
    const bool is_placed =
        carrier.placed != 0 || (game.map.value().units == 0 && carriers.is_in_script(carrier.type));
    return is_placed || data.base_of(kind, carrier.type) != carrier.type ||
           data.cell(kind, carrier.type, carrier.via == Carrier::Via::skill ? "heroAbilList" : "abilList")
               .from_map;
}

bool is_part_of_map(const Game& game, const Carriers& carriers, const ListedAura& aura) {
    const Carriage& carriage = aura.carriage;
    return aura.is_changed || carriage.in_script.value_or(false) ||
           std::ranges::any_of(
               carriage.books,
               [&](Rawcode book) { return game.data->is_from_map(ObjectKind::ability, book); }) ||
           std::ranges::any_of(carriage.carriers,
                               [&](const Carrier& each) { return is_used_by_map(game, carriers, each); });
}

/// Life regeneration adds up whether or not it is natural.
Stat visible_stat(Stat stat) {
    return stat == Stat::natural_life_regen ? Stat::life_regen : stat;
}

}  // namespace

std::vector<ListedAura> list_auras(const Game& game, const Carriers& carriers, bool all) {
    const Ruleset& rules = *game.rules;
    std::vector<ListedAura> list;
    for (const Ability& ability : rules.definitions().abilities) {
        ListedAura aura{&ability, find_family(ability.code), {}, {}};
        if (aura.family == nullptr) continue;
        for (int rank = 1; rank <= ability.levels; ++rank)
            aura.ranks.push_back(&rules.aura(rules.find_aura(ability.id, rank).value()));
        aura.carriage = carriers.of(ability.id);
        aura.is_changed =
            game.data->is_from_map(ObjectKind::ability, ability.id) || game.data->is_overridden(ability.id);
        if (all || !game.map || is_part_of_map(game, carriers, aura)) list.push_back(std::move(aura));
    }
    std::ranges::stable_sort(list, {}, &ListedAura::family);
    return list;
}

std::vector<const Aura*> ranks_in_use(const Game& game, const Carriers& carriers) {
    std::vector<const Aura*> in_use;
    for (const ListedAura& aura : list_auras(game, carriers, false)) {
        if (aura.carriage.may_be_used()) in_use.insert(in_use.end(), aura.ranks.begin(), aura.ranks.end());
    }
    return in_use;
}

std::vector<const Family*> families_that_add_to(const Family& family) {
    const auto is_same = [](Stat left, Stat right) {
        return left != Stat::none && visible_stat(left) == visible_stat(right);
    };
    std::vector<const Family*> found;
    for (const Family& other : families()) {
        if (&other != &family &&
            std::ranges::find_first_of(other.stats, family.stats, is_same) != other.stats.end())
            found.push_back(&other);
    }
    return found;
}

}  // namespace aurasim
