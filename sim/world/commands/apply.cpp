#include "sim/world/commands/apply.hpp"

#include "sim/model/abilities.hpp"
#include "sim/model/combat.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/saving/hashing.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

/// Each call operator executes one kind of command that has passed its checks.
class Executor {
public:
    Executor(WorldState& state, Slot slot) : state_(state), slot_(slot) {}

    void operator()(const command::Spawn& spawn) {
        const UnitId id = spawn.unit != 0 ? spawn.unit : state_.highest_unit + 1;
        const UnitType* type = spawn.scenery ? nullptr : state_.rules->unit(spawn.type);
        if (type != nullptr) {
            set_native_loadout(*type, spawn.level, state_.next_loadout);
        } else {
            state_.next_loadout = {.type = spawn.type, .scenery = true};
        }
        state_.highest_unit = std::max(state_.highest_unit, id);
        slot_ = state_.units.add(id, type == nullptr);
        body().stats = state_.stats_cache.acquire(*state_.rules, state_.next_loadout);
        body().at = spawn.at;
        body().owner = static_cast<std::uint8_t>(spawn.owner);
        body().alive = true;
        state_.events.emplace_back(event::UnitSpawn{state_.summary(slot_)});
        if (type == nullptr) return;

        const DerivedStats& stats = state_.stats(body());
        catch_up_pools(state_, slot_).mana.value =
            spawn.mana ? std::min(*spawn.mana, stats.max_mana) : starting_mana(stats);
        come_to_life();
        if (spawn.life) set_life(state_, slot_, *spawn.life);
    }

    void operator()(const command::Remove& /*remove*/) {
        clear_unit(state_, slot_);
        state_.events.emplace_back(event::UnitRemove{state_.summary(slot_)});
        state_.stats_cache.release(body().stats);
        state_.units.remove(slot_);
    }

    void operator()(const command::Revive& revive) {
        state_.events.emplace_back(event::UnitRevive{revive.unit});
        come_to_life();
    }

    void operator()(const command::Stop& /*stop*/) { rest_at(state_.position(body())); }
    void operator()(const command::Place& place) { rest_at(place.at); }

    void operator()(const command::Move& move) {
        stop_walking(state_, slot_);
        start_walking(state_, slot_, move.goal, zero);
        unit_changed(state_, slot_);
    }

    void operator()(const command::Set& set) {
        if (set.level) edit_loadout([&](Loadout& loadout) { loadout.level = *set.level; });
        if (set.mana)
            catch_up_pools(state_, slot_).mana.value = std::min(*set.mana, state_.stats(body()).max_mana);
        if (set.hidden) body().hidden = *set.hidden;
        if (set.invisible) body().invisible = *set.invisible;
        if (set.invulnerable) body().invulnerable = *set.invulnerable;
        if (set.owner && *set.owner != body().owner) {
            const auto owner = static_cast<std::uint8_t>(*set.owner);
            state_.events.emplace_back(event::OwnerChange{set.unit, owner, body().owner});
            body().owner = owner;
            unit_auras_changed(state_, slot_);
        } else if (set.hidden || set.invisible || set.invulnerable) {
            unit_changed(state_, slot_);
        }
        if (set.life) set_life(state_, slot_, *set.life);
    }

    void operator()(const command::AddAbility& add) { change_rank(add.ability, add.rank); }
    void operator()(const command::RemoveAbility& remove) { change_rank(remove.ability, 0); }
    void operator()(const command::Learn& learn) {
        change_rank(learn.ability, rank_owned(state_.stats(body()).loadout, learn.ability) + 1);
    }

    void operator()(const command::AddItem& add) {
        edit_loadout([&](Loadout& loadout) { add_item(loadout, add.item); });
    }

    void operator()(const command::RemoveItem& remove) {
        edit_loadout([&](Loadout& loadout) { remove_item(loadout, remove.item); });
    }

    void operator()(const command::Damage& damage) { take_life(state_, slot_, damage.amount); }

    void operator()(const command::Strike& strike) {
        restart_fade_times(state_, slot_);
        const Slot target = *state_.units.find(strike.target);
        if (state_.invulnerable(state_.units.body(target))) return;
        const auto fighter = [&](Slot slot) { return Fighter{state_.stats(slot), held_sums(state_, slot)}; };
        const Blow blow =
            resolve_strike(state_.rules->constants(), fighter(slot_), fighter(target), strike.damage);
        take_life(state_, target, blow.dealt);
        take_life(state_, slot_, -blow.healed);
        take_life(state_, slot_, blow.returned);
    }

    void operator()(const command::Ally& ally) {
        if (!state_.alliances.set(ally.player, ally.other, ally.allied)) return;
        state_.alliances_changed_at = state_.now;
        state_.aura_grid.alliances_changed();
        state_.live_grid.alliances_changed();
    }

    void operator()(const command::SetTime& time) {
        state_.clock = {time.hour, state_.now, time.frozen};
        update_daylight(state_);
    }

    void operator()(const command::Blight& blight) {
        state_.blight.paint_circle(blight.centre, blight.radius, blight.blighted);
        state_.blight_changed_at = state_.now;
    }

private:
    Body& body() { return state_.units.body(slot_); }

    void come_to_life() {
        catch_up_pools(state_, slot_).life.value = state_.stats(body()).max_life;
        body().alive = true;
        mark_fresh(state_, slot_);
        update_rates(state_, slot_);
        restart_fade_times(state_, slot_);
    }

    void rest_at(Point at) {
        stop_walking(state_, slot_);
        body().at = at;
        state_.units.details(slot_).still_since = state_.now;
        unit_changed(state_, slot_);
    }

    template <class Edit>
    void edit_loadout(Edit edit) {
        state_.next_loadout = state_.stats(body()).loadout;
        edit(state_.next_loadout);
        change_loadout(state_, slot_, state_.next_loadout);
    }

    void change_rank(Rawcode ability, int rank) {
        edit_loadout([&](Loadout& loadout) { set_rank(loadout, ability, rank); });
    }

    WorldState& state_;
    Slot slot_;
};

}  // namespace

void execute(WorldState& state, const Command& command, Slot subject) {
    std::visit(Executor(state, subject), command);
}

Outcome apply_command(WorldState& state, const Command& command) {
    const UnitId named = subject_of(command);
    const std::optional<Slot> subject = state.units.find(named);
    Outcome outcome{named, why_rejected(state, command, subject)};
    if (!outcome.accepted()) return outcome;
    add_to_digest(state.commands, command);
    execute(state, command, subject.value_or(Slot()));
    if (named == 0 && std::holds_alternative<command::Spawn>(command)) outcome.unit = state.highest_unit;
    return outcome;
}

}  // namespace aurasim
