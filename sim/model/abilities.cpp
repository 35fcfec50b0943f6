#include "sim/model/abilities.hpp"

#include <algorithm>

namespace aurasim {

void set_native_loadout(const UnitType& type, int level, Loadout& loadout) {
    loadout.type = type.id;
    loadout.scenery = false;
    loadout.level = level;
    loadout.items.clear();
    loadout.abilities.clear();
    for (const Rawcode ability : type.abilities) set_rank(loadout, ability, 1);
}

int rank_owned(const Loadout& loadout, Rawcode ability) {
    const auto found = std::ranges::find(loadout.abilities, ability, &OwnedAbility::ability);
    return found == loadout.abilities.end() ? 0 : found->rank;
}

void set_rank(Loadout& loadout, Rawcode ability, int rank) {
    auto place = std::ranges::lower_bound(loadout.abilities, ability, {}, &OwnedAbility::ability);
    if (place != loadout.abilities.end() && place->ability == ability) place = loadout.abilities.erase(place);
    if (rank != 0) loadout.abilities.insert(place, {ability, rank});
}

void add_item(Loadout& loadout, Rawcode item) {
    loadout.items.insert(std::ranges::upper_bound(loadout.items, item), item);
}

void remove_item(Loadout& loadout, Rawcode item) {
    loadout.items.erase(std::ranges::find(loadout.items, item));
}

std::vector<OwnedAbility> all_abilities(const Ruleset& rules, const Loadout& loadout) {
    std::vector<OwnedAbility> all = loadout.abilities;
    for (const Rawcode item : loadout.items) {
        for (const Rawcode ability : rules.item(item)->abilities) all.push_back({ability, 1});
    }
    return all;
}

}  // namespace aurasim
