// The tick's fast paths restate rules of sim/model. These tests hold each equal to the rule that it stands
// for, by asking the model about every pair of units. So they cover the auras that miss as well as those that
// hit.
#include "sim/model/cadence.hpp"
#include "sim/world/commands/apply.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/held_auras.hpp"
#include "sim/world/tick.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/mirror.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {
namespace {

using Winners = std::vector<std::pair<Lead, FamilyAmounts>>;

Winners winners_among(const WorldState& state, const Body& body, std::span<const Lead> reaching) {
    Winners all;
    for_each_group(
        *state.rules, reaching, state.stats(body).bases[state.day],
        [&](const GroupWinners& winners) { all.emplace_back(winners.lead.by, winners.amounts()); });
    return all;
}

/// The auras that reach a unit by the model alone, sorted by aura.
std::vector<Lead> reaching_by_model(const WorldState& state, const Body& body, bool only_live,
                                    std::set<Verdict>& verdicts) {
    std::vector<Lead> reaching;
    state.units.for_each([&](Slot slot) {
        const UnitFacts provider = state.facts(state.units.body(slot));
        for (const AuraId id : state.stats(slot).auras) {
            const Aura& aura = state.rules->aura(id);
            if (only_live && !aura.live) continue;
            const Verdict verdict =
                reach_verdict(aura, provider, state.facts(body), state.alliances, state.rules->switches());
            verdicts.insert(verdict);
            if (verdict == Verdict::applies) reaching.push_back({id, provider.id});
        }
    });
    std::ranges::stable_sort(reaching, {}, &Lead::aura);
    return reaching;
}

/// Plays random worlds. `before` sees each tick after its commands, and `after` once it is simulated.
void play_random_worlds(std::uint64_t seeds, Tick ticks, const std::function<void(WorldState&)>& before,
                        const std::function<void(WorldState&)>& after) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        INFO("seed " << seed);
        WorldState state(random_rules(seed));
        RandomCommands commands(*state.rules, seed, 50);
        for (TickRunner runner(1); state.now < ticks; TickRunner::advance(state)) {
            for (const Command& command : commands.next_tick()) apply_command(state, command);
            if (before) REQUIRE_NOTHROW(before(state));
            runner.simulate(state);
            if (after) REQUIRE_NOTHROW(after(state));
        }
    }
}

}  // namespace

TEST_CASE("both aura queries find what the model says, on every SIMD target") {
    std::set<Verdict> verdicts;
    std::size_t served_by_batch = 0;
    const auto check_grid = [&](const WorldState& state, const AuraGrid& grid) {
        std::vector<const Body*> bodies;
        std::vector<Point> places;
        state.units.for_each([&](Slot slot) {
            bodies.push_back(&state.units.body(slot));
            places.push_back(state.position(*bodies.back()));
        });
        BatchAuraQuery& batch = BatchAuraQuery::of_this_thread();
        batch.run(state, grid, bodies, places);
        AuraQuery single;
        for (std::size_t unit = 0; unit < bodies.size(); ++unit) {
            const Body& body = *bodies[unit];
            const Winners wanted =
                winners_among(state, body, reaching_by_model(state, body, grid.is_live(), verdicts));
            insist(winners_among(state, body, single.run(state, grid, body, places[unit])) == wanted,
                   "AuraQuery differs from the model");
            if (batch.needs_slow_path(unit)) continue;
            insist(winners_among(state, body, batch.leads(unit).used()) == wanted,
                   "BatchAuraQuery differs from the model");
            served_by_batch += wanted.size();
        }
    };
    for (const std::int64_t target : simd_targets()) {
        use_simd_target(target);
        play_random_worlds(8, 60, {}, [&](WorldState& state) {
            if (state.now % 10 != 0) return;
            for (AuraGrid* grid : {&state.aura_grid, &state.live_grid}) {
                grid->update_lists(*state.rules, state.alliances);
                check_grid(state, *grid);
            }
        });
    }
    use_simd_target(0);
    CHECK(served_by_batch > 1000);
    CHECK(verdicts == std::set{Verdict::applies, Verdict::recipient_inactive, Verdict::provider_inactive,
                               Verdict::out_of_range, Verdict::refused_by_mask, Verdict::refused_by_family});
}

TEST_CASE("a walker that sleeps has the speed that the model says") {
    std::set<Verdict> verdicts;
    std::map<UnitId, Amount> steps;
    std::size_t checked = 0;
    const auto work_out_steps = [&](WorldState& state) {
        steps.clear();
        state.units.for_each([&](Slot slot) {
            const Body& body = state.units.body(slot);
            // An attacker may start another walk within the tick.
            if (!body.walking() || body.has_attack_order) return;
            StatSheet sums = received_sums(state, slot);
            add_live_groups(sums, *state.rules, reaching_by_model(state, body, true, verdicts),
                            state.stats(body).bases[state.day]);
            steps[body.id] = move_speed(state.stats(body), sums[Stat::move_speed]).per_tick();
        });
    };
    play_random_worlds(8, 150, work_out_steps, [&](WorldState& state) {
        for (const auto& [id, step] : steps) {
            const Body& body = state.units.body(state.units.find(id).value());
            insist(!body.walking() || state.walks[body.walk].step == step, "a walker has an old speed");
            ++checked;
        }
    });
    CHECK(checked > 1000);
}

TEST_CASE("a unit whose refresh is skipped holds what the model says") {
    std::set<Verdict> verdicts;
    std::size_t checked = 0;
    WorkerPool workers(1);
    // Later steps of a tick may kill a provider, so a copy plays only up to the refresh.
    const auto check_refresh = [&](const WorldState& original) {
        WorldState state = original;
        MovementStep(workers).run(state);
        RefreshStep(workers).run(state);
        state.units.for_each([&](Slot slot) {
            const Body& body = state.units.body(slot);
            if (refresh_phase(body.id) != refresh_phase(state.now)) return;
            std::vector<HeldAura> wanted;
            for (const auto& [lead, amounts] :
                 winners_among(state, body, reaching_by_model(state, body, false, verdicts))) {
                wanted.push_back(kept_of(*state.rules, lead, amounts));
            }
            std::vector<HeldAura> held;
            list_held(state, slot, held);
            // The reference covers what lingers, and what a lingering aura keeps waiting.
            if (state.rules->switches().auras_linger()) return;
            insist(held == wanted, "a due unit holds other auras than the model gives it");
            checked += wanted.size();
        });
    };
    play_random_worlds(8, 150, check_refresh, {});
    CHECK(checked > 1000);
}

TEST_CASE("a pool that is read late has what adding its rate in each tick gives") {
    WorldState state(demo_game().rules);
    Random random(3);
    const Amount maximum = Amount::whole(100);
    for (int round = 0; round < 300; ++round) {
        const Pool pool{random.amount(0, 100), {random.amount(-9, 9), random.amount(-9, 9)}};
        const Tick since = state.regenerations;
        Amount stepped = pool.value;
        for (int ticks = random.between(1, 64); ticks != 0; --ticks) {
            if (random.one_in(12)) {
                state.day = !state.day;
                state.daylight_changed_at = state.regenerations;
            }
            state.recent_days = state.recent_days << 1U | one_if(state.day);
            ++state.regenerations;
            stepped = std::clamp(stepped + pool.per_tick[state.day], zero, maximum);
        }
        REQUIRE(current_value(state, pool, since, maximum) == stepped);
    }
}

TEST_CASE("the search for units near a point finds exactly those that a spell's area covers") {
    Random random(1);
    std::size_t hits = 0;
    std::size_t misses = 0;
    const auto compare = [&](WorldState& state) {
        state.units.for_each([&](Slot caster) {
            if (!random.one_in(20)) return;
            const SpellArea area(state.facts(state.units.body(caster)), random.amount(-50, 1500),
                                 parse_words(random.pick(std::array{"", "friend", "enemy,ground"})));
            std::vector<UnitId> expected;
            state.units.for_each([&](Slot slot) {
                const UnitFacts unit = state.facts(state.units.body(slot));
                area.covers(unit, state.alliances) ? expected.push_back(unit.id)
                                                   : static_cast<void>(++misses);
            });
            std::ranges::sort(expected);
            hits += expected.size();
            REQUIRE(std::ranges::equal(units_in(state, area), expected, {}, &NearbyUnit::id));
        });
    };
    play_random_worlds(8, 100, compare, compare);
    CHECK(std::min(hits, misses) > 1000);
}

TEST_CASE("sets of owners agree with the relation of each owner") {
    for (const int players : {12, 24}) {
        for (const bool creeps_are_enemies : {false, true}) {
            Switches switches;
            switches.players = players;
            switches.creeps_are_enemies = creeps_are_enemies;
            Alliances alliances(switches);
            const int slots = alliances.slots();
            for (int pair = 0; pair < slots * slots; pair += 3)
                alliances.set(pair / slots, pair % slots, pair % 5 != 0);
            for (int pair = 0; pair < slots * slots; ++pair) {
                const int viewer = pair / slots;
                const int owner = pair % slots;
                const auto holds = [&](Owners owners) { return (owners & Alliances::bit(owner)) != 0; };
                for (const Traits relation : {trait::own, trait::ally, trait::enemy, trait::neutral})
                    REQUIRE(holds(alliances.seen_as(viewer, relation)) ==
                            (alliances.relation(viewer, owner) == relation));
                for (const part::Side side : {part::Side::by_mask, part::Side::foes, part::Side::friends,
                                              part::Side::all, part::Side::own})
                    REQUIRE(holds(owners_on_side(side, viewer, alliances)) ==
                            is_on_side(side, viewer, owner, alliances));
            }
        }
    }
}

TEST_CASE("day and night never change before the clock's next turn") {
    for (const auto& [dawn, dusk, length] :
         {std::tuple("6", "18", "48"), {"0", "24", "7.3"}, {"18", "6", "10"}, {"5.5", "99", "0.1"}}) {
        Constants constants;
        constants.dawn = Amount::parse(dawn).value();
        constants.dusk = Amount::parse(dusk).value();
        constants.day_length = Amount::parse(length).value();
        const ClockSetting setting{.hour = Amount::millionths(5'999'999), .tick = 3};
        int changes = 0;
        int turns = 0;
        bool day = false;
        for (Tick tick = 3, next_turn = 3; tick < 2000; ++tick) {
            const ClockReading clock(constants, setting, tick);
            if (tick < next_turn) {
                REQUIRE(clock.is_day() == day);
                continue;
            }
            changes += clock.is_day() != day ? 1 : 0;
            day = clock.is_day();
            next_turn = tick + clock.ticks_to_next_turn();
            ++turns;
        }
        // Four days and a little, each with a dawn, a dusk and a midnight.
        if (length == std::string_view("48")) CHECK(std::pair(changes, turns) == std::pair(9, 14));
    }
}

}  // namespace aurasim::test
