// One value for each mechanism of the ability table that fights have brought.

#include <fmt/format.h>
#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

constexpr Rawcode tested = "Aweb"_id;

/// Footmen with 300 of 400 life and 50 of 100 mana, no armor and no regeneration. The caster has the ability.
/// Its friend stands 100 behind it, and three foes 100, 200 and 900 before it.
struct Arena : Scene {
    explicit Arena(const std::string& cells, std::vector<std::string> others = {})
        : Scene(changes("Aweb", "Rng1=1000 " + cells,
                        changes("hfoo", "regenHP=0 def=0 manaN=100 mana0=50 dmgplus1=19 sides1=1",
                                std::move(others)))) {
        for (const auto& [x, owner] : {std::pair(0, 0), {-100, 0}, {100, 1}, {200, 1}, {900, 1}})
            spawn("hfoo"_id, x, owner, amount("300"));
        must(command::AddAbility{caster, tested});
    }

    Arena& cast(UnitId target = 0, Tick ticks = 0) {
        must(command::Cast{caster, tested, target, {150'000, 0}});
        play(ticks);
        return *this;
    }
    /// The caster's first blow, on the nearest foe.
    Arena& swing(Tick ticks = 4) {
        must(command::Attack{caster, foe});
        play(ticks);
        return *this;
    }

    /// Of all five, as in "300 300 250 300 300".
    [[nodiscard]] std::string lives() const { return all(&UnitState::life); }
    [[nodiscard]] std::string manas() const { return all(&UnitState::mana); }
    [[nodiscard]] bool is(UnitId unit, Statuses statuses) const {
        return (state(unit).statuses & statuses) != 0;
    }

    static constexpr UnitId caster = 1, ally = 2, foe = 3;

private:
    [[nodiscard]] std::string all(Amount UnitState::*pool) const {
        std::string text;
        for (UnitId unit = 1; unit <= 5; ++unit) text += (unit == 1 ? "" : " ") + (state(unit).*pool).text(2);
        return text;
    }
};

}  // namespace

TEST_CASE("Holy Light heals a friend, burns the undead, and refuses others") {
    Arena arena("code=AHhb DataA1=80");
    CHECK(arena.cast(Arena::ally).lives() == "300 380 300 300 300");
    CHECK_FALSE(arena.refusal(command::Cast{1, tested, Arena::foe}).empty());
    const UnitId skeleton = arena.spawn("uske"_id, 0, 1);
    CHECK(arena.cast(skeleton).state(skeleton).life == amount("240"));
}

TEST_CASE("a chain jumps every quarter of a second, loses a share, and ends when nobody is left") {
    CHECK(Arena("code=AOcl DataA1=100 DataB1=1000000 DataC1=0.5 Area1=500").cast(Arena::foe, 2).lives() ==
          "300 300 200 300 300");
    CHECK(Arena("code=AOcl DataA1=100 DataB1=1000000 DataC1=0.5 Area1=500").cast(Arena::foe, 50).lives() ==
          "300 300 200 250 300");
    CHECK(Arena("code=AOhw DataA1=60 DataB1=3 DataC1=0.25 Area1=500").cast(Arena::ally, 10).lives() ==
          "345 360 300 300 300");
}

TEST_CASE("a channel gives its waves until its caster gets another order") {
    Arena arena("code=AEtq DataA1=10 DataB1=1 Dur1=30 Area1=150 targs1=friend,self");
    CHECK(arena.cast(0, 25).lives() == "320 320 300 300 300");
    arena.must(command::Stop{1});
    arena.play(30);
    CHECK(arena.lives() == "320 320 300 300 300");
    CHECK(Arena("code=AHbz DataA1=2 DataB1=30 Cast1=1 Area1=60 DataF1=40").cast(0, 50).lives() ==
          "300 300 260 260 300");
    CHECK(Arena("code=AEsf DataA1=1 DataB1=0 Dur1=1 Area1=150").cast(0, 50).lives() == "300 300 290 300 300");
}

TEST_CASE("a sweep hits each foe on its way once") {
    CHECK(
        Arena("code=AOsh DataA1=75 DataC1=500 Area1=100 DataD1=100 Missilespeed=1000").cast(0, 20).lives() ==
        "300 300 225 225 300");
}

TEST_CASE("mana is burnt, drained and spent on a shield") {
    Arena burn("code=AEmb DataA1=80");
    CHECK(burn.cast(Arena::foe).lives() == "300 300 250 300 300");
    CHECK(burn.manas() == "50 50 0 50 50");
    CHECK(Arena("code=AHdr DataA1=15 DataC1=1 Dur1=2 Area1=500").cast(Arena::foe, 40).lives() ==
          "330 300 270 300 300");
    Arena shield("code=ANms DataA1=2 DataB1=0.75");
    shield.must(command::Toggle{1, tested, true});
    shield.must(command::Strike{Arena::foe, 1, amount("40")});
    CHECK(shield.lives() == "290 300 300 300 300");
    CHECK(shield.manas() == "35 50 50 50 50");
}

TEST_CASE("a stun holds a unit's order until it ends, and magic does not reach the immune") {
    Arena arena("code=AHtb DataA1=100 Dur1=2", {"Agho.code=Amim"});
    arena.must(command::Move{Arena::foe, {900'000, 0}});
    CHECK(arena.cast(Arena::foe, 20).state(Arena::foe).at.x == 100'000);
    arena.play(2);
    CHECK(arena.state(Arena::foe).at.x == 150'000);
    arena.must(command::AddAbility{4, "Agho"_id});
    CHECK_THAT(arena.refusal(command::Cast{1, tested, 4}), has("immune"));
}

TEST_CASE("sleep ends with damage, and a dispel ends a buff but no stun") {
    Arena sleep("code=AUsl Dur1=20");
    CHECK(sleep.cast(Arena::foe, 5).is(Arena::foe, status::stunned));
    sleep.must(command::Damage{Arena::foe, one});
    CHECK_FALSE(sleep.is(Arena::foe, status::stunned));

    Arena arena("code=Adis Area1=500", {"Agho.code=Acrs", "Agho.Dur1=9", "Agho.Rng1=500", "AOws.Cost1=0"});
    for (const Rawcode spell : {"Agho"_id, "AOws"_id}) {
        arena.must(command::AddAbility{1, spell});
        arena.must(command::Cast{1, spell, Arena::foe});
    }
    CHECK(arena.state(Arena::foe).extras.timed.size() == 2);
    CHECK(arena.cast().state(Arena::foe).extras.timed.size() == 1);
    CHECK(arena.is(Arena::foe, status::stunned));
}

TEST_CASE("abilities ride on a blow") {
    CHECK(Arena("code=AOcr DataA1=100 DataB1=2.5").swing().lives() == "300 300 250 300 300");
    CHECK(Arena("code=ANca DataA1=0.5 Area1=150").swing().lives() == "300 300 280 290 300");
    CHECK(Arena("code=Afbk DataA1=8 DataB1=2").swing().lives() == "300 300 264 300 300");
    CHECK(Arena("code=AIfb DataA1=5 Area1=150").swing().lives() == "300 300 275 295 300");
    CHECK(Arena("code=AIob Dur1=3").swing().state(Arena::foe).move_speed == amount("150"));
    CHECK(Arena("code=AOwk DataC1=30 Dur1=9").cast(0, 1).swing().lives() == "300 300 250 300 300");
    // The blow leaves 280, and the poison stops at 1.
    CHECK(Arena("code=Aven DataA1=500 Dur1=5").swing(13).lives() == "300 300 1 300 300");
}

TEST_CASE("defences lessen a blow or return it") {
    const auto struck = [](Arena& arena) {
        arena.must(command::Strike{Arena::foe, 1, amount("40")});
        return arena.lives();
    };
    Arena skin("code=Assk DataA1=100 DataB1=3 DataC1=12 DataE1=1");
    CHECK(struck(skin) == "272 300 300 300 300");
    Arena carapace("code=AUts DataA1=0.25 DataB1=1");
    CHECK(struck(carapace) == "260 300 290 300 300");
    CHECK(struck(Arena("code=Absk DataC1=0.5 Dur1=9").cast()) == "240 300 300 300 300");
    CHECK(struck(Arena("code=AHds Dur1=9").cast()) == "300 300 300 300 300");
    CHECK(Arena("code=AHav DataB1=500 Dur1=1").cast().lives() == "800 300 300 300 300");
    CHECK(Arena("code=AHav DataB1=500 Dur1=1").cast(0, 10).lives() == "400 300 300 300 300");
}

TEST_CASE("two Reincarnations each bring a unit back once") {
    Arena arena("code=AOre DataA1=1 Cool1=100", changes("Agho", "code=ACrn DataA1=1 Cool1=100"));
    arena.must(command::AddAbility{1, "Agho"_id});
    for (const bool returns : {true, true, false}) {
        arena.must(command::Set{.unit = 1, .life = zero});
        CHECK(arena.state(1).will_return == returns);
        arena.play(11);
        CHECK(arena.state(1).life == (returns ? amount("400") : zero));
    }
}

TEST_CASE("a corpse can be raised until it has decayed, or else eaten") {
    for (const auto& [ticks, is_raised] : {std::pair(900U, true), {940U, false}}) {
        Arena arena("code=AHre DataA1=6 Area1=900");
        arena.must(command::Set{.unit = Arena::ally, .life = zero});
        arena.play(ticks);
        CHECK(arena.world.apply(command::Cast{1, tested}).accepted() == is_raised);
        CHECK(arena.state(Arena::ally).dead != is_raised);
    }
    Arena arena("code=Acan DataA1=10 DataB1=30 Dur1=20");
    arena.must(command::Set{.unit = Arena::foe, .life = zero});
    CHECK(arena.cast(0, 100).state(1).life == amount("330"));
    CHECK_THAT(arena.refusal(command::Cast{1, tested}), has("corpse"));
}

TEST_CASE("a form keeps its share of life, even where two forms lead to each other") {
    Arena arena("code=Abrf DataA1=hfoo UnitID1=obru", changes("Agho", "code=Abrf DataA1=obru UnitID1=hfoo"));
    arena.must(command::AddAbility{1, "Agho"_id});
    CHECK(arena.cast().state(1).type == "obru"_id);
    CHECK(arena.state(1).life == amount("480"));
    CHECK(arena.events<event::OwnerChange>().at(0).type == "obru"_id);
    arena.must(command::Cast{1, "Agho"_id});
    CHECK(arena.state(1).type == "hfoo"_id);
    CHECK(arena.lives() == "300 300 300 300 300");
}

TEST_CASE("an id in a column that a spell has no use for is no error") {
    const Game game =
        demo_game({}, {{"Units/AbilityData.slk", slk({"alias|code|Area1|DataA1", "Ambb|AEmb|MBUR|50"})}});
    CHECK(game.rules->ability("Ambb"_id)->ranks.at(0).data[data_a] == amount("50"));
}

TEST_CASE("a spell that admits its caster goes on doing so when the caster changes sides") {
    Arena arena("code=AEtq DataA1=10 DataB1=1 Dur1=30 Area1=150 targs1=friend,self");
    arena.cast().must(command::Set{.unit = Arena::caster, .owner = 1});
    arena.play(25);
    CHECK(arena.lives() == "320 320 300 300 300");
}

TEST_CASE("the estimate of a spell's work counts the units that its side admits, whatever its mask") {
    const auto estimate = [](const std::string& mask) {
        return Arena("code=AHbz DataA1=2 Cast1=1 Area1=300 targs1=" + mask)
            .world.estimate_work(command::Cast{Arena::caster, tested, 0, {}})
            .to_come;
    };
    CHECK(estimate("enemy") == estimate("enemy,friend,self"));
    CHECK(estimate("enemy") > 0);
}

TEST_CASE("Mana Shield goes off when its unit loses the ability, or the research for it") {
    Arena arena("code=ANms DataA1=2 DataB1=1 checkDep=1 Requires=Rpla");
    const Command loss =
        GENERATE(Command(command::RemoveAbility{1, tested}), Command(command::Research{0, "Rpla"_id, 0}));
    arena.must(command::Research{0, "Rpla"_id, 1});
    arena.must(command::Toggle{1, tested, true});
    arena.must(command::Research{0, "Rpla"_id, 2});
    CHECK(arena.is(1, status::shielded));
    arena.must(loss);
    CHECK_FALSE(arena.is(1, status::shielded));
    CHECK(arena.state(1).extras.switched_on.empty());
}

TEST_CASE("explain names the waves that reach a unit, for as long as they go on") {
    Arena arena("code=AHbz DataA1=6 DataB1=30 Cast1=1 Area1=100");
    const auto notes = [&](UnitId unit, Viewer viewer = {}) {
        return fmt::format("{}", fmt::join(arena.world.explain(unit, 0, viewer).value().notes, "; "));
    };
    arena.cast(0, 12);
    CHECK_THAT(notes(Arena::foe), has("the waves of") && has("every 1 s, 6 times: 30 magic damage"));
    CHECK_THAT(notes(Arena::ally), !has("the waves of"));
    CHECK_THAT(notes(Arena::foe, 1), !has("the waves of"));
    arena.must(command::Stop{Arena::caster});
    CHECK_THAT(notes(Arena::foe), !has("the waves of"));
}

}  // namespace aurasim::test
