#pragma once

#include <vector>

#include "sim/model/values.hpp"

/// Which abilities a unit owns.
namespace aurasim {

/// Sets `loadout` to what a unit of this type has when it spawns. It reuses the lists' memory.
void set_native_loadout(const UnitType& type, int level, Loadout& loadout);

/// The rank of a native, added or learned ability; 0 if the unit has none such.
int rank_owned(const Loadout& loadout, Rawcode ability);

/// Gives the unit an ability at this rank, in place of any other. Rank 0 takes it away.
void set_rank(Loadout& loadout, Rawcode ability, int rank);

void add_item(Loadout& loadout, Rawcode item);

/// The unit must carry it.
void remove_item(Loadout& loadout, Rawcode item);

/// Every copy of an ability that the unit owns: its own, then those of its items.
std::vector<OwnedAbility> all_abilities(const Ruleset& rules, const Loadout& loadout);

}  // namespace aurasim
