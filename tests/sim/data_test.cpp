#include "server/runtime/embedded.hpp"
#include "sim/base/text.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {
namespace {

Game with_abilities(const std::vector<std::string>& rows, Switches switches = {}) {
    return demo_game({}, {{"Units/AbilityData.slk", slk(rows)}}, switches);
}

const Rank& rank_of(const Game& game, Rawcode alias, std::size_t rank) {
    return game.rules->ability(alias)->ranks.at(rank - 1);
}

}  // namespace

TEST_CASE("all three column layouts give the same aura") {
    const Game late = with_abilities({"alias|code|levels|targs1|targs2|Area1|Area2|DataA1|DataB2|BuffID1",
                                      "Axyz|AHad|3|air|air|100|200|1.5|1|BHad"});
    const Game early = with_abilities(
        {"alias|code|levels|targs|Area1|Area2|DataA1|DataB2", "Axyz|AHad|3|air|100|200|1.5|1"});
    const Game roc = with_abilities(
        {"alias|code|levels|targs|Area1|Area2|Data11|Data22", "Axyz|AHad|3|air|100|200|1.5|1"});
    CHECK(late.rules->definitions() == early.rules->definitions());
    CHECK(late.rules->definitions() == roc.rules->definitions());
    CHECK(rank_of(roc, "Axyz"_id, 1).data[data_a] == amount("1.5"));
    CHECK(rank_of(roc, "Axyz"_id, 3).area == amount("200"));
}

TEST_CASE("a buff comes from the rank, then the code's row, then the family's default") {
    const std::vector<std::string> rows{"alias|code|BuffID1", "AUau||BUau", "Aown|AUau|Bown", "Ainh|AUau",
                                        "Adev|AHad",          "Aman|Aarm",  "Alif|Aoar"};
    const Game game = with_abilities(rows);
    CHECK(rank_of(game, "Aown"_id, 1).buff == "Bown"_id);
    CHECK(rank_of(game, "Ainh"_id, 1).buff == "BUau"_id);
    CHECK(rank_of(game, "Adev"_id, 1).buff == "BHad"_id);
    CHECK(rank_of(game, "Aman"_id, 1).buff == "Barm"_id);
    CHECK_FALSE(rank_of(game, "Alif"_id, 1).buff);
    CHECK_FALSE(rank_of(with_abilities(rows, {.roc_compat = false}), "Adev"_id, 1).buff);
}

TEST_CASE("a number that is ambiguous or no number names its cell") {
    CHECK_THAT(error_of([] {
                   with_abilities({"alias|DataA1", "AHad|1,5"});
               }),
               has("AbilityData.slk:5") && has("DataA1 of AHad") && has("decimal comma"));
    CHECK_THAT(error_of([] {
                   with_abilities({"alias|Area1", "AHad|far"});
               }),
               has("Area1 of AHad") && has("not a number"));
    CHECK_THAT(with_abilities({"alias|targs1", "AHad|gruond"}).warnings.messages().at(0),
               has("did you mean \"ground\""));
}

TEST_CASE("an override sets a cell, a profile key or a constant, and suggests what was meant") {
    const Game game = demo_game({"AHad.area1=700", "hfoo.HP=1", "Boar.Targetart=x.mdl", "Misc.Dawn=5"});
    CHECK(rank_of(game, "AHad"_id, 1).area == amount("700"));
    CHECK(game.rules->unit("hfoo"_id)->life == one);
    CHECK(game.rules->buff("Boar"_id)->art.model == "x.mdl");
    CHECK(game.rules->constants().dawn == amount("5"));
    CHECK_THAT(error_of([] { demo_game({"Alif.Area2=5"}); }), has("no such rank"));
    CHECK(demo_game({"Alif.Area2=5", "Alif.levels=2"}).warnings.messages().empty());
    CHECK_THAT(error_of([] { demo_game({"AHda.Area1=1"}); }), has("did you mean \"AHad\""));
    CHECK_THAT(error_of([] { demo_game({"AHad.Aera1=1"}); }), has("did you mean \"Area1\""));
    CHECK_THAT(error_of([] { demo_game({"AHad=1"}); }), has("ID.Column=VALUE"));
}

TEST_CASE("data saved on Windows, in any letter case, gives the same rules") {
    const TempFolder folder;
    Files resaved;
    for (const auto& [name, text] : demo_files()) {
        resaved[lower(name)] = name.ends_with(".txt") ? as_utf16(text) : "\xEF\xBB\xBF" + text;
    }
    const std::string root = folder.write_all("data", resaved);
    const Definitions expected = demo_game().rules->definitions();
    CHECK(load_game({.data = {root}}).rules->definitions() == expected);
    CHECK(load_game({.data = {root + "/units/"}}).rules->definitions() == expected);
}

TEST_CASE("a later folder replaces whole files, and its profiles win") {
    const TempFolder folder;
    const std::string base = folder.write_all("base", demo_files());
    const std::string top =
        folder.write_all("top", {{"Units/ItemData.slk", slk({"itemID|abilList", "only|Arel"})},
                                 {"Units/Zzz.txt", "[hfoo]\nName=Knight\n"}});
    const auto rules = load_game({.data = {base, top}}).rules;
    CHECK(rules->definitions().items.size() == 1);
    CHECK(rules->unit("hfoo"_id)->name == "Knight");
    CHECK(rules->unit("Hpal"_id)->name == "Paladin");
    CHECK_THAT(error_of([&] { load_game({.data = {top}}); }), has("AbilityData.slk") && has("--data"));
    CHECK_THAT(error_of([&] { load_game({.data = {folder / "nowhere"}}); }), has("nowhere"));
}

TEST_CASE("a game folder's archives are read in their order, in any case, with any missing") {
    const TempFolder folder;
    Files stock = demo_files();
    stock["Units/HumanUnitStrings.txt"] = "[hbow]\nName=From the archive\n";
    stock.erase("Units/DemoUnitStrings.txt");
    const std::string single = folder.write_archive("game/war3.MPQ", stock);
    folder.write_archive("game/War3x.mpq", {{"Units/MiscGame.txt", "[Misc]\nDawn=2\n"},
                                            {"Units/ItemData.slk", slk({"itemID", "newx"})}});
    folder.write_archive("game/WAR3PATCH.mpq", {{"Units/MiscGame.txt", "[Misc]\nDawn=3\n"}});
    CHECK(load_game({.data = {folder / "game"}}).rules->constants().dawn == amount("3"));
    folder.write_archive("game/War3Mod.mpq", {{"Units/MiscGame.txt", "[Misc]\nDawn=4\n"}});
    const auto rules = load_game({.data = {folder / "game"}}).rules;
    CHECK(rules->constants().dawn == amount("4"));
    CHECK(rules->item("newx"_id) != nullptr);
    CHECK(rules->unit("hbow"_id)->name == "From the archive");
    CHECK(load_game({.data = {single}}).rules->item("ring"_id) != nullptr);

    folder.write("casc/.build.info", "x");
    CHECK_THAT(error_of([&] { load_game({.data = {folder / "casc"}}); }),
               has("CASC") && has("Extract") && has("_locales"));
}

}  // namespace aurasim::test
