#include "tests/support/reference/reference.hpp"

#include <utility>

#include "server/record/disk/memory.hpp"
#include "server/record/format/save.hpp"
#include "sim/model/spells.hpp"
#include "sim/rules/ability_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/mirror.hpp"
#include "tests/support/world/random_commands.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::test {
namespace {

auto comparable(UnitState it) {
    // Only dispels read these, and the reference has none.
    for (TimedBuff& buff : it.extras.timed) buff.is_bad = buff.resists_dispel = false;
    return std::tuple(static_cast<const UnitSummary&>(it), it.life, it.max_life, it.mana, it.max_mana,
                      it.invisible, it.life_regen, it.mana_regen, it.armor, it.move_speed, it.attack_speed,
                      it.from_auras, it.leads, it.effects, it.bonuses, it.extras.timed,
                      it.extras.switched_on);
}

/// How often each kind of command was accepted, and how many events there were.
struct Tally {
    std::array<std::size_t, std::variant_size_v<Command>> accepted{};
    std::size_t events = 0;
};

template <class Source>
void play_both(const std::shared_ptr<const Ruleset>& rules, Source source, Tick ticks, Tally& tally,
               const std::function<void(World&, Reference&)>& also = {}) {
    World world(rules);
    Reference reference(rules);
    while (world.tick() < ticks) {
        const std::string when = " at tick " + std::to_string(world.tick());
        for (const Command& command : source.next_tick()) {
            const Outcome outcome = world.apply(command);
            insist(outcome.accepted() == reference.apply(command), "only one of them takes command kind " +
                                                                       std::to_string(command.index()) +
                                                                       when + ": " + outcome.rejection);
            tally.accepted.at(command.index()) += outcome.accepted() ? 1U : 0U;
        }
        world.simulate();
        reference.simulate();
        insist(std::ranges::equal(world.events(), reference.events()), "the events differ" + when);
        tally.events += world.events().size();
        if constexpr (requires { source.see(world.events()); }) source.see(world.events());

        // Not every tick, so that a query cannot be what keeps the world right.
        for (const UnitId id : world.tick() % 7 == 3 ? reference.unit_ids() : std::vector<UnitId>()) {
            if (comparable(world.inspect(id).value()) != comparable(reference.inspect(id))) {
                insist(false, "unit " + std::to_string(id) + " differs" + when);
            }
        }
        if (also) also(world, reference);
        world.advance();
        reference.advance();
    }
}

std::uint64_t seed_count() {
    return setting("AURASIM_SEEDS", 64);
}

/// For each seed, plays both on random rules, with the commands of `Source(rules, seed, options...)`.
template <class Source>
Tally play_random_rules(std::uint64_t seeds, Tick ticks, auto... options) {
    Tally tally;
    const std::uint64_t first = setting("AURASIM_SEED", 0);
    for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
        INFO("AURASIM_SEED=" << seed);
        const auto rules = random_rules(seed);
        REQUIRE_NOTHROW(play_both(rules, Source(*rules, seed, options...), ticks, tally));
    }
    return tally;
}

void check_all_were_tried(const Tally& tally) {
    CHECK(std::ranges::count(tally.accepted, 0U) == 0);
    CHECK(tally.events > 1000);
}

/// Random commands among units that all have pulses or autocasts. A third of them start on one spot. Most
/// seeds use few abilities and owners, so that many casters look for the same targets. Every fourth seed has
/// more kinds of caster than a TargetFinder keeps notes for.
class CrowdOfCasters {
public:
    CrowdOfCasters(const Ruleset& rules, std::uint64_t seed)
        : commands_(rules, seed, 300), random_(seed), has_many_kinds_(seed % 4 == 0) {
        std::vector<Rawcode> all;
        for (const Ability& ability : rules.definitions().abilities) {
            if (is_switchable(ability.code) || code_has<part::Periodic>(ability.code))
                all.push_back(ability.id);
        }
        abilities_.resize(has_many_kinds_ ? 40 : 4);
        for (Rawcode& ability : abilities_) ability = random_.pick(all);
    }

    std::vector<Command> next_tick() {
        std::vector<Command> commands = commands_.next_tick();
        if (std::exchange(started_, true)) return commands;
        for (UnitId id = 1; id <= commands_.unit_count(); ++id) {
            if (has_many_kinds_) commands.emplace_back(command::Set{.unit = id, .owner = random_.below(12)});
            if (random_.one_in(3)) commands.emplace_back(command::Place{id, {}});
            for (int count = has_many_kinds_ ? 8 : 2; count != 0; --count) {
                const Rawcode ability = random_.pick(abilities_);
                commands.emplace_back(command::AddAbility{id, ability});
                commands.emplace_back(command::Toggle{id, ability, true});
            }
        }
        return commands;
    }

private:
    RandomCommands commands_;
    Random random_;
    bool has_many_kinds_;
    std::vector<Rawcode> abilities_;
    bool started_ = false;
};

std::uint64_t work_of(Shape shape, std::size_t units, Tick ticks) {
    Workload workload(shape, units);
    World world(workload.rules());
    for (; world.tick() < ticks; world.advance()) {
        world.apply(workload.next_tick(), {});
        world.simulate();
    }
    return world.work();
}

World reloaded(const World& world) {
    const auto file = std::make_shared<MemoryFile>("save");
    write_save(*file, world);
    return load_save(BlockIndex(file), world.rules()).world;
}

}  // namespace

TEST_CASE("the world equals the all-pairs reference on random rules, under every switch") {
    const Tally tally = play_random_rules<RandomCommands>(seed_count(), 400);
    check_all_were_tried(tally);
}

TEST_CASE("the world equals the reference where many units walk far, through many cells") {
    constexpr UnitId units = 300;
    constexpr int stretch = 5;
    const Tally tally = play_random_rules<RandomCommands>(seed_count() / 8 + 1, 600, units, stretch);
    CHECK(tally.events > 1000);
}

TEST_CASE("the world equals the reference on the benchmarks' workloads") {
    Tally tally;
    for (const Shape shape : {Shape::melee, Shape::armies, Shape::pile, Shape::calm, Shape::custom,
                              Shape::churn, Shape::battle, Shape::war}) {
        const Workload workload(shape, shape == Shape::pile ? 150 : 600);
        REQUIRE_NOTHROW(play_both(workload.rules(), workload, 210, tally));
    }
    CHECK(tally.events > 10'000);
}

TEST_CASE("the world equals the reference in crowds of providers") {
    Tally tally;
    for (const Shape shape : {Shape::crowd, Shape::pile}) {
        const Workload workload(shape, 1500);
        REQUIRE_NOTHROW(play_both(workload.rules(), workload, 80, tally));
    }
    CHECK(tally.events > 5000);
}

TEST_CASE("a crowd that just misses its providers is not all pairs") {
    CHECK(work_of(Shape::crowd, 20'000, 40) < 20 * work_of(Shape::crowd, 2000, 40));
}

TEST_CASE("the world equals the reference in crowds of flames and autocasters") {
    Tally tally = play_random_rules<CrowdOfCasters>(seed_count(), 40);
    const Workload camp(Shape::camp, 600);
    REQUIRE_NOTHROW(play_both(camp.rules(), camp, 150, tally));
    CHECK(tally.events > 5000);
}

TEST_CASE("a camp of flames and autocasters is not all pairs, hurt or healed") {
    // The camp is healed in about 100 ticks.
    for (const Tick ticks : {20U, 150U})
        CHECK(work_of(Shape::camp, 5000, ticks) < 20 * work_of(Shape::camp, 500, ticks));
}

TEST_CASE("the world equals the reference on every real data set") {
    if (lacks_game_files()) return;
    const std::vector<std::vector<std::string>> stacks{{"roc"},
                                                       {"tft-1.27"},
                                                       {"tft-1.32"},
                                                       {"tft-1.27", "dota-6.84"},
                                                       {"tft-1.27", "dota-icewolf"},
                                                       {"tft-1.27", "custom"}};
    Tally tally;
    for (const auto& stack : stacks) {
        // Each switch is on in one of these and off in another.
        for (const std::uint64_t choice : {0U, 0b1'1010'10110U, 0b0'0101'01001U}) {
            INFO(stack.back() << " with switches " << choice);
            GameOptions options{.switches = switches_for(choice)};
            for (const std::string& name : stack) options.data.emplace_back(shared_path("data/" + name));
            const auto rules = only_referenced(load_game(options).rules->definitions());
            for (std::uint64_t seed = choice; seed < choice + 3; ++seed) {
                REQUIRE_NOTHROW(play_both(rules, RandomCommands(*rules, seed), 300, tally));
            }
        }
    }
    check_all_were_tried(tally);
}

TEST_CASE("explain says that an aura applies exactly when a refresh would apply it") {
    Tally tally;
    std::set<Verdict> verdicts;
    const auto compare = [&](World& world, Reference& reference) {
        for (const UnitId id : reference.unit_ids()) {
            if (id % refresh_period != world.tick() % refresh_period && (id + world.tick()) % 37 != 0) {
                continue;
            }
            const Explanation explanation = world.explain(id).value();
            std::set<std::pair<UnitId, AuraId>> said;
            for (const ExplainedAura& aura : explanation.auras) {
                verdicts.insert(aura.verdict);
                insist(!aura.reason.empty(), "a verdict has no reason");
                if (aura.applies()) said.emplace(aura.provider, aura.aura);
            }
            insist(said == reference.applying(id),
                   "explain and the reference disagree on unit " + std::to_string(id));
            const Tick period = world.rules()->switches().ticks_between_refreshes();
            insist((world.tick() + explanation.refresh_in_ticks) % period == id % period,
                   "the next refresh is wrong");
        }
    };
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        INFO("seed " << seed);
        const auto rules = random_rules(seed);
        REQUIRE_NOTHROW(play_both(rules, RandomCommands(*rules, seed, 40), 150, tally, compare));
    }
    CHECK(verdicts.size() == static_cast<std::size_t>(Verdict::requirement_unmet) + 1);
}

TEST_CASE("saving and reloading at every tick changes nothing, and nor does telling combat events") {
    for (std::uint64_t seed = 0; seed < seed_count() / 4; ++seed) {
        const auto rules = random_rules(seed, Repertoire::everything);
        RandomCommands commands(*rules, seed);
        World steady(rules);
        World saved(rules);
        steady.set_combat_events(CombatEvents::all);
        while (steady.tick() < 150) {
            INFO("seed " << seed << ", tick " << steady.tick());
            for (const Command& command : commands.next_tick()) {
                REQUIRE(steady.apply(command).rejection == saved.apply(command).rejection);
            }
            steady.simulate();
            saved.simulate();
            REQUIRE(steady.tick_hash() == saved.tick_hash());
            steady.advance();
            saved.advance();
            saved = reloaded(saved);
            REQUIRE(saved.effect_count() == steady.picture().effects.size());
            REQUIRE(steady.state_hash() == saved.state_hash());
        }
    }
}

TEST_CASE("queries and rejected commands change no hash") {
    const auto rules = random_rules(5, Repertoire::everything);
    RandomCommands commands(*rules, 5);
    World quiet(rules);
    World asked(rules);
    std::size_t rejected = 0;
    while (quiet.tick() < 200) {
        for (const Command& command : commands.next_tick()) {
            const Outcome outcome = asked.apply(command);
            outcome.accepted() ? static_cast<void>(quiet.apply(command)) : static_cast<void>(++rejected);
            CHECK(asked.inspect(outcome.unit).has_value() == asked.explain(outcome.unit).has_value());
            CHECK(asked.reach(outcome.unit).has_value() == asked.glance(outcome.unit).has_value());
        }
        quiet.simulate();
        asked.simulate();
        REQUIRE(quiet.tick_hash() == asked.tick_hash());
        quiet.advance();
        asked.advance();
    }
    CHECK(quiet.state_hash() == asked.state_hash());
    CHECK(rejected > 0);
}

}  // namespace aurasim::test
