#include "sim/rules/ability_table.hpp"
#include "sim/world/commands/apply.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/spells/outcomes.hpp"
#include "sim/world/spells/selectors.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::part {
namespace {

AbilityRow row_of(Trigger trigger, Selector selector, Outcomes outcomes) {
    return {"AXxx"_id, "", trigger, selector, std::move(outcomes)};
}

using Losses = std::vector<std::int64_t>;

/// An ability whose row is not in the table. Its caster, unit 1, stands at 0, and three foes at 100, 400 and
/// 500.
struct NewRow {
    explicit NewRow(AbilityRow its_row) : row(std::move(its_row)) {
        for (const int x : {0, 100, 400, 500})
            apply_command(state,
                          command::Spawn{.type = "hfoo"_id, .owner = x == 0 ? 0 : 1, .at = {x * 1000, 0}});
        ability.row = &row;
    }

    [[nodiscard]] Slot slot(UnitId unit) const { return state.units.find(unit).value(); }

    /// The life that each foe lacks.
    [[nodiscard]] Losses losses() const {
        Losses lost;
        for (const UnitId unit : {2U, 3U, 4U})
            lost.push_back(health_of(state, slot(unit)).lacking_life().floor());
        return lost;
    }

    AbilityRow row;
    WorldState state{
        test::demo_game(
            test::changes(
                "Aweb", "code=AHtb DataA1=10 DataB1=50 DataC1=30 DataD1=150 Area1=450 Rng1=900 targs1=enemy",
                {"hfoo.manaN=50", "hfoo.mana0=50"}))
            .rules};
    AbilityCopy ability = copy_at_rank(*state.rules, "Aweb"_id, 1).value();
};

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
        {row_of(Cast{}, Spot{}, {waves({.every = B, .count = C}, Target{})}), "aimed at no unit"},
        {row_of(Cast{}, Self{}, {Also{Target{}, {Damage{A}}}}), "aimed at no unit"},
        {row_of(Cast{}, Target{}, {Revive{}}), "do not act on the living"},
        {row_of(Cast{}, Self{}, {Also{Corpses{}, {Damage{A}}}}), "act on Corpses"},
        {row_of(OnBlow{OnBlow::Stage::follow}, Target{}, {Boost{A}}), "has landed"},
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
    const auto losses = [](Selector selector, Outcomes outcomes) {
        NewRow spell(row_of(Cast{}, selector, std::move(outcomes)));
        cast_spell(spell.state, {spell.slot(1), spell.ability, 4, {500'000, 0}});
        return spell.losses();
    };
    CHECK(losses(Circle{}, {Damage{A, {{B, C}}}}) == Losses{10, 10, 30});
    CHECK(losses(Spot{}, {Also{Circle{}, {Damage{A, {{B, C}}}}}}) == Losses{10, 10, 30});
    CHECK(losses(Target{}, {Also{Circle{Circle::Centre::caster}, {Damage{A, {{D, C}}}}}}) ==
          Losses{30, 10, 0});
}

TEST_CASE("the damage for burnt mana is added to a blow, or dealt by itself once the blow has landed") {
    const bool has_landed = GENERATE(false, true);
    NewRow rider(row_of(OnBlow{}, Target{}, {TakeMana{.amount = A, .damage = constant(Amount::whole(2))}}));
    BlowChanges blow{.raw = one, .has_landed = has_landed};
    const NearbyUnit victim = rider.state.locate(rider.slot(2));
    apply_outcomes(rider.state, {.ability = rider.ability, .caster = 1, .target = 2, .blow = &blow},
                   rider.row.outcomes, {&victim, 1});
    CHECK(blow.added == Amount::whole(has_landed ? 0 : 20));
    CHECK(rider.losses() == Losses{has_landed ? 20 : 0, 0, 0});
}

TEST_CASE("whom a pulse may reach follows from its selectors, their sides and their radii") {
    const auto reached = [](Selector selector, Outcomes outcomes) {
        const NewRow pulse(row_of(Periodic{}, selector, std::move(outcomes)));
        const Action action = action_of(pulse.state, {pulse.slot(1), pulse.ability});
        std::vector<UnitId> units{1, 2, 3, 4};
        std::erase_if(units, [&](UnitId unit) {
            return !may_select(pulse.state, action, selector, pulse.row.outcomes, pulse.slot(unit));
        });
        return units;
    };
    using Units = std::vector<UnitId>;
    const Circle near_foes{Circle::Centre::caster, Side::foes, D};
    CHECK(reached(Victims{}, {Damage{A}}) == Units{2, 3});
    CHECK(reached(Circle{Circle::Centre::caster, Side::friends}, {Restore{A}}) == Units{1});
    CHECK(reached(near_foes, {Damage{A}}) == Units{2});
    CHECK(reached(Self{}, {Restore{A}, Also{near_foes, {Damage{A}}}}) == Units{1, 2});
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
