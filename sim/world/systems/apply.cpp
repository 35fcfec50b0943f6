#include "sim/world/systems/checks.hpp"
#include "sim/world/systems/combat.hpp"
#include "sim/world/systems/hashing.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// Each call operator carries out one command that has passed its checks.
class Executor {
public:
    Executor(Core& core, Slot slot) : core_(core), slot_(slot) {}

    void operator()(const command::Spawn& spawn) {
        const UnitId id = spawn.unit != 0 ? spawn.unit : core_.highest_unit + 1;
        const UnitType* type = spawn.scenery ? nullptr : core_.rules->unit(spawn.type);
        if (type != nullptr) {
            native_loadout(*type, spawn.level, core_.next_loadout);
        } else {
            core_.next_loadout = {.type = spawn.type, .scenery = true};
        }
        core_.highest_unit = std::max(core_.highest_unit, id);
        slot_ = core_.units.add(id, type == nullptr);
        body().kit = core_.kits.acquire(*core_.rules, core_.next_loadout);
        body().at = spawn.at;
        body().owner = static_cast<std::uint8_t>(spawn.owner);
        body().alive = true;
        core_.events.emplace_back(event::UnitSpawn{core_.summary(slot_)});
        if (type == nullptr) return;

        const Kit& kit = core_.kit(body());
        settle_pools(core_, slot_).mana.value =
            std::clamp(spawn.mana.value_or(type->start_mana), zero, kit.max_mana);
        come_to_life();
        if (spawn.life) set_life(core_, slot_, *spawn.life);
    }

    void operator()(const command::Remove& /*remove*/) {
        strip(core_, slot_);
        core_.events.emplace_back(event::UnitRemove{core_.summary(slot_)});
        core_.kits.release(body().kit);
        core_.units.remove(slot_);
    }

    void operator()(const command::Revive& revive) {
        core_.events.emplace_back(event::UnitRevive{revive.unit});
        come_to_life();
    }

    void operator()(const command::Stop& /*stop*/) { rest_at(core_.position(body())); }
    void operator()(const command::Place& place) { rest_at(place.at); }

    void operator()(const command::Move& move) {
        halt(core_, slot_);
        start_walk(core_, slot_, move.goal, zero);
        touch(core_, slot_);
    }

    void operator()(const command::Set& set) {
        if (set.level) edit_loadout([&](Loadout& loadout) { loadout.level = *set.level; });
        if (set.mana) settle_pools(core_, slot_).mana.value = std::min(*set.mana, core_.kit(body()).max_mana);
        if (set.hidden) body().hidden = *set.hidden;
        if (set.invisible) body().invisible = *set.invisible;
        if (set.invulnerable) body().invulnerable = *set.invulnerable;
        if (set.owner && *set.owner != body().owner) {
            const auto owner = static_cast<std::uint8_t>(*set.owner);
            core_.events.emplace_back(event::OwnerChange{set.unit, owner, body().owner});
            body().owner = owner;
            relist_auras(core_, slot_);
        } else if (set.hidden || set.invisible || set.invulnerable) {
            touch(core_, slot_);
        }
        if (set.life) set_life(core_, slot_, *set.life);
    }

    void operator()(const command::AddAbility& add) { set_rank(add.ability, add.rank); }
    void operator()(const command::RemoveAbility& remove) { set_rank(remove.ability, 0); }
    void operator()(const command::Learn& learn) {
        set_rank(learn.ability, rank_owned(core_.kit(body()).loadout, learn.ability) + 1);
    }

    void operator()(const command::AddItem& add) {
        edit_loadout([&](Loadout& loadout) {
            loadout.items.insert(std::ranges::upper_bound(loadout.items, add.item), add.item);
        });
    }

    void operator()(const command::RemoveItem& remove) {
        edit_loadout(
            [&](Loadout& loadout) { loadout.items.erase(std::ranges::find(loadout.items, remove.item)); });
    }

    void operator()(const command::Damage& damage) { take_life(core_, slot_, damage.amount); }
    void operator()(const command::Strike& blow) {
        strike(core_, slot_, *core_.units.find(blow.target), blow.damage);
    }

    void operator()(const command::Ally& ally) {
        if (!core_.alliances.set(ally.player, ally.other, ally.allied)) return;
        core_.alliances_changed_at = core_.now;
        core_.coverage.alliances_changed();
        core_.live_coverage.alliances_changed();
    }

    void operator()(const command::SetTime& time) {
        core_.clock = {time.hour, core_.now, time.frozen};
        update_daylight(core_);
    }

    void operator()(const command::Blight& blight) {
        core_.blight.paint_circle(blight.centre, blight.radius, blight.blighted);
        core_.blight_changed_at = core_.now;
    }

private:
    Body& body() { return core_.units.body(slot_); }

    void come_to_life() {
        settle_pools(core_, slot_).life.value = core_.kit(body()).max_life;
        body().alive = true;
        Details& timers = core_.units.details(slot_);
        timers.struck_at = timers.still_since = core_.now;
        mark_fresh(core_, slot_);
        update_rates(core_, slot_);
        touch(core_, slot_);
    }

    void rest_at(Point at) {
        halt(core_, slot_);
        body().at = at;
        core_.units.details(slot_).still_since = core_.now;
        touch(core_, slot_);
    }

    template <class Edit>
    void edit_loadout(Edit edit) {
        core_.next_loadout = core_.kit(body()).loadout;
        edit(core_.next_loadout);
        change_loadout(core_, slot_, core_.next_loadout);
    }

    /// Rank 0 takes the ability away.
    void set_rank(Rawcode ability, int rank) {
        edit_loadout([&](Loadout& loadout) {
            std::erase_if(loadout.abilities,
                          [&](const OwnedAbility& owned) { return owned.ability == ability; });
            const OwnedAbility added{ability, rank};
            if (rank != 0) {
                loadout.abilities.insert(std::ranges::upper_bound(loadout.abilities, added), added);
            }
        });
    }

    Core& core_;
    Slot slot_;
};

}  // namespace

void carry_out(Core& core, const Command& command, Slot subject) {
    std::visit(Executor(core, subject), command);
}

Outcome apply_command(Core& core, const Command& command) {
    const UnitId named = subject_of(command);
    const std::optional<Slot> subject = core.units.find(named);
    Outcome outcome{named, objection_to(core, command, subject)};
    if (!outcome.accepted()) return outcome;
    add_to_digest(core.commands, command);
    carry_out(core, command, subject.value_or(Slot()));
    if (named == 0 && std::holds_alternative<command::Spawn>(command)) outcome.unit = core.highest_unit;
    return outcome;
}

}  // namespace aurasim
