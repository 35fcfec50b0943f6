#include "sim/rules/switches.hpp"

#include "server/record/format/stored_rules.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {

TEST_CASE("every switch is stored in files, and is in the manual") {
    const std::string manual = contents(source_path("docs/rules.md"));
    std::vector<Switches> seen{Switches()};
    for (const SwitchRow& row : switch_rows) {
        INFO(row.name);
        Definitions rules;
        row.turn_on(rules.switches);
        CHECK(std::ranges::count(seen, rules.switches) == 0);
        seen.push_back(rules.switches);

        pb::file::Rules stored;
        to_proto(rules, stored);
        CHECK(from_proto(stored).switches == rules.switches);
        CHECK(manual.find("`--" + std::string(row.name) + "`") != std::string::npos);
    }
}

TEST_CASE("with --gate-base-only, Strength regenerates off blight") {
    for (const auto& [on, rate] : {std::pair(false, "0"), std::pair(true, "1.05")}) {
        Scene scene({}, {.gate_base_only = on});
        CHECK(scene.state(scene.spawn("Ubar"_id)).life_regen == amount(rate));
    }
}

TEST_CASE("with --invisible-receive, a ghost receives auras and still gives none") {
    Scene scene({}, {.invisible_receive = true});
    scene.spawn("nwar"_id);
    const UnitId ghost = scene.spawn("uwra"_id);
    scene.must(command::AddAbility{ghost, "AHad"_id, 3});
    scene.play(1);
    CHECK(scene.state(ghost).armor == one);
}

TEST_CASE("with --art-while-healing, a fountain's art goes when the unit is full, and its buff stays") {
    Scene scene({}, {.art_while_healing = true});
    scene.spawn("nfoh"_id, 0, 15);
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("350"));
    scene.play(30);
    CHECK(scene.state(unit).effects.size() == 1);
    scene.play(20);
    CHECK(scene.state(unit).effects.empty());
    CHECK(scene.state(unit).leads.size() == 1);
    scene.must(command::Damage{unit, amount("100")});
    scene.play(20);
    CHECK(scene.state(unit).effects.size() == 1);
}

TEST_CASE("with --heroes-start-full, only a hero starts with full mana") {
    Scene scene({}, {.heroes_start_full = true});
    CHECK(scene.state(scene.spawn("Hpal"_id)).mana == amount("240"));
    CHECK(scene.state(scene.spawn("hmnk"_id)).mana == amount("60"));
}

TEST_CASE("the retail preset turns on seven switches") {
    Switches switches;
    turn_on_retail(switches);
    CHECK(switches == Switches{12, Stacking::buff, true, true, true, true, true, true, true});
}

TEST_CASE("a file with a switch that this version lacks is refused by name") {
    pb::file::Rules stored;
    to_proto(Definitions(), stored);
    stored.add_switches("flying-pigs");
    CHECK_THAT(error_of([&] { from_proto(stored); }), has("\"flying-pigs\"") && has("newer aurasim"));
}

}  // namespace aurasim::test
