#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// Plays until the unit's life or mana is `goal`, and gives the time that took. Empty after an hour.
std::optional<Amount> seconds_played_until(Scene& scene, UnitId unit, Amount UnitState::*pool, Amount goal) {
    for (std::int64_t ticks = 0; ticks < 36'000; ++ticks) {
        if (scene.state(unit).*pool == goal) return Amount::whole(ticks).per_tick();
        scene.play(1);
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("the time until full counts dusks and dawns") {
    const std::string gate = GENERATE("night", "day");
    const std::string day_length = GENERATE("480", "7.3");
    Scene scene({"hfoo.regenType=" + gate, "Misc.DayLength=" + day_length});
    scene.must(command::SetTime{amount(GENERATE("8", "17.99", "23")), false});
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("200"));
    scene.play(3);
    const std::optional<Amount> told = scene.world.explain(unit).value().life.seconds_until_full;
    REQUIRE(told.has_value());
    CHECK(told == seconds_played_until(scene, unit, &UnitState::life, amount("400")));
}

TEST_CASE("the time until empty counts a drain that the nights only partly make up for") {
    Scene scene(changes("hfoo", "regenType=night regenHP=3",
                        {"Alif.DataA1=-2", "Alif.DataB1=0", "Misc.DayLength=20"}));
    scene.spawn("nfoh"_id);
    const UnitId unit = scene.spawn("hfoo"_id, 100, 0, amount("200"));
    scene.play(1);
    const RegenBreakdown life = scene.world.explain(unit).value().life;
    CHECK_FALSE(life.seconds_until_full.has_value());
    REQUIRE(life.seconds_until_empty.has_value());
    CHECK(life.seconds_until_empty == seconds_played_until(scene, unit, &UnitState::life, zero));
}

TEST_CASE("mana that comes only at night is full after some nights, and never under a frozen sun") {
    Scene scene(changes("hfoo", "abilList=Ambt manaN=200 mana0=0 regenMana=0.5"));
    const UnitId unit = scene.spawn("hfoo"_id);
    scene.must(command::SetTime{amount("12"), true});
    CHECK_FALSE(scene.world.explain(unit).value().mana.seconds_until_full.has_value());
    scene.must(command::SetTime{amount("12"), false});
    const std::optional<Amount> told = scene.world.explain(unit).value().mana.seconds_until_full;
    REQUIRE(told.has_value());
    CHECK(told == seconds_played_until(scene, unit, &UnitState::mana, amount("200")));
}

TEST_CASE("a time of millions of days is worked out without following each") {
    Scene scene(changes("hfoo", "regenType=night regenHP=1 HP=1000000001", {"Misc.DayLength=2"}));
    scene.must(command::SetTime{amount("6"), false});
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, one);
    CHECK(scene.world.explain(unit).value().life.seconds_until_full == amount("2000000000"));
}

TEST_CASE("a term of regeneration names the alias and the provider that give it, whichever aura leads") {
    Scene scene(changes("Akin", "code=AUau DataA1=0.01 DataB1=50 Name=Holy", {"AUau.DataA1=0.2"}));
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("100"));
    const UnitId holy = scene.spawn("nwar"_id, 100);
    const auto source = [&] { return scene.world.explain(unit).value().life.terms.at(1).source; };
    scene.play(1);
    CHECK(source() == "Holy (Akin) of #2");

    scene.must(command::AddAbility{unit, "AUau"_id});
    scene.play(20);
    CHECK(source() == "Holy (Akin) of #2");
    scene.must(command::Remove{holy});
    CHECK(source() == "an aura of the Unholy family");
}

}  // namespace aurasim::test
