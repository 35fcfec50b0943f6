#include "sim/rules/ability_table.hpp"
#include "sim/world/commands/apply.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/casting.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::part {
namespace {

AbilityRow row_of(Trigger trigger, Selector selector, Outcomes outcomes) {
    return {"AXxx"_id, "", trigger, selector, std::move(outcomes)};
}

}  // namespace

TEST_CASE("a row whose parts do not fit together is refused, with what to change") {
    const auto fault = [](Trigger trigger, Selector selector, Outcomes outcomes) {
        return std::string(fault_of(row_of(trigger, selector, std::move(outcomes))));
    };
    const Repeat waves{{.every = B, .count = C}, Circle{}, {Damage{A}}};
    const GiveBuff while_on{.until = GiveBuff::Until::switched_off};
    CHECK(fault(Cast{}, Spot{}, {waves}).empty());
    CHECK(fault(Switched{}, Self{}, {while_on}).empty());
    CHECK(fault(Cast{}, Target{}, {If{.outcomes = {waves}}}).find("inside another part") !=
          std::string::npos);
    CHECK(fault(Cast{}, Target{}, {Also{Around{}, {Damage{A}}}}).find("Circle") != std::string::npos);
    CHECK(fault(Cast{}, Target{}, {If{.outcomes = {Also{Victims{}, {}}}}}).find("Circle") !=
          std::string::npos);
    CHECK(fault(Periodic{}, Self{}, {waves}) == "Repeat, Chain and Sweep need a Cast");
    CHECK(fault(Cast{}, Target{}, {Boost{A}}) == "Boost and a share of the blow need an OnBlow");
    CHECK(fault(Cast{}, Self{}, {Summon{}}) == "Summon and Sweep need a Cast on a Spot");
    CHECK_FALSE(
        fault(Cast{}, Spot{}, {Repeat{{.every = B, .count = C, .leash = Area}, Circle{}, {}}}).empty());
    CHECK_FALSE(fault(OnBlow{}, Victims{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Periodic{}, Circle{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Cast{}, Target{}, {GiveBuff{.statuses = status::retaliates}}).empty());
    CHECK_FALSE(fault(OnBlow{}, Target{}, {GiveBuff{.statuses = status::retaliates}, WhenStruck{{Boost{A}}}})
                    .empty());
    CHECK_FALSE(
        fault(Switched{}, Self{}, {GiveBuff{.until = GiveBuff::Until::switched_off, .seconds = A}}).empty());
    CHECK_FALSE(fault(Cast{}, Self{}, {GiveBuff{.id = GiveBuff::Id::by_pool, .life = A}}).empty());
    CHECK_FALSE(fault(OnDeath{A}, Self{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Cast{}, Self{}, {while_on}).empty());
    CHECK_FALSE(fault(Switched{}, Self{}, {GiveBuff{}}).empty());
    CHECK_FALSE(fault(Cast{}, Target{}, {GiveBuff{}, WhenStruck{{Damage{A}}}}).empty());
}

TEST_CASE("a row that would compile and then misbehave is refused") {
    const Cast autocast{.autocasts = true};
    const GiveBuff while_on{.until = GiveBuff::Until::switched_off};
    const GiveBuff fading{.stats = {{.stat = Stat::armor, .amount = A, .fade = B}}};
    const auto waves = [](Waves when, Selector selector) { return Repeat{when, selector, {Damage{A}}}; };
    const std::vector<std::pair<AbilityRow, std::string>> cases{
        {row_of(Cast{}, Target{}, {}), "no outcome"},
        {row_of(Cast{}, Spot{}, {Damage{A}}), "a Spot selects no unit"},
        {row_of(Cast{}, Corpses{}, {Restore{A}}), "act on Corpses"},
        {row_of(Cast{}, Tree{}, {Damage{A}}), "act on a Tree"},
        {row_of(Cast{}, Target{}, {ChangeForm{}}), "ChangeForm needs"},
        {row_of(Periodic{.upkeep = B}, Victims{}, {Damage{A}}), "only a flame"},
        {row_of(Periodic{}, Target{}, {Damage{A}}), "aimed at nothing"},
        {row_of(autocast, Target{}, {GiveBuff{}}), "need a Restore"},
        {row_of(autocast, Circle{}, {Restore{A}}), "an autocast selects"},
        {row_of(Switched{}, Self{}, {while_on, Also{Circle{}, {while_on}}}), "inside no other part"},
        {row_of(Cast{}, Spot{}, {waves({.every = B}, Circle{})}), "waves need an end"},
        {row_of(Cast{}, Self{}, {waves({.every = B, .while_buffed = true}, Self{})}), "need a GiveBuff"},
        {row_of(Cast{}, Spot{}, {waves({.every = B, .count = C}, Target{})}), "tied to a unit"},
        {row_of(Cast{}, Circle{}, {waves({.every = B, .count = C}, Target{})}), "once for each"},
        {row_of(Cast{}, Self{}, {Chain{Side::foes, B, C, {Damage{A}}}}), "from one Target"},
        {row_of(Cast{}, Self{}, {fading, GiveBuff{.invisible_after = C}}), "only one buff"},
        {row_of(Cast{}, Self{}, {GiveBuff{.most_life = A}}), "most_life"},
        {row_of(Cast{}, Self{}, {GiveBuff{.mana = A, .damage = B}}), "cannot both"},
        {row_of(Switched{}, Self{}, {GiveBuff{.until = while_on.until, .life = A}}), "has no end"},
    };
    for (const auto& [row, expected] : cases) CHECK_THAT(std::string(fault_of(row)), test::has(expected));
}

TEST_CASE("the rings of a Damage lie around the centre of its selector") {
    // The caster stands at 0, and casts at 500. The others stand at 100, 400 and 500.
    const auto losses = [](Selector selector, Outcomes outcomes) {
        const AbilityRow row = row_of(Cast{}, selector, std::move(outcomes));
        WorldState state(
            test::demo_game(
                test::changes(
                    "Aweb",
                    "code=AHtb DataA1=10 DataB1=50 DataC1=30 DataD1=150 Area1=450 Rng1=900 targs1=enemy"))
                .rules);
        for (const int x : {0, 100, 400, 500})
            apply_command(state,
                          command::Spawn{.type = "hfoo"_id, .owner = x == 0 ? 0 : 1, .at = {x * 1000, 0}});
        AbilityCopy ability = copy_at_rank(*state.rules, "Aweb"_id, 1).value();
        ability.row = &row;
        cast_spell(state, {state.units.find(1).value(), ability, 4, {500'000, 0}});
        std::vector<std::int64_t> lost;
        for (const UnitId unit : {2U, 3U, 4U})
            lost.push_back(health_of(state, state.units.find(unit).value()).lacking_life().floor());
        return lost;
    };
    using Losses = std::vector<std::int64_t>;
    CHECK(losses(Circle{}, {Damage{A, {{B, C}}}}) == Losses{10, 10, 30});
    CHECK(losses(Spot{}, {Also{Circle{}, {Damage{A, {{B, C}}}}}}) == Losses{10, 10, 30});
    CHECK(losses(Target{}, {Also{Circle{Circle::Centre::caster}, {Damage{A, {{D, C}}}}}}) ==
          Losses{30, 10, 0});
}

TEST_CASE("a row has the flags of its parts, however deep they lie") {
    const auto has = [](Rawcode code, Flags wanted) { return find_ability_row(code)->has_part_that(wanted); };
    CHECK(has("AOhw"_id, flag::heals));  // Healing Wave restores inside a Chain,
    CHECK(has("AOhw"_id, flag::searches));
    CHECK(has("AUfn"_id, flag::searches));  // and Frost Nova has a Circle inside an Also.
    CHECK_FALSE(has("AUfn"_id, flag::heals));
    CHECK_FALSE(has("AHtb"_id, flag::searches));
}

}  // namespace aurasim::part
