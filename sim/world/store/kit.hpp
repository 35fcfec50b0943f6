#pragma once

#include <map>

#include "sim/rules/passives.hpp"
#include "sim/rules/ruleset.hpp"
#include "sim/world/loadout.hpp"
#include "sim/world/store/factor.hpp"
#include "sim/world/store/unit.hpp"

namespace aurasim {

/// What a percentage of each Basis is a share of.
using Bases = std::array<Factor, static_cast<std::size_t>(Basis::count)>;

/// All that follows from a Loadout. An army has few different ones, so units share them and they stay in
/// the cache.
struct Kit {
    Nature nature = 0;  ///< But for invulnerability by command.
    RegenType regen_type = RegenType::none;

    /// Its amounts are the same by day and by night, and its own auras admit it just as they would another
    /// unit of its player. A Survey needs both.
    bool is_plain = true;
    bool fades = false;     ///< It may turn invisible by itself, or is so always.
    bool provides = false;  ///< It has auras.
    bool varies_by_daylight = false;
    std::uint64_t hash = 0;  ///< Of the loadout.
    Amount max_life, max_mana;
    Factor speed;
    Amount min_speed, max_speed;
    Amount natural_life_regen;  ///< regenHP and Strength.
    ByDaylight<Amount> own_mana_regen;
    ByDaylight<Amount> boosted_mana_regen;
    ByDaylight<Bases> bases;
    std::vector<AuraId> auras;    ///< Ascending, without repeats.
    std::vector<AuraId> sources;  ///< For each group with a source slot, the aura that fills it.
    Amount armor, attack_speed_bonus;
    Amount strength, intelligence;
    Passives passives;
    const UnitType* type = nullptr;  ///< Null for scenery.
    Loadout loadout;
};

/// The traits that no command changes.
Traits traits_of_type(const UnitType& type);

/// The loadout must name only what the rules have.
Kit derive_kit(const Ruleset& rules, const Loadout& loadout);

/// Sets `loadout` to what a unit of this type has when it spawns.
void native_loadout(const UnitType& type, int level, Loadout& loadout);

/// The kits in use, each once.
class KitCache {
public:
    /// Counts one more user of that kit. References to kits do not outlive it.
    KitId acquire(const Ruleset& rules, const Loadout& loadout);
    void release(KitId id) { --users_[id]; }

    const Kit& operator[](KitId id) const { return kits_[id]; }

private:
    void forget_unused();

    std::vector<Kit> kits_;
    std::vector<std::uint32_t> users_;
    std::vector<KitId> free_;
    std::map<Loadout, KitId> ids_;
    std::size_t sweep_at_ = 0;
};

}  // namespace aurasim
