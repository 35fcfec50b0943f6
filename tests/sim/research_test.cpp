#include "sim/rules/upgrade_effects.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {

TEST_CASE("each upgrade effect gives what its row of the rules says") {
    // A monk has 260 life, 0.5 a second, 240 mana, 0.8 a second, no armor and a speed of 240. At level 2, V
    // is 0.5.
    using Read = Amount (*)(const UnitState&);
    const std::vector<std::tuple<std::string, Read, std::string>> rows{
        {"rhpx", [](const UnitState& it) { return it.max_life; }, "260.5"},
        {"rhpo", [](const UnitState& it) { return it.max_life; }, "390"},
        {"rmnx", [](const UnitState& it) { return it.max_mana; }, "240.5"},
        {"rman", [](const UnitState& it) { return it.mana; }, "90"},
        {"rhpr", [](const UnitState& it) { return it.life_regen; }, "0.75"},
        {"rmnr", [](const UnitState& it) { return it.mana_regen; }, "1.3"},
        {"rarm", [](const UnitState& it) { return it.armor; }, "6"},
        {"rats", [](const UnitState& it) { return it.attack_speed; }, "1.5"},
        {"rmvx", [](const UnitState& it) { return it.move_speed; }, "240.5"},
        {"rmov", [](const UnitState& it) { return it.move_speed; }, "360"},
    };
    // The others act on abilities, weapons and thorns.
    REQUIRE(rows.size() + 9 == upgrade_effect_kinds().size());
    for (const auto& [effect, read, expected] : rows) {
        INFO(effect);
        Scene scene(changes("Rpla", "effect1=ratx base2=0.2 mod2=0.3 effect2=" + effect,
                            changes("hmnk", "upgrades=Rpla,Rpla defUp=3")));
        const UnitId own = scene.spawn("hmnk"_id);
        const UnitId other = scene.spawn("hmnk"_id, 0, 1);
        scene.must(command::Research{0, "Rpla"_id, 2});
        CHECK(read(scene.state(own)) == amount(expected));
        CHECK(read(scene.state(other)) != amount(expected));
        scene.must(command::Set{.unit = other, .owner = 0});
        CHECK(read(scene.state(other)) == amount(expected));
    }
}

TEST_CASE("research raises an aura's rank and its DataA, and one that names nothing does nothing") {
    const auto armor_with = [](const std::string& effect, const std::string& code) {
        Scene scene;
        scene.world = World(
            demo_game({}, {{"Units/UpgradeData.slk",
                            slk({"id|maxlevel|effect1|base1|code1", "Rpla|1|" + effect + "|1.5|" + code})}})
                .rules);
        const UnitId unit = scene.spawn("hfoo"_id);
        scene.must(command::AddAbility{unit, "AHad"_id});
        scene.must(command::Research{0, "Rpla"_id});
        scene.play(1);
        return scene.state(unit).from_auras[Stat::armor];
    };
    CHECK(armor_with("rlev", "AHad") == amount("4"));
    CHECK(armor_with("raud", "AHad") == amount("3.5"));
    CHECK(armor_with("rlev", "Azzz") == amount("2"));
    CHECK(armor_with("raud", "") == amount("2"));
}

TEST_CASE("research is rejected for an unknown upgrade, level or player") {
    Scene scene;
    CHECK_THAT(scene.refusal(command::Research{0, "Rplb"_id}), has("did you mean \"Rpla\""));
    CHECK_THAT(scene.refusal(command::Research{0, "Rpla"_id, 3}), has("levels are 0 to 2"));
    CHECK_THAT(scene.refusal(command::Research{16, "Rpla"_id}), has("no player 16"));
}

TEST_CASE("each further passive gives what its row of the rules says") {
    // A paladin wears two of them, each with A = 0.25 or 2.
    const auto wearing = [](const std::string& cells, std::vector<std::string> others = {}) {
        Scene scene(changes("AIms", cells, std::move(others)));
        const UnitId hero = scene.spawn("Hpal"_id);
        scene.must(command::AddItem{hero, "boot"_id});
        scene.must(command::AddItem{hero, "boot"_id});
        return scene.state(hero);
    };
    CHECK(wearing("code=Aamk DataC1=2").max_life == amount("720"));
    CHECK(wearing("code=AIas DataA1=0.25").attack_speed == amount("1.74"));
    CHECK(wearing("code=AIat DataA1=2").bonuses[Stat::damage_flat] == amount("4"));
    CHECK(wearing("code=AIva DataA1=0.25").bonuses[Stat::lifesteal] == amount("0.25"));
    CHECK(wearing("DataA1=2").move_speed == amount("262"));
    CHECK(wearing("DataA1=2", {"Misc.MoveSpeedBonusesStack=1"}).move_speed == amount("264"));
    CHECK(wearing("DataA1=2", {"Hpal.spd=0"}).move_speed == zero);
}

TEST_CASE("a building spreads or clears blight when it spawns") {
    Scene scene(changes("Aweb", "code=Abli Area1=200 DataB1=1", changes("ANpi", "code=Abli Area1=10")));
    scene.spawn("nasp"_id);
    CHECK(scene.world.save_globals().blight == std::vector<BlightSpan>{{-1, -1, 1}, {0, -1, 1}, {1, -1, 1}});
    scene.spawn("nemb"_id, 128);
    CHECK(scene.world.save_globals().blight.at(1) == BlightSpan{0, -1, 0});
}

TEST_CASE("a spellbook gives what it holds, and explain names the book") {
    Scene scene(changes("Aspb", "DataA1=Akin,Arel,Arel,Azzz,Aweb",
                        changes("Aweb", "code=Aspb DataA1=Aspb,Aweb,Arel")));
    const UnitId unit = scene.spawn("hfoo"_id);
    scene.must(command::AddItem{unit, "tome"_id});
    scene.play(1);
    // The two books hold each other, and each is opened once.
    CHECK(scene.state(unit).life_regen == amount("9.5"));
    CHECK(scene.world.explain(unit).value().auras.at(0).book == "Aspb"_id);
    CHECK_THAT(scene.reason(unit, unit), has("comes from the spellbook Warden's Lore (Aspb)"));
    CHECK_THAT(scene.refusal(command::RemoveAbility{unit, "Arel"_id}), has("spellbook"));
    scene.must(command::AddAbility{unit, "Arel"_id});
    CHECK(scene.state(unit).life_regen == amount("3.5"));
}

TEST_CASE("books that add up to too many abilities are refused, and 1,000 ranks are not") {
    std::vector<std::string> rows{"alias|code|DataA1"};
    std::string all;
    for (int number = 100; number < 300; ++number) all += ",A" + std::to_string(number);
    for (int number = 100; number < 300; ++number)
        rows.push_back("A" + std::to_string(number) + "|Aspb|" + all.substr(1));
    CHECK_THAT(error_of([&] {
                   demo_game({}, {{"Units/AbilityData.slk", slk(rows)}});
               }),
               has("A100 holds more than 10000"));

    rows.resize(40);
    CHECK_THAT(error_of([&] {
                   demo_game({"tome.abilList=" + all.substr(1)}, {{"Units/AbilityData.slk", slk(rows)}});
               }),
               has("spellbooks of tome"));

    Scene scene({"Ablo.levels=1000", "Ablo.DataB3=0.5", "Ablo.Dur3=1"});
    const UnitId shaman = scene.spawn("osha"_id);
    scene.must(command::AddAbility{shaman, "Ablo"_id, 1000});
    scene.must(command::Cast{shaman, "Ablo"_id});
    CHECK(scene.state(shaman).move_speed == amount("375"));
}

TEST_CASE("an ability waits for its requirement, and explain says so") {
    Scene scene(changes("Akin", "checkDep=1 Requires=hbar,Rpla Requiresamount=1,2"));
    const UnitId warden = scene.spawn("nwar"_id);
    const UnitId cleric = scene.spawn("hcle"_id);
    scene.must(command::Research{0, "Rpla"_id});
    scene.play(1);
    CHECK(scene.world.explain(cleric).value().auras.at(0).verdict == Verdict::requirement_unmet);
    CHECK_THAT(scene.reason(cleric, warden), has("player 0 has researched level 2 of Plating (Rpla)"));
    CHECK_THAT(scene.world.explain(cleric).value().notes.at(0), has("Inner Fire (Ainf)") && has("Liturgy"));
    scene.must(command::Research{0, "Rpla"_id, 2});
    scene.play(20);
    CHECK(scene.state(cleric).armor == one);
}

}  // namespace aurasim::test
