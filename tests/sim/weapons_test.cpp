#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// Footmen without armor or regeneration, who strike for exactly 20.
Scene field(const std::string& footman = "", std::vector<std::string> others = {}) {
    Scene scene(
        changes("hfoo", "regenHP=0 def=0 dmgplus1=19 sides1=1 cool1=1.35 " + footman, std::move(others)));
    scene.world.set_combat_events(CombatEvents::visible);
    return scene;
}

/// Plays, and returns the ticks in which the unit was hit.
std::vector<Tick> hits_on(Scene& scene, UnitId unit, Tick ticks) {
    std::vector<Tick> found;
    for (; ticks != 0; --ticks, scene.world.advance()) {
        scene.world.simulate();
        for (const event::Combat& each : scene.events<event::Combat>()) {
            if (each.what == event::Combat::What::hit && each.unit == unit)
                found.push_back(scene.world.tick());
        }
    }
    return found;
}

/// What each of these units has lost after one footman's first blow at the first of them.
std::vector<Amount> losses(Scene scene, const std::vector<int>& places, Tick ticks = 12) {
    const UnitId attacker = scene.spawn("hfoo"_id);
    for (const int x : places) scene.spawn("hfoo"_id, x, 1);
    scene.must(command::Attack{attacker, attacker + 1});
    scene.play(ticks);
    std::vector<Amount> lost;
    for (UnitId unit = attacker + 1; lost.size() < places.size(); ++unit)
        lost.push_back(amount("400") - scene.state(unit).life);
    return lost;
}

std::vector<Amount> amounts(std::initializer_list<const char*> texts) {
    std::vector<Amount> all;
    for (const char* text : texts) all.push_back(amount(text));
    return all;
}

}  // namespace

TEST_CASE("a swing carries the remainder of its cooldown, and nothing attacks unordered") {
    Scene scene = field();
    const UnitId attacker = scene.spawn("hfoo"_id);
    const UnitId target = scene.spawn("hfoo"_id, 100, 1);
    scene.must(command::Attack{attacker, target});
    // Releases come at 0.4, 1.75, 3.1 and 4.45 s.
    CHECK(hits_on(scene, target, 50) == std::vector<Tick>{3, 17, 30, 44});
    CHECK(scene.state(target).life == amount("320"));
    CHECK(scene.state(attacker).life == amount("400"));
    scene.must(command::Stop{attacker});
    CHECK(hits_on(scene, target, 50).empty());
}

TEST_CASE("a blow meets armor and the table, and takes whole numbers from auras and dice from research") {
    CHECK(losses(field("def=5"), {100}) == std::vector{amount("20").scaled(one, amount("1.3"))});
    CHECK(losses(field("atkType1=pierce defType=small"), {100}) == amounts({"40"}));
    CHECK(losses(field("dmgplus1=0 defType=divine"), {100}) == amounts({"1"}));
    CHECK(losses(field("abilList=Abnr", {"Abnr.DataA1=0.12"}), {100}) == amounts({"22"}));
    Scene scene = field("", changes("Rpla", "effect1=ratd base1=2 effect2=ratx base2=5"));
    scene.must(command::Research{0, "Rpla"_id});
    const std::vector<Amount> researched = losses(std::move(scene), {100});
    CHECK(researched == amounts({"27"}));
}

TEST_CASE("a missile takes its time, splashes in rings, and bounces to new foes") {
    const std::string missile = "rangeN1=600 Missilespeed=500 weapTp1=";
    CHECK(losses(field(missile + "missile"), {500}, 13) == amounts({"0"}));
    CHECK(losses(field(missile + "missile"), {500}, 14) == amounts({"20"}));
    CHECK(losses(field(missile + "msplash Farea1=50 Harea1=100 Qarea1=200"), {200, 250, 300, 400, 401}) ==
          amounts({"20", "20", "10", "5", "0"}));
    CHECK(losses(field(missile + "mbounce Farea1=100 targCount1=3 damageLoss1=0.5"), {100, 150, 250, 300}) ==
          amounts({"20", "10", "5", "0"}));
}

TEST_CASE("blows of one tick all land, so a low id gives no edge") {
    Scene scene = field("HP=40");
    const std::array units{scene.spawn("hfoo"_id), scene.spawn("hfoo"_id, 500, 1)};
    for (const UnitId unit : units) scene.must(command::Attack{unit, 0, {250'000, 0}});
    scene.play(60);
    for (const UnitId unit : units) CHECK(scene.state(unit).dead);
}

TEST_CASE("attack is refused with the reason") {
    Scene scene = field();
    const UnitId footman = scene.spawn("hfoo"_id);
    CHECK_THAT(scene.refusal(command::Attack{footman, scene.spawn("hfly"_id)}), has("is air"));
    CHECK_THAT(scene.refusal(command::Attack{footman, scene.spawn("nfoh"_id)}), has("is invulnerable"));
    CHECK_THAT(scene.refusal(command::Attack{footman, footman}), has("itself"));
    CHECK_THAT(scene.refusal(command::Attack{scene.spawn("owrd"_id), footman}), has("has no weapon"));
}

TEST_CASE("chance follows the seed, and comes true about as often as it says") {
    const auto lost = [](std::uint64_t seed, const std::string& ability) {
        Scene scene = field("HP=1000000 cool1=0.1 dmgpt1=0 abilList=Aweb", changes("Aweb", ability));
        scene.must(command::Seed{seed});
        scene.must(command::Attack{scene.spawn("hfoo"_id), scene.spawn("hfoo"_id, 100, 1)});
        scene.play(4000);
        return 2'000'000 - (scene.state(1).life + scene.state(2).life).floor();
    };
    const std::string evasion = "code=AEev DataA1=0.25";
    CHECK(lost(1, evasion) == lost(1, evasion));
    CHECK(lost(1, evasion) != lost(2, evasion));
    // Of 4,000 blows of 20. The margins are four standard deviations.
    CHECK(std::abs(lost(1, evasion) - 60'000) < 2200);
    CHECK(std::abs(lost(1, "code=AOcr DataA1=15 DataB1=3") - 104'000) < 2200);
}

TEST_CASE("a cooldown of 0 is one blow a tick, and a million dice are not rolled one by one") {
    CHECK(losses(field("cool1=0"), {100}, 10) == amounts({"200"}));
    CHECK(losses(field("dice1=1000000 sides1=6"), {100}) == amounts({"400"}));
}

TEST_CASE("attackers on one spot are not all pairs") {
    const auto work = [](int units) {
        Scene scene = field();
        for (int count = 0; count < units; ++count)
            scene.must(command::Attack{scene.spawn("hfoo"_id, 0, count % 2)});
        scene.play(20);
        return scene.world.work();
    };
    CHECK(work(10'000) < 20 * work(1000));
}

TEST_CASE("research lengthens a range, enables a weapon, adds bounces and sharpens barricades") {
    const auto after = [](const std::string& effect, const std::string& footman, int player = 0) {
        Scene scene = field(footman, changes("Rpla", effect, {"Aweb.code=Aspi"}));
        scene.must(command::Research{player, "Rpla"_id});
        return scene;
    };
    CHECK(losses(after("effect1=ratr base1=400", ""), {500}, 4) == amounts({"20"}));
    CHECK(losses(after("effect1=renw base1=2", "cool2=9 dmgplus2=7 rangeN2=100"), {100}) == amounts({"7"}));
    CHECK(losses(after("effect1=ratc base1=1", "weapTp1=mbounce targCount1=1 Farea1=100"), {100, 150, 200}) ==
          amounts({"20", "20", "0"}));
    Scene spiked = after("effect1=rspi base1=5 effect2=rspp base2=0.25", "abilList=Aweb");
    const UnitId barricade = spiked.spawn("hfoo"_id);
    const UnitId attacker = spiked.spawn("hfoo"_id, 100, 1);
    spiked.must(command::Strike{attacker, barricade, amount("20")});
    CHECK(spiked.state(attacker).life == amount("390"));
}

}  // namespace aurasim::test
