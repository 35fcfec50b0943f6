#pragma once

#include <memory>

#include "sim/base/digest.hpp"
#include "sim/model/reach.hpp"
#include "sim/world/events.hpp"
#include "sim/world/grid/aura_grid.hpp"
#include "sim/world/grid/unit_grid.hpp"
#include "sim/world/state/work.hpp"
#include "sim/world/units/blight_map.hpp"
#include "sim/world/units/extras_store.hpp"
#include "sim/world/units/stats_cache.hpp"
#include "sim/world/units/unit_store.hpp"

namespace aurasim {

/// A unit that a search has found, with its place now.
struct NearbyUnit {
    UnitId id = 0;
    Slot slot;
    Point at;
    std::int32_t edge = 0;  ///< See Ruleset::edge_of().
};

/// A unit that a spell or a pulse can act on.
struct Target {
    Amount need;  ///< Above 0. It is 1 unless the selector asks who is neediest.
    NearbyUnit unit;
};

/// Who or what changes a unit's life.
struct LifeSource {
    UnitId unit = 0;    ///< 0 for a command.
    Rawcode ability{};  ///< None for a weapon or a command.
};

/// Buffers that the searches of spells/ reuse.
struct SearchScratch {
    std::vector<UnitGrid::Entry> entries;
    AppendBuffer<Slot> candidates;
    AppendBuffer<Slot> admitted;
    std::vector<NearbyUnit> found;
    std::vector<NearbyUnit> sort_buffer;
    std::vector<Target> selected;
    std::vector<NearbyUnit> chosen;
};

/// All the data of a World. Each step of the tick is a set of functions over it. It holds indexes and no
/// pointers into itself, so copying it copies the world.
struct WorldState {
    explicit WorldState(std::shared_ptr<const Ruleset> ruleset)
        : rules(std::move(ruleset)),
          alliances(rules->switches()),
          research(static_cast<std::size_t>(alliances.slots())) {}

    std::shared_ptr<const Ruleset> rules;

    // Positions, life and mana are computed from how many ticks have moved and regenerated. Each count equals
    // `now` before its step of the tick, and is one more after it.
    Tick now = 0;
    Tick moves = 0;
    Tick regenerations = 0;

    ClockSetting clock;
    bool day = true;
    Tick daylight_changed_at = 0;
    Tick daylight_may_change_at = 0;
    std::uint64_t recent_days = 0;  ///< Whether each of the last 64 regenerations was by day; latest lowest.

    Alliances alliances;
    std::vector<Research> research;  ///< One for each player.
    std::vector<Amount> handicaps = std::vector(research.size(), one);
    ScriptTraces script;
    BlightMap blight;
    Tick alliances_changed_at = 0;
    Tick blight_changed_at = 0;

    UnitStore units;
    StatsCache stats_cache;
    Walks walks;
    ExtrasStore extras;
    LargeArray<Attacker> attackers;
    Fighting fighting;
    UnitGrid unit_grid;
    AuraGrid aura_grid{AuraGrid::Kind::all, rules->widest_edge()};
    AuraGrid live_grid{AuraGrid::Kind::live, 0};  ///< The live families again, for walkers and `inspect`.
    UnitId highest_unit = 0;
    EffectId last_effect = 0;
    std::size_t extra_effects = 0;  ///< How many effects the units' extras show.
    std::array<std::uint32_t, Alliances::max_slots>
        summons{};  ///< By owner, the units that have UnitExtras::decays.

    // The units that have the Body flag of the same name. An entry whose flag is clear is stale.
    std::vector<Slot> fresh;
    std::vector<Slot> may_die_soon;

    CombatEvents combat_events = CombatEvents::none;
    std::vector<Event> events;  ///< Of this tick.
    Digest commands;            ///< Of this tick's accepted commands.
    std::uint64_t work = 0;     ///< See World::work(). It is neither saved nor hashed.

    // Scratch space, kept so that commands allocate nothing.
    Loadout next_loadout;
    std::vector<HeldAura> next_held;
    SearchScratch search;

    /// Whether this tick has been simulated, and now waits for advance().
    [[nodiscard]] bool is_simulated() const { return regenerations != now; }

    /// See StatsCache::acquire().
    StatsId acquire_stats(const Loadout& loadout, int owner, Statuses from_buffs = 0) {
        const auto player = static_cast<std::size_t>(owner);
        return stats_cache.acquire(*rules, loadout, research[player], handicaps[player], from_buffs);
    }
    [[nodiscard]] const CachedStats& stats(const Body& body) const { return stats_cache[body.stats]; }
    [[nodiscard]] const CachedStats& stats(Slot slot) const { return stats(units.body(slot)); }
    [[nodiscard]] Point position(const Body& body) const {
        return body.walking() ? walks[body.walk].position(moves) : body.at;
    }
    [[nodiscard]] Nature nature(const Body& body) const {
        return body.invulnerable ? made_invulnerable(stats(body).nature) : stats(body).nature;
    }
    [[nodiscard]] bool invulnerable(const Body& body) const {
        return (nature(body) & trait::invulnerable) != 0;
    }

    [[nodiscard]] Activity activity(const Body& body) const {
        return {body.present, now < body.visible_until[day]};
    }
    [[nodiscard]] bool gives_auras(const Body& body) const { return aurasim::gives_auras(activity(body)); }
    [[nodiscard]] bool receives_auras(const Body& body) const {
        return aurasim::receives_auras(activity(body), rules->switches());
    }

    [[nodiscard]] UnitFacts facts(const Body& body) const {
        return {body.id, body.owner, position(body), nature(body), activity(body), stats(body).edge};
    }

    [[nodiscard]] NearbyUnit locate(Slot slot) const {
        const Body& body = units.body(slot);
        return {body.id, slot, position(body), stats(body).edge};
    }

    [[nodiscard]] Stealth stealth(Slot slot) const {
        const Body& body = units.body(slot);
        // The timers matter to few units, and reading them would cost a cache miss.
        if (!stats(body).can_fade) return {.flag = body.invisible};
        return {body.invisible, body.walking() || body.has_attack_order, units.details(slot).last_acted_at,
                units.details(slot).still_since};
    }

    [[nodiscard]] UnitGrid::Entry grid_entry(Slot slot) const {
        const Body& body = units.body(slot);
        return {position(body), slot, Alliances::bit(body.owner)};
    }

    [[nodiscard]] bool tells_combat() const { return combat_events != CombatEvents::none; }

    /// Adds a Combat event, if it is wanted and has anything to tell.
    void tell(event::Combat::What what, LifeSource source, UnitId unit, Amount amount,
              std::uint8_t kind = 0) {
        using What = event::Combat::What;
        if (!tells_combat() || (amount <= zero && what != What::cast)) return;
        if (combat_events == CombatEvents::visible && (what == What::wasted || what == What::boosted)) return;
        events.emplace_back(event::Combat{what, kind, source.unit, unit, source.ability, amount});
    }

    /// A unit, a buff and an effect in the form that events and pictures have.
    [[nodiscard]] UnitSummary summary(Slot slot) const {
        const Body& body = units.body(slot);
        const bool scenery = UnitStore::is_scenery(slot);
        return {body.id, stats(body).loadout.type, position(body), body.owner, scenery, !body.alive};
    }
    static UnitBuff describe(UnitId unit, const Aura& lead) { return {unit, lead.family->code, lead.buff}; }
    [[nodiscard]] UnitEffect describe(UnitId unit, const ShownEffect& effect) const {
        return {effect.id, unit, rules->group(effect.group).family->code, effect.art, effect.role()};
    }

    /// Adds an event about a buff or an effect. It is built in place, since a tick has tens of thousands.
    template <class Kind, class Subject>
    void emit(UnitId unit, const Subject& subject) {
        std::get<Kind>(events.emplace_back(std::in_place_type<Kind>)) = {describe(unit, subject)};
    }
};

/// Reads the clock, and handles dusk and dawn. Call it when the clock is set, and at
/// `daylight_may_change_at`.
inline void update_daylight(WorldState& state) {
    const ClockReading clock(state.rules->constants(), state.clock, state.now);
    state.daylight_may_change_at = later(state.now, clock.ticks_to_next_turn());
    const bool day = clock.is_day();
    if (day == state.day) return;
    state.day = day;
    state.daylight_changed_at = state.now;
    state.aura_grid.set_daylight(day, state.now);
    state.live_grid.set_daylight(day, state.now);
}

/// Empties a buffer that a tick reuses. One that has grown unusually large, as when a whole army spawns in
/// one tick, also gives its memory back.
template <class Buffer>
void clear_for_reuse(Buffer& buffer, const WorldState& state) {
    constexpr std::size_t always_kept = 100'000;
    if (buffer.size() > std::max(always_kept, state.units.size() / 2)) buffer = Buffer();
    buffer.clear();
}

}  // namespace aurasim
