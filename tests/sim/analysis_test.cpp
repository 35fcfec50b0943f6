#include <fmt/ranges.h>

#include <set>

#include "sim/analysis/audit.hpp"
#include "sim/analysis/aura_list.hpp"
#include "sim/analysis/compare.hpp"
#include "sim/analysis/lint.hpp"
#include "sim/formats/map/script.hpp"
#include "sim/formats/source.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"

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
}

TEST_CASE("audit takes a name, and refuses one that fits several objects as well") {
    const Game game = demo_game({"hbow.Name=Cleric"});
    CHECK(audit(game, " FOOTMAN").id == "hfoo"_id);
    CHECK(audit(game, "vigour").id == "belt"_id);
    const Audit aura = audit(game, "Devotion Aura");
    CHECK(aura.id == "AHad"_id);
    CHECK(aura.namesakes == "the buff Devotion Aura (BHad)");
    CHECK_THAT(error_of([&] { audit(game, "cleric"); }),
               has("fits several") && has("(hbow)") && has("(hcle)"));
    CHECK_THAT(error_of([&] { audit(game, "Fotman"); }), has("did you mean \"Footman\""));
}

TEST_CASE("carriers are found through lists, skills and books within books") {
    const Game game = demo_game({"Aweb.code=Aspb", "Aweb.DataA1=Aspb,Aweb", "hfoo.heroAbilList=AHad"});
    const Carriers carriers(game);
    const auto told = [&](Rawcode id) { return describe_carriage(*game.rules, carriers.of(id), 10); };
    CHECK(told("AHad"_id) == "Paladin (Hpal) as a skill");
    CHECK(told("Abnr"_id) == "the item War Banner (flag)");
    CHECK_THAT(told("Akin"_id), has("the item Warden's Tome (tome) in Warden's Lore (Aspb)") &&
                                    has("Asp (nasp) in Web (Aweb)"));
    const Game bare = demo_game({"flag.abilList="});
    CHECK_FALSE(Carriers(bare).of("Abnr"_id).may_be_used());
}

TEST_CASE("a script's ids are found in each spelling, and not in its comments") {
    const auto ids = [](std::string_view script, ScriptLanguage language) {
        std::set<std::string> texts;
        for (const Rawcode id : ids_in_script(script, language)) texts.insert(id.text());
        return fmt::to_string(fmt::join(texts, " "));
    };
    CHECK(ids("f('A000',1093677105,$41303032,0x41303033,010114030064) // 'B000'\ns(\"x//\\\"\", 'A@!5', "
              "x1093677110)",
              ScriptLanguage::jass) == "A000 A001 A002 A003 A004 A@!5");
    CHECK(ids("f(FourCC(\"A000\"), 'A001,A002') -- 'B000'\n--[[\n'B001' ]] x = 7 // FourCC('A003') '",
              ScriptLanguage::lua) == "A000 A001 A002 A003");
}

TEST_CASE("with a map, the auras are those that it changes, places or names") {
    Files map = sample_map(false);
    map["war3map.j"] = "call UnitAddAbility(u, 'AEah') // 'AUav'";
    const Game game = load_game(sample_data(), open_memory("map", map), "map");
    std::map<std::string, ListedAura> listed;
    for (const ListedAura& aura : list_auras(game, Carriers(game), false))
        listed.emplace(aura.ability->id.text(), aura);
    REQUIRE(listed.size() == 4);
    CHECK(listed.at("A000").is_changed);
    CHECK(listed.at("A000").ranks.size() == 6);
    CHECK(listed.at("A000").carriage.in_script == false);
    CHECK(listed.at("AEah").carriage.in_script == true);
    CHECK(listed.at("AHad").carriage.carriers.at(0).placed == 1);
    CHECK_FALSE(listed.at("Alif").is_changed);
}

TEST_CASE("an override takes the editor's field ids") {
    const auto values = [](const std::string& assignment) {
        GameOptions options = sample_data();
        options.overrides = {assignment};
        const Game game = load_game(options);
        CHECK(game.warnings.messages().empty());
        std::string text;
        for (const Rank& rank : game.rules->ability("AHad"_id)->ranks) text += rank.data[data_a].text() + " ";
        return text;
    };
    CHECK(values("AHad.Had1=7") == "7 7 7 ");
    CHECK(values("AHad.Had1:2=7") == values("AHad.DataA2=7"));
    CHECK(values("AHad.alev=1") == values("AHad.levels=1"));
    CHECK_THAT(error_of([&] { values("AHad.Had1:0=7"); }), has("a rank from 1"));
    CHECK_THAT(error_of([&] { values("AHad.alev:2=7"); }), has("one value for all ranks"));
    CHECK_THAT(error_of([&] { values("AHad.Had9=7"); }), has("has no column"));
    CHECK_THAT(error_of([&] { demo_game({"AHad.Had1=7"}); }), has("need data with Units/*MetaData.slk"));
    if (lacks_game_files()) return;
    const auto real = [](const std::string& assignment) {
        return load_game({.data = {shared_path("data/tft-1.27")}, .overrides = {assignment}});
    };
    CHECK(real("hfoo.uhpr=3").rules->unit("hfoo"_id)->life_regen == amount("3"));
    CHECK(real("ACav.Had1=9").rules->ability("ACav"_id)->ranks.at(0).data[data_a] == amount("9"));
    CHECK_THAT(error_of([&] { real("hfoo.ihtp=5"); }), has("has no column"));
    CHECK_THAT(error_of([&] { real("AUau.Had1=3"); }), has("Had1 is a field of AHad") && has("DataA1"));
}

TEST_CASE("compare tells each value that the rules read, and nothing else") {
    const auto changes = [](const std::vector<std::string>& overrides) {
        std::string text;
        for (const DataChange& change : compare_games(demo_game(), demo_game(overrides))) {
            text += fmt::format("{} {}.{} {}>{};", name_of(change.group), change.id.text(), change.field,
                                change.old_value, change.new_value);
        }
        return text;
    };
    CHECK(changes({"Akin.DataA1=2", "hfoo.regenHP=3", "hfoo.HP=1", "Misc.Dawn=5",
                   "flag.abilList=", "Rpla.base1=9"}) ==
          "auras Akin.DataA1 1>2;regeneration hfoo.regenHP 0.5>3;items flag.abilList Abnr>;"
          "upgrades Rpla.base1 0>9;units hfoo.HP 400>1;constants Misc.Dawn 6>5;");
    CHECK_THAT(changes({"Akin.levels=2", "Akin.DataA2=5"}), has("Akin.levels 1>2") && has("Akin.DataA2 >5"));
    CHECK_THAT(changes({"hfoo.abilList=Aweb"}), has("hfoo.abilList"));
    CHECK(changes({"Akin.DataA1=1.000", "Akin.DataC1=5", "Akin.Name=X", "BHad.Targetart=x.mdl", "hfoo.STR=5",
                   "Alif.targs1=Invulnerable, organic,vuln,ground,air"})
              .empty());
}

TEST_CASE("from patch 1.27 to 1.32, compare finds Devotion Aura, the Moon Well and Troll Regeneration") {
    if (lacks_game_files()) return;
    std::set<std::string> found;
    for (const DataChange& change : compare_games(load_game({.data = {shared_path("data/tft-1.27")}}),
                                                  load_game({.data = {shared_path("data/tft-1.32")}}))) {
        found.insert(change.id.text() + "." + change.field);
        CHECK_THAT(change.old_value + change.new_value, !has("\\"));
    }
    for (const char* expected : {"AHad.DataA1", "emow.regenMana", "Rotr.base1"})
        CHECK(found.contains(expected));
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
        {"Akin.BuffID1=Bzzz", "buff-without-row", "Akin: BuffID1 names Bzzz"},
        {"BHad.Targetart=", "buff-without-art", "AHad: ranks 1-3"},
        {"Akin.DataB1=1", "flat-and-percent-share-buff", "under BHad, flat: AHad; percent: Akin"},
        {"Abnr.code=AEar", "stacks-only-in-retail", "Trueshot"},
        {"Akin.BuffID1=BUau", "stacks-only-here", "BUau is given by Devotion (Akin) and Unholy (AUau)"},
        {"hfoo.abilList=Azzz", "unknown-ability", "hfoo: abilList names Azzz"},
        {"Ahea.targs1=gruond", "unknown-mask-word", "error Ahea"},
        {"ANpi.targs1=dead", "impossible-mask", "error ANpi"},
        {"Aspb.DataA1=Akin,Azzz", "unknown-ability", "Aspb: DataA1 names Azzz"},
        {"Ahwd.UnitID1=zzzz", "names-nothing", "Ahwd: its UnitID"},

        {"Alif.DataA1=4", "percent-as-fraction",
         "Alif: DataA is 4, so it gives +400% of max life as life per second; did you mean 0.04?"},
        {"AOae.DataA1=10", "percent-as-fraction", "AOae: rank 1: DataA is 10"},
        {"Ablo.DataA1=40", "percent-as-fraction",
         "Ablo: DataA is 40, so it gives +4000% attack speed; did you mean 0.4?"},
        {"AHad.DataA3=0.5", "weaker-rank", "AHad: rank 3: DataA is 0.5 after"},
        {"AHad.Area2=90", "odd-area", "AHad: rank 2: Area is 90"},
        {"AHad.Area1=9000", "odd-area", "AHad: rank 1: Area is 9000"},
        {"Akin.code=Acyc", "not-simulated", "Akin: its code is Acyc (Cyclone)"},
    };
    const Game sound = demo_game();
    for (const auto& [change, check, expected] : cases) {
        CHECK_THAT(findings(demo_game({change}), check), has(expected));
        CHECK_THAT(findings(sound, check), !has(expected));
    }
    CHECK_THAT(findings(demo_game({"Rpla.effect1=rlev", "Rpla.base1=1"}), "names-nothing"),
               has("Rpla: its effect rlev"));
    const Game broken = demo_game({}, {{"Units/AbilityData.slk", slk({"alias|DataA1", "AHad|#REF!"})}});
    CHECK_THAT(findings(broken, "spreadsheet-error"), has("AHad: DataA1 is \"#REF!\""));
    CHECK_THAT(findings(sound, "shared-buff"), has("AHad, Akin share BHad"));
}

TEST_CASE("lint warns once for each cause, and only of what can matter") {
    const auto warnings = [](const std::vector<std::string>& overrides) {
        std::string text;
        for (const FindingGroup& group : lint(demo_game(overrides))) {
            for (const Finding& finding :
                 group.severity == Severity::note ? std::vector<Finding>() : group.findings)
                text += fmt::format("{} {} {};", group.check, finding.id.text(), finding.place);
        }
        return text;
    };
    CHECK(warnings({"AOae.DataA2=10"}) == "percent-as-fraction AOae --set;");
    CHECK(warnings({"AOae.DataB1=150"}) == "percent-as-fraction AOae --set;");
    CHECK(warnings({"Ablo.DataB1=2"}).empty());
    CHECK(warnings({"AHad.DataA2=0"}) == "weaker-rank AHad --set;");
    CHECK(warnings({"AHad.DataA2=", "AHad.DataB2="}) == "empty-rank AHad --set;");
    CHECK(warnings({"Akin.DataB1=1"}) == "flat-and-percent-share-buff Akin --set;");
    CHECK(warnings({"AHad.DataA2=30"}) == "weaker-rank AHad --set;");
    CHECK(warnings({"hfoo.abilList=Azzz,Ayyy", "hbow.abilList=Ayyy,Azzz"}) == "unknown-ability hbow --set;");
    CHECK(warnings({"Abnr.targs1=gruond"}) == "unknown-mask-word Abnr --set;");
    CHECK(warnings({"Abnr.targs1=gruond", "flag.abilList="}).empty());
    CHECK(warnings({"Abnr.targs1=dead", "Abnr.DataA1=0"}).empty());
    CHECK(warnings({"Abnr.targs1=none"}).empty());
    for (const char* stock : {"Aroa", "Acoa", "Asla", "Asal"})
        CHECK(warnings({fmt::format("Abnr.code={}", stock)}).empty());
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
