#include "sim/rules/switches.hpp"

#include "server/record/format/stored_rules.hpp"
#include "sim/rules/corrections.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {

TEST_CASE("every switch is stored in files, and is in the manual") {
    const std::string manual = contents(source_path("docs/rule-sets.md"));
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

TEST_CASE("the rules in force have a name") {
    Switches switches;
    CHECK(describe_rules(switches) == "OpenRealm");
    switches.all_aura_art = true;
    CHECK(describe_rules(switches) == "OpenRealm, with --all-aura-art");
    turn_on_retail(switches);
    CHECK(describe_rules(switches) == "retail");
    switches.stacking = Stacking::family;
    CHECK(describe_rules(switches) == "retail, with --stacking family");
}

TEST_CASE("every correction is stored in files, and a file without it has the earlier value") {
    for (const CorrectionRow& row : correction_rows) {
        INFO(row.name);
        Definitions rules;
        CHECK(row.value_in(rules.corrections) != row.before);
        row.set_in(rules.corrections, row.before);
        pb::file::Rules stored;
        to_proto(rules, stored);
        CHECK(from_proto(stored).corrections == rules.corrections);
        stored.clear_corrections();
        CHECK(from_proto(stored).corrections == uncorrected());
    }
}

TEST_CASE("a file with a switch that this version lacks is refused by name") {
    pb::file::Rules stored;
    to_proto(Definitions(), stored);
    stored.add_switches("flying-pigs");
    CHECK_THAT(error_of([&] { from_proto(stored); }), has("\"flying-pigs\"") && has("newer aurasim"));
}

}  // namespace aurasim::test
