#include "sim/world/world.hpp"

#include "tests/support/world/scene.hpp"

namespace aurasim::test {

TEST_CASE("a fountain heals up to its very edge, and not the mechanical") {
    Scene scene;
    scene.spawn("nfoh"_id, 0, 15);
    const UnitId at_edge = scene.spawn("hfoo"_id, 450, 0, amount("100"));
    const UnitId beyond = scene.must(command::Spawn{0, "hfoo"_id, 0, {450'001, 0}, 1, amount("100")});
    const UnitId machine = scene.spawn("hcat"_id, 0, 0, amount("100"));
    scene.play(10);
    CHECK(scene.state(at_edge).life == amount("116.5"));
    CHECK(scene.state(beyond).life == amount("100.5"));
    CHECK(scene.state(machine).life == amount("100"));
    CHECK(scene.world.reach(1).value().at(0).units == std::vector{at_edge});
}

TEST_CASE("an hour of regeneration and a walk across the world are exact") {
    Scene scene({"hfoo.HP=1000000000", "hfoo.regenHP=0.333333", "hfoo.spd=333.333333"});
    const UnitId unit = scene.must(command::Spawn{0, "hfoo"_id, 0, {-900'000'000, -1'000'000'000}, 1, one});
    scene.must(command::Move{unit, {600'000'000, 1'000'000'000}});
    scene.play(36'000);
    CHECK(scene.state(unit).life == amount("1200.9988"));
    CHECK(scene.state(unit).at == Point{-180'000'001, -40'000'001});
}

TEST_CASE("the greatest rates fill and empty a pool, however long nobody looks") {
    Scene scene({"hmnk.regenHP=4000000000", "hmnk.regenMana=-4000000000"});
    const UnitId monk = scene.must(command::Spawn{0, "hmnk"_id, 0, {}, 1, amount("1"), amount("50")});
    scene.play(100);
    CHECK(scene.state(monk).life == scene.state(monk).max_life);
    CHECK(scene.state(monk).mana == zero);
}

TEST_CASE("a strike goes through armor, then lifesteal, then thorns") {
    Scene scene;
    const UnitId attacker = scene.spawn("obru"_id, 0, 0, amount("100"));
    const UnitId target = scene.spawn("hfoo"_id, 0, 1);
    scene.must(command::AddAbility{attacker, "AUav"_id});
    scene.must(command::AddAbility{target, "AEah"_id});
    scene.play(1);
    scene.must(command::Strike{attacker, target, amount("118")});
    CHECK(scene.state(target).life == amount("300"));
    CHECK(scene.state(attacker).life == amount("100.05") + amount("20") - amount("17.7"));
}

TEST_CASE("explain gives the deciding reason in words") {
    Scene scene;
    const UnitId weak = scene.spawn("nwar"_id);
    const UnitId unit = scene.spawn("hfoo"_id, 100, 0, amount("390"));
    const UnitId enemy = scene.spawn("hfoo"_id, 100, 1);
    const UnitId far = scene.spawn("hfoo"_id, 700);
    const UnitId ghost = scene.spawn("uwra"_id);
    scene.play(1);
    CHECK(scene.reason(unit, weak) == "applies: gives +1 armor");
    CHECK(scene.reason(far, weak) == "out of range: the distance is 700 and Area is 500");
    CHECK_THAT(scene.reason(enemy, weak),
               has("asks for friend") && has("player 0 is not allied to player 1"));
    CHECK(scene.reason(ghost, weak) == "the recipient is invisible: it has Ghost");

    const UnitId strong = scene.spawn("Hpal"_id);
    CHECK(scene.world.explain(unit, strong).value().notes.at(0) ==
          "Paladin (Hpal) #6 has not learned Devotion Aura (AHad)");
    CHECK(scene.world.explain(unit).value().notes == scene.world.explain(unit, strong).value().notes);
    scene.must(command::Learn{strong, "AHad"_id});
    CHECK(scene.reason(unit, strong) == "will apply at the refresh in 1 tick, giving +2 armor");
    CHECK_THAT(scene.reason(unit, weak), has("beaten by Devotion Aura (AHad) rank 1 of Paladin (Hpal) #6") &&
                                             has("stronger by 1") && has("still held"));
    scene.must(command::Set{.unit = strong, .hidden = true});
    CHECK(scene.reason(unit, strong) == "the provider is hidden");
    CHECK(scene.world.explain(unit).value().life.seconds_until_full == amount("19.9"));
}

TEST_CASE("explain breaks regeneration into terms, and says what stops one") {
    Scene scene;
    const UnitId baron = scene.spawn("Ubar"_id);
    scene.must(command::AddItem{baron, "ring"_id});
    scene.play(1);
    const RegenBreakdown life = scene.world.explain(baron).value().life;
    REQUIRE(life.terms.size() == 3);
    CHECK(life.terms[1].source == "Strength 21");
    CHECK(life.terms[1].per_second == amount("1.05"));
    CHECK_THAT(life.terms[1].stopped_by, has("blight"));
    CHECK(life.per_second == amount("3"));
}

TEST_CASE("a rejection names the unit and the cause") {
    Scene scene;
    const UnitId fountain = scene.spawn("nfoh"_id);
    CHECK_THAT(scene.world.apply(command::Move{fountain, {}}).rejection,
               has("Fountain of Health (nfoh) #1 has no speed"));
    CHECK_THAT(scene.world.apply(command::Spawn{0, "hfo0"_id}).rejection, has("did you mean \"hfoo\""));
    CHECK_THAT(scene.world.apply(command::AddAbility{fountain, "AHad"_id, 4}).rejection,
               has("ranks are 1 to 3"));
    CHECK(scene.spawn("hfoo"_id) == 2);
}

TEST_CASE("playing a tick out of order throws, and changes nothing") {
    Scene scene;
    const UnitId unit = scene.spawn("hfoo"_id);
    scene.must(command::Move{unit, {9'000'000, 0}});
    World& world = scene.world;
    CHECK_THROWS_WITH(world.advance(), has("call simulate() first"));
    CHECK(world.tick() == 0);

    world.simulate();
    const Point after_one_step = scene.state(unit).at;
    const std::vector<Command> stop{command::Stop{unit}};
    CHECK_THROWS_WITH(world.simulate(), has("call advance() first"));
    CHECK_THROWS_AS(world.apply(stop.front()), std::logic_error);
    CHECK_THROWS_AS(world.apply(stop, {}), std::logic_error);
    CHECK_THROWS_AS(world.save_units([](const SavedUnit& /*unit*/) {}), std::logic_error);
    CHECK_THROWS_AS(world.restore({}), std::logic_error);
    world.advance();
    CHECK_THROWS_AS(world.advance(), std::logic_error);

    scene.play(1);
    CHECK(after_one_step.x > 0);
    CHECK(scene.state(unit).at.x == 2 * after_one_step.x);
}

TEST_CASE("a batch goes on past a rejection when nobody listens for one") {
    Scene scene;
    const UnitId unit = scene.spawn("hfoo"_id);
    const std::vector<Command> commands{command::Stop{unit + 1}, command::Place{unit, {5000, 0}}};
    scene.world.apply(commands, {});
    CHECK(scene.state(unit).at.x == 5000);
}

TEST_CASE("a saved unit that no world could hold is refused") {
    Scene scene;
    scene.spawn("nwar"_id);
    scene.play(1);
    SavedUnit sound;
    scene.world.save_units([&](const SavedUnit& unit) { sound = unit; });
    const auto refusal = [&](const std::function<void(SavedUnit&)>& spoil) {
        SavedUnit unit = sound;
        spoil(unit);
        return error_of([&] { World(scene.world.rules(), scene.world.save_globals()).restore(unit); });
    };
    CHECK(refusal([](SavedUnit& /*unit*/) {}) == "no error");
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.life += one; }), has("unit 1") && has("maximum"));
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.owner = 16; }), has("owner"));
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.loadout.abilities[0].rank = 2; }), has("rank"));
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.auras[0].lead = 9999; }), has("unknown aura"));
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.effects[0].id = 9999; }), has("never spawned"));
    CHECK_THAT(refusal([](SavedUnit& unit) { unit.order = {{1000, 0}, amount("2")}; }), has("past its goal"));
}

}  // namespace aurasim::test
