#include "sim/analysis/audit.hpp"
#include "sim/analysis/lint.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {
namespace {

/// "severity alias: message (place)" for each finding of one check.
std::string findings(const Game& game, std::string_view check) {
    std::string text;
    for (const FindingGroup& group : lint(game)) {
        for (const Finding& finding : group.check == check ? group.findings : std::vector<Finding>()) {
            text += (group.severity == Severity::error ? "error " : "") + finding.id.text() + ": " +
                    finding.message + " (" + finding.place + ")\n";
        }
    }
    return text;
}

const AuditedValue& value_named(const std::vector<AuditedValue>& values, std::string_view name) {
    const auto found = std::ranges::find(values, name, &AuditedValue::name);
    REQUIRE(found != values.end());
    return *found;
}

}  // namespace

TEST_CASE("audit names the column, the file and the fallback behind each value") {
    const Game game = demo_game({"Akin.BuffID1=", "Akin.Area1=321"});
    const AuditedRank rank = audit(game, "Akin").ranks.at(0);
    CHECK(rank.area == amount("321"));
    CHECK(rank.gives == "+1 armor");
    CHECK(value_named(rank.values, "Area").place == "--set");
    CHECK(value_named(rank.values, "DataA").column == "DataA1");
    CHECK_THAT(value_named(rank.values, "DataA").place, has("AbilityData.slk:"));
    CHECK_THAT(value_named(rank.values, "buff").note, has("its code's row, AHad"));
    CHECK_THAT(value_named(rank.values, "recipient art").place, has("DemoAbilityFunc.txt:"));
    CHECK_THAT(value_named(audit(game, "nfoh").values, "abilList").note,
               has("Waters of Life (Alif) is an aura"));
    CHECK_THAT(audit(game, "Boar").summary, has("Alif, Awrd"));
    CHECK_THAT(error_of([&] { audit(game, "Aarm"); }), has("aliases: Aman"));
    CHECK_THAT(error_of([&] { audit(game, "footman"); }), has("did you mean \"hfoo\""));
}

TEST_CASE("lint finds each kind of fault, and none of them in sound data") {
    const std::vector<std::array<std::string, 3>> cases{
        {"Akin.targs1=gruond", "unknown-mask-word",
         R"(error Akin: the mask has "gruond"; did you mean "ground"?)"},
        {"Akin.targs1=dead", "impossible-mask", "error Akin"},
        {"Akin.targs1=self,notself", "impossible-mask", "error Akin"},
        {"Akin.targs1=hero,structure", "unmatched-mask", "Akin"},
        {"Akin.targs1=", "no-mask", "Akin"},
        {"Alif.code=Aora", "mistyped-code", "Alif: its code is Aora; did you mean Aoar?"},
        {"Akin.Area1=0", "no-area", "Akin"},
        {"AUav.levels=3", "empty-rank", "AUav: rank 3"},
        {"Akin.BuffID1=Bzzz", "buff-without-row", "Akin: the buff Bzzz"},
        {"BHad.Targetart=", "buff-without-art", "AHad: ranks 1-3"},
        {"Akin.DataB1=1", "flat-and-percent-share-buff", "under BHad, flat: AHad; percent: Akin"},
        {"Abnr.code=AEar", "stacks-only-in-retail", "Trueshot"},
        {"Akin.BuffID1=BUau", "stacks-only-here", "BUau is given by Devotion (Akin) and Unholy (AUau)"},
        {"hfoo.abilList=Azzz", "unknown-ability", "hfoo: abilList names Azzz"},
        {"Ahea.targs1=gruond", "unknown-mask-word", "error Ahea"},
        {"ANpi.targs1=dead", "impossible-mask", "error ANpi"},
        {"Aspb.DataA1=Akin,Azzz", "unknown-ability", "Aspb: the book names Azzz"},
        {"Ahwd.UnitID1=zzzz", "names-nothing", "Ahwd: its UnitID"},
        {"Rpla.effect1=rlev", "names-nothing", "Rpla: its effect rlev"},
        {"Akin.code=Apxf", "not-simulated", "Akin: its code is Apxf (Phoenix Fire)"},
    };
    const Game sound = demo_game();
    for (const auto& [change, check, expected] : cases) {
        CHECK_THAT(findings(demo_game({change}), check), has(expected));
        CHECK_THAT(findings(sound, check), !has(expected));
    }
    const Game broken = demo_game({}, {{"Units/AbilityData.slk", slk({"alias|DataA1", "AHad|#REF!"})}});
    CHECK_THAT(findings(broken, "spreadsheet-error"), has("AHad: DataA1 is \"#REF!\""));
    CHECK_THAT(findings(sound, "shared-buff"), has("AHad, Akin share BHad"));
}

TEST_CASE("lint finds no error in stock data") {
    if (lacks_game_files()) return;
    for (const char* name : {"data/roc", "data/tft-1.27", "data/tft-1.32"}) {
        const std::vector<FindingGroup> groups = lint(load_game({.data = {shared_path(name)}}));
        REQUIRE_FALSE(groups.empty());
        CHECK(groups.front().severity != Severity::error);
    }
}

}  // namespace aurasim::test
