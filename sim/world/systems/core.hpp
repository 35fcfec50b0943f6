#pragma once

#include <memory>

#include "sim/base/digest.hpp"
#include "sim/world/store/alliances.hpp"
#include "sim/world/store/blight.hpp"
#include "sim/world/store/coverage.hpp"
#include "sim/world/store/kit.hpp"
#include "sim/world/store/unit_store.hpp"

namespace aurasim {

/// The state of a World. The systems beside this file are functions over it.
struct Core {
    explicit Core(std::shared_ptr<const Ruleset> ruleset)
        : rules(std::move(ruleset)), alliances(rules->switches()) {}

    std::shared_ptr<const Ruleset> rules;

    // Positions and pools are worked out from how many ticks have moved and regenerated: `now` before that
    // step of the tick, one more after it.
    Tick now = 0;
    Tick moves = 0;
    Tick regenerations = 0;

    ClockSetting clock;
    bool day = true;
    Tick daylight_changed_at = 0;
    std::uint64_t recent_days = 0;  ///< A bit for each of the last 64 regenerations; the latest is lowest.

    Alliances alliances;
    BlightMap blight;
    Tick alliances_changed_at = 0;
    Tick blight_changed_at = 0;

    UnitStore units;
    KitCache kits;
    Walks walks;
    Coverage coverage{Coverage::Kind::all};
    Coverage live_coverage{Coverage::Kind::live};  ///< Of the live families alone, which walkers read.
    UnitId highest_unit = 0;
    EffectId last_effect = 0;

    std::vector<Slot> fresh;    ///< May hold stale entries; Body::fresh decides.
    std::vector<Slot> watched;  ///< Likewise Body::watched.
    std::vector<Event> events;
    Digest commands;  ///< Of this tick.

    // Scratch, kept so that commands allocate nothing.
    Loadout next_loadout;
    std::vector<HeldAura> next_held;

    [[nodiscard]] const Kit& kit(const Body& body) const { return kits[body.kit]; }
    [[nodiscard]] Point position(const Body& body) const {
        return body.walking() ? walks[body.walk].position(moves) : body.at;
    }
    [[nodiscard]] bool active(const Body& body) const { return now < body.presence[day]; }
    [[nodiscard]] bool invulnerable(const Body& body) const {
        return body.invulnerable || kit(body).passives.invulnerable;
    }
    [[nodiscard]] Rawcode family(GroupId group) const { return rules->group(group).family->code; }

    [[nodiscard]] UnitSummary summary(Slot slot) const {
        const Body& body = units.body(slot);
        const bool scenery = UnitStore::is_scenery(slot);
        return {body.id, kit(body).loadout.type, position(body), body.owner, scenery, !body.alive};
    }
    [[nodiscard]] UnitEffect told(UnitId unit, const ShownEffect& effect) const {
        return {effect.id, unit, family(effect.group), effect.art, effect.role()};
    }
    static UnitBuff told(UnitId unit, const Aura& lead) { return {unit, lead.family->code, lead.buff}; }

    /// Adds an event about a buff or an effect, built where it will lie.
    template <class Kind, class Subject>
    void tell(UnitId unit, const Subject& subject) {
        std::get<Kind>(events.emplace_back(std::in_place_type<Kind>)) = {told(unit, subject)};
    }
};

}  // namespace aurasim
