#include "tests/support/reference/reference.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace aurasim::test {
namespace plain {
namespace {

std::int64_t nearest_blight_point(std::int32_t coordinate) {
    return static_cast<std::int64_t>(std::floor((coordinate + 64'000) / 128'000.0));
}

void move_all(State& state) {
    const std::vector<Provider> live = providers(state, true);
    std::vector<std::pair<Unit*, Amount>> steps;
    for (Unit& unit : state.units) {
        if (unit.path)
            steps.emplace_back(
                &unit, speed_of(state, unit, bonuses_of(unit, with_live(state, unit, live))).per_tick());
    }
    for (const auto& [unit, step] : steps) {
        unit->travelled += step;
        const bool arrived = unit->travelled >= unit->path->length();
        unit->at = arrived ? unit->path->goal() : unit->path->at(unit->travelled);
        if (arrived) rest(state, *unit);
    }
}

void refresh_all(State& state) {
    const Tick period = state.rules->switches().retail ? 5 : 20;
    const std::vector<Provider> all = providers(state, false);
    for (Unit& unit : state.units) {
        if (unit.type == nullptr || !unit.alive ||
            !(std::exchange(unit.fresh, false) || unit.id % period == state.now % period))
            continue;
        hold(state, unit, with_lingering(state, unit, contest(state, unit, all)));
        show_flame(state, unit, acts(state, unit));
        show(state, unit, acts(state, unit));
        unit.on_blight =
            state.blight.contains({nearest_blight_point(unit.at.x), nearest_blight_point(unit.at.y)});
    }
}

void regenerate_all(State& state) {
    for (Unit& unit : state.units) {
        if (unit.type == nullptr || !unit.alive) continue;
        unit.mana = std::clamp(unit.mana + mana_regen(state, unit).per_tick(), zero, unit.max_mana);
        set_life(state, unit, unit.life + life_regen(state, unit).per_tick());
    }
}

void expire_all(State& state) {
    const Tick decay = seconds_to_ticks(state.rules->corrections().summon_decay);
    for (std::size_t index = 0; index < state.units.size(); ++index) {
        Unit& unit = state.units[index];
        if (unit.summoned && !unit.alive && decay != 0 && unit.died_in.value() + decay == state.now) {
            apply(state, command::Remove{unit.id});
            --index;
            continue;
        }
        if (!unit.timed.empty()) play_beats(state, unit);
        if (!unit.timed.empty())
            end_buffs(state, unit, [&](const TimedBuff& buff) { return buff.last_tick == state.now; });
        if (unit.dies_in == state.now) set_life(state, unit, zero);
    }
}

}  // namespace
}  // namespace plain

Reference::Reference(std::shared_ptr<const Ruleset> rules) : state_{std::move(rules)} {
    const int slots = state_.rules->switches().slots();
    for (int other = 0; other < slots; ++other) state_.allies.emplace(slots - 1, other);
    apply(command::SetTime{
        Amount::from_raw(Amount::whole(8).raw() % state_.rules->constants().day_hours.raw())});
}

void Reference::simulate() {
    plain::move_all(state_);
    plain::refresh_all(state_);
    plain::fight(state_);
    for (plain::Unit& unit : state_.units) {
        if (!unit.working.empty()) plain::pulse(state_, unit);
    }
    plain::regenerate_all(state_);
    plain::expire_all(state_);
}

void Reference::advance() {
    plain::move_clock(state_);
    ++state_.now;
    state_.events.clear();
}

std::vector<UnitId> Reference::unit_ids() const {
    std::vector<UnitId> ids(state_.units.size());
    std::ranges::transform(state_.units, ids.begin(), &plain::Unit::id);
    return ids;
}

UnitState Reference::inspect(UnitId id) {
    const plain::Unit& unit = *find(state_, id);
    UnitState seen;
    static_cast<UnitGlance&>(seen) = {summary(unit), unit.life,   unit.max_life, unit.mana,
                                      unit.max_mana, unit.hidden, false,         {}};
    if (unit.type == nullptr || !unit.alive) return seen;
    seen.invisible = is_invisible(state_, unit);
    seen.from_auras = with_live(state_, unit, providers(state_, true));
    seen.bonuses = bonuses_of(unit, seen.from_auras);
    seen.life_regen = life_regen(state_, unit);
    seen.mana_regen = mana_regen(state_, unit);
    seen.armor = armor_of(state_, unit);
    seen.move_speed = speed_of(state_, unit, seen.bonuses);
    seen.attack_speed = attack_speed_of(state_, unit, seen.bonuses);
    for (const auto& [group, winners] : unit.held)
        seen.leads.push_back({winners.lead.aura, winners.lead.provider});
    for (const auto& [slot, effect] : unit.effects) seen.effects.push_back(effect);
    for (const auto& [key, buff] : unit.timed) {
        seen.extras.timed.push_back(buff);
        seen.life_regen += buff.beat.life.scaled(Amount::whole(10), Amount::whole(buff.beat.period));
        seen.mana_regen += buff.beat.mana.scaled(Amount::whole(10), Amount::whole(buff.beat.period));
        if (buff.effect == 0) continue;
        seen.effects.push_back(
            {buff.effect, id, buff.code, state_.rules->art_of_buff(buff.buff), Role::recipient});
    }
    if (unit.flame.effect != 0) seen.effects.push_back(unit.flame);
    seen.extras.switched_on.assign(unit.switched_on.begin(), unit.switched_on.end());
    return seen;
}

std::set<std::pair<UnitId, AuraId>> Reference::applying(UnitId id) {
    std::set<std::pair<UnitId, AuraId>> all;
    for (const auto& [group, winners] : contest(state_, *find(state_, id), providers(state_, false))) {
        all.emplace(winners.lead.provider, winners.lead.aura);
        for (const plain::Offer& offer : winners.stats) {
            if (offer.amount) all.emplace(offer.provider, offer.aura);
        }
    }
    return all;
}

}  // namespace aurasim::test
