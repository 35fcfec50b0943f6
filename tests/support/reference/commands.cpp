// The commands, and what they share with the tick.
#include <algorithm>
#include <utility>

#include "sim/base/overloaded.hpp"
#include "tests/support/reference/state.hpp"

namespace aurasim::test::plain {
namespace {

Wide micro(Amount amount) {
    return amount.raw() / 1000;
}

bool is_player(const State& state, int slot) {
    return slot >= 0 && slot < state.rules->switches().slots();
}

bool is_day(const State& state) {
    const Constants& constants = state.rules->constants();
    const Wide hour = state.clock / (micro(constants.day_length) * 10);
    return hour >= micro(constants.dawn) && hour < micro(constants.dusk);
}

void strip(State& state, Unit& unit) {
    hold(state, unit, {});
    show(state, unit, false);
    end_buffs(state, unit, [](const TimedBuff& /*buff*/) { return true; });
    show_flame(state, unit, false);
}

bool run(State& state, const command::SetTime& time) {
    if (time.hour < zero || time.hour >= state.rules->constants().day_hours) return false;
    state.clock = micro(time.hour) * micro(state.rules->constants().day_length) * 10;
    state.frozen = time.frozen;
    state.day = is_day(state);
    return true;
}

bool run(State& /*state*/, const command::EndScript& /*end*/) {
    return true;
}

bool run(State& state, const command::Handicap& handicap) {
    if (!is_player(state, handicap.player) || handicap.share <= zero) return false;
    state.handicaps[handicap.player] = handicap.share;
    for (Unit& unit : state.units) {
        if (unit.type != nullptr) derive(state, unit);
    }
    return true;
}

bool run(State& state, const command::Seed& seed) {
    state.seed = seed.value;
    return true;
}

bool run(State& state, const command::Ally& ally) {
    if (!is_player(state, ally.player) || !is_player(state, ally.other)) return false;
    state.allies.erase({ally.player, ally.other});
    if (ally.allied) state.allies.emplace(ally.player, ally.other);
    return true;
}

bool run(State& state, const command::Blight& blight) {
    if (blight.radius < zero || !blight.centre.in_world()) return false;
    const std::int64_t span = blight.radius.floor() / 128 + 2;
    const std::int64_t squared = radius_squared(blight.radius);
    for (std::int64_t row = blight.centre.y / 128'000 - span; row <= blight.centre.y / 128'000 + span;
         ++row) {
        for (std::int64_t column = blight.centre.x / 128'000 - span;
             column <= blight.centre.x / 128'000 + span; ++column) {
            if (distance_squared(
                    {static_cast<std::int32_t>(column * 128'000), static_cast<std::int32_t>(row * 128'000)},
                    blight.centre) > squared) {
                continue;
            }
            state.blight.erase({column, row});
            if (blight.blighted) state.blight.emplace(column, row);
        }
    }
    return true;
}

bool run(State& state, const command::Research& research) {
    const Upgrade* upgrade = state.rules->upgrade(research.upgrade);
    if (!is_player(state, research.player) || upgrade == nullptr || research.level < 0 ||
        research.level > upgrade->max_level) {
        return false;
    }
    state.research[{research.player, research.upgrade}] = research.level;
    for (Unit& unit : state.units) {
        if (unit.type != nullptr) derive(state, unit);
    }
    return true;
}

/// The product paints by alias, which matters when two copies disagree.
void paint_its_blight(State& state, const Unit& unit) {
    std::vector<Owned> owned = unit.working;
    std::ranges::stable_sort(owned, {}, [](const Owned& each) { return each.ability->id; });
    for (const Owned& each : owned) {
        if (each.ability->code != "Abli"_id) continue;
        run(state, command::Blight{unit.at, each.numbers().area, static_cast<bool>(each.numbers().data[1])});
    }
}

bool run(State& state, const command::Spawn& spawn) {
    Unit unit;
    unit.id = spawn.unit == 0 ? state.highest + 1 : spawn.unit;
    unit.type = spawn.scenery ? nullptr : state.rules->unit(spawn.type);
    const bool known = unit.type != nullptr || spawn.scenery || state.rules->is_scenery(spawn.type);
    const bool level_fits =
        spawn.level == 1 || (spawn.level > 1 && unit.type != nullptr && unit.type->is_hero());
    if (find(state, unit.id) != nullptr || !known || !level_fits || !is_player(state, spawn.owner) ||
        !spawn.at.in_world() || spawn.life.value_or(zero) < zero || spawn.mana.value_or(zero) < zero) {
        return false;
    }

    if (spawn.lifetime && (*spawn.lifetime <= zero || unit.type == nullptr)) return false;
    if (spawn.lifetime) unit.dies_in = std::uint64_t{state.now} + seconds_to_ticks(*spawn.lifetime) - 1;
    state.highest = std::max(state.highest, unit.id);
    unit.type_id = spawn.type;
    unit.owner = spawn.owner;
    unit.at = spawn.at;
    unit.level = spawn.level;
    unit.fresh = true;
    unit.struck_at = unit.still_since = state.now;
    state.events.emplace_back(event::UnitSpawn{summary(unit)});
    if (unit.type != nullptr) {
        for (const Rawcode ability : unit.type->abilities) unit.abilities[ability] = 1;
        derive(state, unit);
        paint_its_blight(state, unit);
        const bool starts_full =
            (state.rules->switches().heroes_start_full || state.rules->corrections().heroes_have_full_mana) &&
            unit.type->is_hero();
        unit.mana = std::clamp(spawn.mana.value_or(starts_full ? unit.max_mana : unit.type->start_mana), zero,
                               unit.max_mana);
        set_life(state, unit, spawn.life.value_or(unit.max_life));
    }
    const auto place = std::ranges::lower_bound(state.units, unit.id, {}, &Unit::id);
    state.units.insert(place, std::move(unit));
    return true;
}

bool run(State& state, Unit& unit, const command::Set& set) {
    if (set.level && (!unit.type->is_hero() || *set.level < 1)) return false;
    if (!is_player(state, set.owner.value_or(0)) || set.life.value_or(zero) < zero ||
        set.mana.value_or(zero) < zero) {
        return false;
    }
    if (set.lifetime && *set.lifetime <= zero) return false;
    if (set.lifetime) unit.dies_in = std::uint64_t{state.now} + seconds_to_ticks(*set.lifetime) - 1;
    const bool gains_levels = set.level > unit.level && state.rules->corrections().levels_add_to_pools;
    const Amount lacking_life = unit.max_life - unit.life;
    const Amount lacking_mana = unit.max_mana - unit.mana;
    unit.level = set.level.value_or(unit.level);
    derive(state, unit);
    if (gains_levels) unit.life = unit.max_life - lacking_life, unit.mana = unit.max_mana - lacking_mana;
    unit.hidden = set.hidden.value_or(unit.hidden);
    unit.invisible = set.invisible.value_or(unit.invisible);
    unit.invulnerable = set.invulnerable.value_or(unit.invulnerable);
    if (const int owner = set.owner.value_or(unit.owner); owner != unit.owner) {
        state.events.emplace_back(
            event::OwnerChange{unit.id, static_cast<std::uint8_t>(owner),
                               static_cast<std::uint8_t>(std::exchange(unit.owner, owner))});
    }
    derive(state, unit);
    unit.mana = std::min(set.mana.value_or(unit.mana), unit.max_mana);
    set_life(state, unit, set.life.value_or(unit.life));
    return true;
}

bool run(State& state, Unit& unit, const command::Strike& strike) {
    Unit* target = find(state, strike.target);
    if (strike.damage < zero || unit.type->weapon == Weapon::none || target == nullptr || target == &unit ||
        !target->alive || target->type == nullptr) {
        return false;
    }
    unit.struck_at = unit.still_since = state.now;
    if (target->invulnerable || target->passives.invulnerable) return true;

    const StatSheet offence = bonuses_of(unit, unit.from_auras);
    plain::strike(
        state, unit, *target,
        std::max(zero, strike.damage * (one + offence[Stat::damage_bonus]) + offence[Stat::damage_flat]));
    return true;
}

bool cast_by_order(State& state, UnitId caster, const std::optional<Owned>& spell, UnitId target, Point at,
                   const Item* item = nullptr) {
    if (!spell || !cast(state, *find(state, caster), *spell, target, at, item)) return false;
    Unit& unit = *find(state, caster);
    unit.struck_at = unit.still_since = state.now;
    return true;
}

bool run(State& state, const Unit& before, const command::UseItem& use) {
    const Item* item = state.rules->item(use.item);
    const auto copy = std::ranges::find_if(before.items, [&](const Carried& carried) {
        return carried.item == use.item && (item->uses == 0 || carried.charges > 0);
    });
    const auto spell = std::ranges::find_if(before.working, [&](const Owned& owned) {
        return owned.item == use.item && !owned.in_book && is_spell(owned.ability->code);
    });
    if (copy == before.items.end() || spell == before.working.end()) return false;
    const auto place = copy - before.items.begin();
    if (!cast_by_order(state, use.unit, *spell, use.target, use.at, item)) return false;
    Unit& unit = *find(state, use.unit);
    if (item->uses > 0 && --(unit.items.begin() + place)->charges == 0 && item->perishable) {
        unit.items.erase(unit.items.begin() + place);
        derive(state, unit);
    }
    return true;
}

bool pick_up(State& state, Unit& unit, const Item& powerup) {
    Unit holder = unit;
    holder.items = {{powerup.id, 0}};
    derive(state, holder);
    const auto spell = std::ranges::find_if(holder.working, [&](const Owned& owned) {
        return owned.item && !owned.in_book && is_spell(owned.ability->code);
    });
    if (spell != holder.working.end()) act(state, unit, *spell, 0, unit.at);
    return true;
}

bool run_on_living(State& state, Unit& unit, const Command& command) {
    // Does the thing if the condition holds, and says whether it did.
    const auto given = [&](bool condition, auto change) {
        if (!condition) return false;
        change();
        derive(state, unit);
        return true;
    };
    const auto levels = [&](Rawcode id) {
        return state.rules->ability(id) == nullptr ? 0 : state.rules->ability(id)->levels;
    };
    const auto rank = [&](Rawcode id) { return unit.abilities.contains(id) ? unit.abilities[id] : 0; };
    const auto is_skill = [&](Rawcode id) {
        return unit.type->is_hero() && std::ranges::count(unit.type->hero_abilities, id) != 0;
    };
    return std::visit(
        Overloaded{
            [&](const command::Stop& /*stop*/) {
                return given(true, [&] { end_attack(unit), rest(state, unit); });
            },
            [&](const command::Place& it) {
                return given(it.at.in_world(), [&] { unit.at = it.at, end_attack(unit), rest(state, unit); });
            },
            [&](const command::Move& it) {
                return given(unit.base_speed > zero && it.goal.in_world(), [&] {
                    end_attack(unit), unit.path = Path(unit.at, it.goal), unit.travelled = zero;
                });
            },
            [&](const command::AddAbility& it) {
                return given(it.rank >= 1 && it.rank <= levels(it.ability),
                             [&] { unit.abilities[it.ability] = it.rank; });
            },
            [&](const command::RemoveAbility& it) {
                return given(rank(it.ability) != 0, [&] { unit.abilities.erase(it.ability); });
            },
            [&](const command::Learn& it) {
                return given(is_skill(it.ability) && rank(it.ability) < levels(it.ability),
                             [&] { ++unit.abilities[it.ability]; });
            },
            [&](const command::AddItem& it) {
                if (const Item* item = state.rules->item(it.item); item != nullptr && item->is_powerup)
                    return pick_up(state, unit, *item);
                return given(state.rules->item(it.item) != nullptr && unit.items.size() < 6, [&] {
                    unit.items.push_back({it.item, state.rules->item(it.item)->uses});
                });
            },
            [&](const command::RemoveItem& it) {
                const auto copy = std::ranges::find(unit.items, it.item, &Carried::item);
                return given(copy != unit.items.end(), [&] { unit.items.erase(copy); });
            },
            [&](const command::Damage& it) {
                return given(it.amount >= zero, [&] { hurt(state, unit, it.amount); });
            },
            [&](const command::Gain& it) {
                return given(unit.type->is_hero() || !(it.strength || it.agility || it.intelligence), [&] {
                    unit.gains.life += it.life, unit.gains.mana += it.mana,
                        unit.gains.strength += it.strength;
                    unit.gains.agility += it.agility, unit.gains.intelligence += it.intelligence;
                });
            },
            [&](const command::Set& it) { return run(state, unit, it); },
            [&](const command::Strike& it) { return run(state, unit, it); },
            [&](const command::Cast& it) {
                return cast_by_order(state, it.unit, named(unit, it.ability), it.target, it.at);
            },
            [&](const command::UseItem& it) { return run(state, unit, it); },
            [&](const command::Attack& it) { return order_attack(state, unit, it); },
            [&](const command::Toggle& it) { return toggle(unit, it.ability, it.on); },
            [](const auto& /*not_about_a_living_unit*/) { return false; },
        },
        command);
}

}  // namespace

bool apply(State& state, const Command& command) {
    return std::visit(
        [&]<class Kind>(const Kind& each) {
            if constexpr (requires { run(state, each); }) {
                return run(state, each);
            } else {
                Unit* unit = find(state, each.unit);
                if (unit == nullptr) return false;
                if constexpr (std::is_same_v<Kind, command::Remove>) {
                    strip(state, *unit);
                    state.events.emplace_back(event::UnitRemove{summary(*unit)});
                    state.units.erase(state.units.begin() + (unit - state.units.data()));
                    return true;
                } else if constexpr (std::is_same_v<Kind, command::Revive>) {
                    if (unit->alive) return false;
                    unit->alive = unit->fresh = true;
                    unit->life = unit->max_life;
                    unit->struck_at = unit->still_since = state.now;
                    state.events.emplace_back(event::UnitRevive{unit->id});
                    return true;
                } else {
                    return unit->alive && unit->type != nullptr && run_on_living(state, *unit, command);
                }
            }
        },
        command);
}

Unit* find(State& state, UnitId id) {
    const auto found = std::ranges::lower_bound(state.units, id, {}, &Unit::id);
    return found != state.units.end() && found->id == id ? &*found : nullptr;
}

UnitSummary summary(const Unit& unit) {
    return {unit.id,    unit.type_id, unit.at, static_cast<std::uint8_t>(unit.owner), unit.type == nullptr,
            !unit.alive};
}

void hurt(State& state, Unit& unit, Amount amount) {
    if (!unit.alive || (amount > zero && (unit.invulnerable || unit.passives.invulnerable))) return;
    set_life(state, unit, unit.life - amount);
    if (amount > zero) end_buffs(state, unit, [](const TimedBuff& buff) { return buff.fragile; });
}

void set_life(State& state, Unit& unit, Amount life) {
    unit.life = std::clamp(life, zero, unit.max_life);
    if (unit.life >= state.rules->corrections().least_life) return;
    unit.life = zero;
    unit.alive = unit.on_blight = false;
    unit.path.reset();
    unit.switched_on.clear();
    unit.attack = {};
    unit.dies_in.reset();
    unit.died_in = state.now;
    strip(state, unit);
    state.events.emplace_back(event::UnitDeath{unit.id});
}

void rest(const State& state, Unit& unit) {
    unit.path.reset();
    unit.still_since = state.now;
}

void move_clock(State& state) {
    const Constants& constants = state.rules->constants();
    if (!state.frozen) {
        state.clock = (state.clock + micro(constants.day_hours) * 1'000'000) %
                      (micro(constants.day_hours) * micro(constants.day_length) * 10);
    }
    state.day = is_day(state);
}

}  // namespace aurasim::test::plain
