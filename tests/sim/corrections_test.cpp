// The rules that others have measured in the game, and that hold under both sets of rules.
#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// The demo's salve as an item of another kind.
std::vector<std::string> item_as(const std::string& ability, const std::string& item) {
    return changes("salv", "abilList=Ablo uses=0 " + item,
                   changes("Ablo", "Cost1=0 Area1=0 " + ability,
                           {"hfoo.regenHP=0", "Hpal.regenHP=0", "Misc.StrRegenBonus=0"}));
}

}  // namespace

TEST_CASE("a hero starts with full mana, and gaining levels adds to its life what it adds to the maximum") {
    Scene scene;
    CHECK(scene.state(scene.spawn("hmnk"_id)).mana == amount("60"));
    const UnitId hero = scene.spawn("Hpal"_id, 0, 0, amount("100"));
    const UnitState before = scene.state(hero);
    CHECK(before.mana == amount("240"));
    scene.must(command::Set{.unit = hero, .level = 3});
    CHECK(scene.state(hero).max_life > before.max_life);
    CHECK(scene.state(hero).life - before.life == scene.state(hero).max_life - before.max_life);
}

TEST_CASE("a unit dies below 0.405 life, by a blow or by a drain") {
    Scene scene({"hfoo.regenHP=-1"});
    const UnitId hit = scene.spawn("hfoo"_id, 0, 0, one);
    const UnitId drained = scene.spawn("hfoo"_id, 0, 0, amount("1.405"));
    scene.must(command::Damage{hit, amount("0.596")});
    CHECK(scene.state(hit).dead);
    CHECK(scene.world.explain(drained).value().life.seconds_until_empty == amount("1.1"));
    scene.play(10);
    CHECK_FALSE(scene.state(drained).dead);
    scene.play(1);
    CHECK(scene.state(drained).life == zero);
}

TEST_CASE("speeds have the game's floors") {
    Scene scene(changes("Ablo", "DataA1=-5", {"hfoo.spd=100", "Misc.MinUnitSpeed=150"}));
    const UnitId footman = scene.spawn("hfoo"_id);
    CHECK(scene.state(footman).move_speed == amount("150"));
    scene.must(command::Cast{scene.spawn("osha"_id), "Ablo"_id, footman});
    CHECK(scene.state(footman).attack_speed == amount("0.2"));
}

TEST_CASE("negative armor counts in whole points, up to 20") {
    for (const auto& [armor, dealt] : {std::pair("-2.5", "111.64"), std::pair("-30", "170.9894")}) {
        Scene scene({std::string("hfoo.def=") + armor, "Misc.DefenseArmor=0.06"});
        const command::Strike strike{scene.spawn("hfoo"_id), scene.spawn("hfoo"_id, 0, 1), amount("100")};
        CHECK(scene.world.apply(strike).dealt.value().text(4) == dealt);
    }
}

TEST_CASE("healing over time comes at the end of each second, and a shorter buff does not cut a longer one") {
    Scene scene(item_as("code=AIrg DataA1=30 DataB1=0 Dur1=3 Cool1=0 targs1=ground", ""));
    const UnitId footman = scene.spawn("hfoo"_id, 0, 0, amount("100"));
    scene.must(command::AddItem{footman, "salv"_id});
    scene.must(command::UseItem{footman, "salv"_id});
    scene.play(9);
    CHECK(scene.state(footman).life == amount("100"));
    CHECK(scene.state(footman).life_regen == amount("10"));
    scene.play(1);
    CHECK(scene.state(footman).life == amount("110"));
    scene.play(30);
    CHECK(scene.state(footman).life == amount("130"));
}

TEST_CASE("a potion is refused at full life, and items of one group share a cooldown") {
    std::vector<std::string> cells = item_as("code=AIhe DataA1=10 Cool1=2", "cooldownID=heal");
    cells = changes("flag", "abilList=Ahea cooldownID=heal", changes("Ahea", "Cost1=0", cells));
    Scene scene(cells);
    const UnitId footman = scene.spawn("hfoo"_id);
    for (const Rawcode item : {"salv"_id, "flag"_id}) scene.must(command::AddItem{footman, item});
    CHECK_THAT(scene.refusal(command::UseItem{footman, "salv"_id}), has("lacks nothing"));
    scene.must(command::Damage{footman, amount("100")});
    scene.must(command::UseItem{footman, "salv"_id});
    scene.play(19);
    CHECK_THAT(scene.refusal(command::UseItem{footman, "flag"_id}), has("shares its cooldown"));
    scene.play(1);
    scene.must(command::UseItem{footman, "flag"_id});
}

TEST_CASE("a tome acts when it is picked up, for good, and takes no slot") {
    Scene manual(item_as("code=AImi DataA1=50", "powerup=1"));
    const UnitId footman = manual.spawn("hfoo"_id, 0, 0, amount("100"));
    manual.must(command::AddItem{footman, "salv"_id});
    CHECK(manual.state(footman).life == amount("150"));
    CHECK(manual.state(footman).max_life == amount("450"));
    CHECK(manual.state(footman).loadout.items.empty());

    Scene tome(item_as("code=AIsm DataA1=0 DataB1=0 DataC1=2", "powerup=1"));
    const UnitId hero = tome.spawn("Hpal"_id);
    const Amount before = tome.state(hero).max_life;
    tome.must(command::AddItem{hero, "salv"_id});
    CHECK(tome.state(hero).max_life - before == amount("50"));
}

}  // namespace aurasim::test
