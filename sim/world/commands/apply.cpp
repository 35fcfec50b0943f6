#include "sim/world/commands/apply.hpp"

#include "sim/model/abilities.hpp"
#include "sim/model/combat.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/fights/attack_step.hpp"
#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/lifecycle/upgrades.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/saving/hashing.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/spells/pulses.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

/// Each call operator executes one kind of command that has passed its checks.
class Executor {
public:
    Executor(WorldState& state, Slot slot, Outcome& outcome)
        : state_(state), slot_(slot), outcome_(outcome) {}

    void operator()(const command::Spawn& spawn) { outcome_.unit = spawn_unit(state_, spawn); }
    void operator()(const command::Remove& /*remove*/) { remove_unit(state_, slot_); }
    void operator()(const command::Revive& /*revive*/) { revive_unit(state_, slot_); }
    void operator()(const command::Stop& /*stop*/) { rest_at(state_.position(body())); }
    void operator()(const command::Place& place) {
        rest_at(place.at);
        state_.unit_grid.note_arrival(state_.grid_entry(slot_));
    }

    void operator()(const command::Move& move) {
        end_order(state_, slot_);
        start_walking(state_, slot_, move.goal, zero);
        unit_changed(state_, slot_);
    }

    void operator()(const command::Set& set) {
        if (set.level) change_level(*set.level);
        if (set.owner && *set.owner != body().owner) change_owner(static_cast<std::uint8_t>(*set.owner));
        if (set.mana) set_mana(state_, slot_, *set.mana);
        if (set.hidden) body().hidden = *set.hidden;
        if (body().hidden) end_channel(state_, slot_);
        if (set.invisible) body().invisible = *set.invisible;
        if (set.invulnerable) body().invulnerable = *set.invulnerable;
        if (set.hidden || set.invisible || set.invulnerable) unit_changed(state_, slot_);
        if (set.lifetime) {
            edit_extras(state_, slot_).lives_through =
                last_tick_of(state_.now, seconds_to_ticks(*set.lifetime));
            extras_changed(state_, slot_);
        }
        if (set.life) set_life(state_, slot_, *set.life);
    }

    void operator()(const command::AddAbility& add) { change_rank(add.ability, add.rank); }
    void operator()(const command::RemoveAbility& remove) { change_rank(remove.ability, 0); }
    void operator()(const command::Learn& learn) {
        change_rank(learn.ability, rank_owned(state_.stats(body()).loadout, learn.ability) + 1);
    }

    void operator()(const command::AddItem& add) {
        if (const Item& item = *state_.rules->item(add.item); item.is_powerup)
            return pick_up(state_, slot_, item);
        give_item(state_, slot_, add.item);
    }

    void operator()(const command::RemoveItem& remove) { take_item(state_, slot_, remove.item); }

    void operator()(const command::Damage& damage) {
        hurt(state_, slot_, damage.amount, DamageKind::direct, {});
    }

    void operator()(const command::Strike& strike) {
        outcome_.dealt = aurasim::strike(state_, slot_, *state_.units.find(strike.target), strike.damage);
    }

    void operator()(const command::Attack& attack) { order_attack(state_, slot_, attack); }

    void operator()(const command::Gain& gain) {
        edit_loadout(state_, slot_, [&](Loadout& loadout) {
            Gains& gains = loadout.gains;
            gains = {gains.life + gain.life, gains.strength + gain.strength, gains.agility + gain.agility,
                     gains.intelligence + gain.intelligence, gains.mana + gain.mana};
        });
    }

    void operator()(const command::Handicap& handicap) {
        set_handicap(state_, handicap.player, handicap.share);
    }

    void operator()(const command::EndScript& /*end*/) {
        state_.script = {true, state_.clock.frozen};
        state_.units.for_each([&](Slot slot) {
            if (state_.units.body(slot).hidden) state_.script.hidden.push_back(state_.units.body(slot).id);
        });
        std::ranges::sort(state_.script.hidden);
    }

    void operator()(const command::Seed& seed) { state_.fighting.seed = seed.value; }

    void operator()(const command::Ally& ally) {
        if (!state_.alliances.set(ally.player, ally.other, ally.allied)) return;
        state_.alliances_changed_at = state_.now;
        state_.aura_grid.alliances_changed();
        state_.live_grid.alliances_changed();
    }

    void operator()(const command::SetTime& time) {
        state_.script.froze_clock = false;
        state_.clock = {time.hour, state_.now, time.frozen};
        update_daylight(state_);
    }

    void operator()(const command::Blight& blight) {
        state_.work +=
            work::blight_row * state_.blight.paint_circle(blight.centre, blight.radius, blight.blighted);
        state_.blight_changed_at = state_.now;
    }

    void operator()(const command::Research& research) {
        set_research(state_, research.player, {research.upgrade, research.level});
    }

    void operator()(const command::Cast& cast) {
        cast_by_order({slot_, *find_named_ability(state_.stats(slot_), cast.ability), cast.target, cast.at});
    }

    void operator()(const command::UseItem& use) {
        const Item& item = *state_.rules->item(use.item);
        cast_by_order({slot_, *find_item_spell(state_.stats(slot_), item), use.target, use.at, &item});
        if (item.uses > 0) spend_charge(state_, slot_, item);
    }

    void operator()(const command::Toggle& toggle) {
        switch_ability(state_, slot_, AbilityCopy(*find_named_ability(state_.stats(slot_), toggle.ability)),
                       toggle.on);
    }

private:
    Body& body() { return state_.units.body(slot_); }

    void change_level(int level) {
        const bool gains =
            level > state_.stats(slot_).loadout.level && state_.rules->corrections().levels_add_to_pools;
        const Health before = health_of(state_, slot_);
        edit_loadout(state_, slot_, [&](Loadout& loadout) { loadout.level = level; });
        if (gains) add_rise_to_pools(state_, slot_, before);
    }

    void change_owner(std::uint8_t owner) {
        state_.events.emplace_back(event::OwnerChange{body().id, owner, body().owner});
        if (extras_of(state_, slot_).decays) {
            --state_.summons.at(body().owner);
            ++state_.summons.at(owner);
        }
        body().owner = owner;
        state_.unit_grid.note_arrival(state_.grid_entry(slot_));
        edit_loadout(state_, slot_, [](Loadout& /*unchanged*/) {});  // The new owner has other research.
    }

    void cast_by_order(const Activation& cast) {
        restart_fade_times(state_, slot_);
        outcome_.summoned = cast_spell(state_, cast);
    }

    void rest_at(Point at) {
        end_order(state_, slot_);
        body().at = at;
        state_.units.details(slot_).still_since = state_.now;
        unit_changed(state_, slot_);
    }

    void change_rank(Rawcode ability, int rank) {
        edit_loadout(state_, slot_, [&](Loadout& loadout) { set_rank(loadout, ability, rank); });
    }

    WorldState& state_;
    Slot slot_;
    Outcome& outcome_;
};

}  // namespace

void execute(WorldState& state, const Command& command, Slot subject, Outcome& outcome) {
    std::visit(Executor(state, subject, outcome), command);
}

Outcome apply_command(WorldState& state, const Command& command) {
    const UnitId named = subject_of(command);
    const std::optional<Slot> subject = state.units.find(named);
    Outcome outcome{named, why_rejected(state, command, subject)};
    if (!outcome.accepted()) return outcome;
    add_to_digest(state.commands, command);
    execute(state, command, subject.value_or(Slot()), outcome);
    return outcome;
}

}  // namespace aurasim
