#include "sim/world/picture.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "sim/base/overloaded.hpp"

namespace aurasim {

void Picture::undo(std::span<const Event> events) {
    if (events.empty()) return;
    std::unordered_set<UnitId> touched;
    for (const Event& happened : events) touched.insert(unit_of(happened));

    // Only the touched units are taken out and indexed: the picture may hold millions.
    std::map<UnitId, UnitSummary> their_units;
    std::set<UnitBuff> their_buffs;
    std::set<UnitEffect> their_effects;
    std::erase_if(units, [&](const UnitSummary& each) {
        return touched.contains(each.unit) && their_units.emplace(each.unit, each).second;
    });
    std::erase_if(buffs, [&](const UnitBuff& each) {
        return touched.contains(each.unit) && their_buffs.insert(each).second;
    });
    std::erase_if(effects, [&](const UnitEffect& each) {
        return touched.contains(each.unit) && their_effects.insert(each).second;
    });

    const Overloaded take_back{
        [&](const event::UnitSpawn& spawn) { their_units.erase(spawn.unit); },
        [&](const event::UnitRemove& removed) { their_units[removed.unit] = removed; },
        [&](const event::UnitDeath& death) { their_units[death.unit].dead = false; },
        [&](const event::UnitRevive& revival) { their_units[revival.unit].dead = true; },
        [&](const event::OwnerChange& change) {
            their_units[change.unit].owner = change.previous;
            if (change.type) their_units[change.unit].type = change.previous_type;
        },
        [](const event::Combat& /*changes_no_picture*/) {},
        [&](const event::BuffAdd& buff) { their_buffs.erase(buff); },
        [&](const event::BuffRemove& buff) { their_buffs.insert(buff); },
        [&](const event::EffectSpawn& effect) { their_effects.erase(effect); },
        [&](const event::EffectDestroy& effect) { their_effects.insert(effect); },
    };
    std::for_each(events.rbegin(), events.rend(),
                  [&](const Event& happened) { std::visit(take_back, happened); });

    for (const auto& [id, unit] : their_units) units.push_back(unit);
    buffs.insert(buffs.end(), their_buffs.begin(), their_buffs.end());
    effects.insert(effects.end(), their_effects.begin(), their_effects.end());
}

}  // namespace aurasim
