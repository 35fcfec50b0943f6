// The forms that maps come in, and the members that they may lack.
#include "server/runtime/embedded.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/open_map.hpp"

namespace aurasim::test {

TEST_CASE("a map opens alike as an archive, as a folder in any letter case, and in the layout of patch 3.0") {
    const TempFolder folder;
    Files members = sample_map(true);
    members["WAR3MAP.W3A"] = members.extract("war3map.w3a").mapped();
    for (const Game& game :
         {open_path_as_map(folder.write_all("project.w3x", members)), open_files(sample_map_of_patch_3())}) {
        CHECK(is_the_sample(game));
        CHECK(warnings_of(game).empty());
    }
    // The paladin's owner field has a flag bit.
    World world(open_files(members).rules);
    for (const Game game = open_files(members); const Command& command : game.map.value().commands)
        world.apply(command);
    CHECK(world.glance(3).value().owner == 1);
}

TEST_CASE("what git leaves in a map folder is named") {
    const TempFolder folder;
    auto open = [&, copies = 0](const Files& more) mutable {
        Files members = more;
        members.merge(sample_map(true));
        return open_path_as_map(folder.write_all(std::to_string(++copies), members));
    };

    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    CHECK_THAT(error_of([&] {
                   open({{"war3mapMisc.txt", pointer}});
               }),
               has("war3mapMisc.txt") && has("git lfs pull"));
    CHECK_THAT(error_of([&] { open({{"war3mapMisc.txt", std::string(30, '\0')}}); }), has("only zero bytes"));
    CHECK_THAT(error_of([&] { open_bytes(pointer); }), has("git lfs pull"));
    CHECK_THAT(error_of([&] { open({{"war3map.wts", pointer}}); }), has("git lfs pull"));
    CHECK_THAT(error_of([&] { open({{"Units/OrcUnitStrings.txt", pointer}}); }), has("git lfs pull"));
    CHECK_THAT(error_of([&] { open({{"War3map.wts", ""}}); }), has("only in letter case"));
    CHECK(is_the_sample(open({{"War3map.wts", sample_map(true).at("war3map.wts")}})));
    CHECK_THAT(warnings_of(open({{"war3map.w3e", sample_map(true).at("war3map.w3e") + '\r'}})),
               has("blight is wrong"));
    CHECK_THAT(error_of([&] { open({{"table/w3i.ini", ""}}); }), has("w3x2lni"));
    CHECK(open({{"Units/x.mdx", ""}, {"units/HumanUnitStrings.txt", "[hfoo]\nName=Split"}})
              .rules->unit("hfoo"_id)
              ->name == "Split");
}

TEST_CASE("a stub of an object file changes nothing, and a cut skin file is refused") {
    Files members = sample_map(false);
    members["war3map.w3q"] = "x";
    const Game game = open_files(members);
    CHECK(is_the_sample(game, false));
    CHECK_THAT(warnings_of(game), has("w3q: the file is empty or a stub"));
    members["war3mapSkin.w3a"].resize(30);
    CHECK_THAT(error_of([&] { open_files(members); }), has("war3mapskin.w3a: offset"));
}

TEST_CASE("a chapter may be a folder of any name, and its new objects start from their own base") {
    const TempFolder folder;
    const std::string campaign = folder.write_all("campaign", {{"war3campaign.w3u", Bytes()
                                                                                        .ints({2, 0, 1})
                                                                                        .raw("nfohh001")
                                                                                        .ints({1})
                                                                                        .raw("uabi")
                                                                                        .ints({3})
                                                                                        .text("Akin")
                                                                                        .zeros(4)
                                                                                        .str()}});
    Files chapter = sample_map(false);
    chapter["war3map.w3u"] = Bytes().ints({2, 0, 1}).raw("hfooh001").ints({0}).str();
    const std::string path = folder.write_all("campaign/One", chapter);
    for (const char* asked : {"", "one", "One/"}) {
        const Game game = open_path_as_map(campaign, asked);
        CHECK(game.rules->unit("h001"_id)->abilities == game.rules->unit("hfoo"_id)->abilities);
    }
    CHECK_THAT(error_of([&] { open_path_as_map(path); }), has("lies in a campaign"));
}

TEST_CASE("placements or terrain that are a stub are left out, and the rest loads") {
    const Files whole = sample_map_of_patch_3();
    for (const auto& [name, part] : {std::pair("war3mapUnits.doo", "all placed units"),
                                     {"war3map.doo", "all scenery"},
                                     {"war3map.w3e", "the terrain's blight"}}) {
        for (const std::string& bytes : {std::string(), std::string(1, '\0')}) {
            Files members = whole;
            members[name] = bytes;
            const Game game = open_files(members);
            const MapWorld& map = game.map.value();
            CHECK_THAT(warnings_of(game), has(lower(name)) && has(std::string("leaving out ") + part));
            CHECK_THAT(map.left_out.at(0), has(part) && has(name));
            CHECK((map.units != 0 ? 1 : 0) + (map.scenery != 0 ? 1 : 0) +
                      (map.blighted_points != 0 ? 1 : 0) ==
                  2);
            CHECK(game.rules->ability("A000"_id) != nullptr);
        }
    }
}

TEST_CASE("placements or terrain that are cut short are refused, unless their layout is that of patch 3.0") {
    for (const char* name : {"war3mapUnits.doo", "war3map.doo", "war3map.w3e"}) {
        Files cut = sample_map(true);
        cut[name].resize(cut[name].size() - 13);
        CHECK_THAT(error_of([&] { open_files(cut); }), has(lower(name)) && has("remove this file"));
    }
    Files members = sample_map_of_patch_3();
    members["war3mapUnits.doo"] += "more";
    CHECK_THAT(warnings_of(open_files(members)), has("leaves 4 bytes unread"));
}

TEST_CASE("junk changes are skipped, and doodad changes of version 1 have no levels") {
    Files members = sample_map(false);
    members["war3map.w3u"] = Bytes()
                                 .ints({2, 0, 1})
                                 .raw("hfooh000")
                                 .ints({2})
                                 .raw("junk")
                                 .ints({0x4100'0003, 0})
                                 .raw("uabi")
                                 .ints({3})
                                 .text("A000")
                                 .zeros(4)
                                 .str();
    const Game game = open_files(members);
    CHECK(is_the_sample(game, false));
    CHECK_THAT(warnings_of(game), has("war3map.w3u: skipped 1 change of an unknown kind"));

    members = sample_map(false);
    members["war3map.w3d"] =
        Bytes().ints({1, 0, 1}).raw("TreeD000").ints({1}).raw("dvr1").ints({0, 9, 0}).str();
    CHECK(open_files(members).rules->is_scenery("D000"_id));
    CHECK(warnings_of(open_files(members)).empty());
}

TEST_CASE("a campaign's objects lie under those of the chosen chapter") {
    Files chapter = sample_map(false);
    Files campaign{{"war3campaign.w3u", chapter.extract("war3map.w3u").mapped()},
                   {"war3campaign.wts", "STRING 2\n{\nThe campaign's\n}\n"},
                   {"war3campaign.w3a", Bytes()
                                            .ints({2, 1})
                                            .raw("Akin")
                                            .ints({0, 1})
                                            .raw("anam")
                                            .ints({3, 0, 0})
                                            .text("TRIGSTR_2")
                                            .zeros(4)
                                            .ints({1})
                                            .raw("AHadA000")
                                            .ints({1})
                                            .raw("alev")
                                            .ints({0, 0, 0, 2, 0})
                                            .str()},
                   {"First.w3x", after_a_map_header(archive_of(chapter))}};
    const auto check = [](const Game& game) {
        CHECK(game.rules->unit("h000"_id)->abilities == std::vector{"A000"_id});
        CHECK(game.rules->ability("A000"_id)->levels == 6);
        CHECK(game.rules->ability("Akin"_id)->name == "The campaign's");
        CHECK(game.map.value().units == 4);
    };
    check(open_bytes(archive_of(campaign)));
    check(open_bytes(archive_of(campaign, {.has_listfile = false})));

    campaign["Second.w3m"] = archive_of(sample_map(true));
    campaign["war3campaign.w3f"] =
        Bytes().ints({1, 1}).text("One").text("First.w3x").text("Two").text("Second.w3m").str();
    const std::string both = archive_of(campaign, {.has_listfile = false});
    check(open_bytes(both, "FIRST"));
    CHECK(open_bytes(both, "Second.w3m").rules->switches().players == 24);
    CHECK_THAT(error_of([&] { open_bytes(both); }), has("--chapter: first.w3x, second.w3m"));
    CHECK_THAT(error_of([&] { open_bytes(both, "Third"); }), has("no map \"Third\""));
    CHECK_THAT(error_of([&] { open_bytes(campaign.at("First.w3x"), "First"); }), has("no campaign"));
    const TempFolder folder;
    check(open_path_as_map(folder.write_all("campaign", campaign), "first"));
}

TEST_CASE("a w3x2lni project is refused with the way to convert it") {
    const TempFolder folder;
    std::string info = sample_map(false).at("war3map.w3i");
    const std::string marker =
        archive_of({{"war3map.w3i", info.replace(info.find("TRIGSTR_001"), 11, "W2L\x01")}});
    const std::string project = folder.write_all("project", {{".w3x", marker}, {"table/ability.ini", ""}});
    for (const std::string& path : {project, project + "/.w3x"}) {
        CHECK_THAT(error_of([&] { open_path_as_map(path); }), has("w3x2lni") && has("w2l obj"));
    }
}

TEST_CASE("a map's names come from the language asked for, else English, else the first") {
    Files members = sample_map(true);
    members.erase("war3map.wts");
    const auto name_in = [&](const std::string& language) {
        return open_files(members, language).map.value().name;
    };
    members["_Locales/frFR.w3mod/war3map.wts"] = "STRING 1\n{\nCarte\n}\n";
    members["_Locales/deDE.w3mod/war3map.wts"] = "STRING 1\n{\nKarte\n}\n";
    CHECK(name_in("") == "Karte");
    members["_Locales/enUS.w3mod/war3map.wts"] = "STRING 1\n{\nMap\n}\n";
    CHECK(name_in("") == "Map");
    for (const char* french : {"frFR", "fr-fr", "fr"}) CHECK(name_in(french) == "Carte");
    CHECK(name_in("ruRU") == "Map");
    CHECK_THAT(warnings_of(open_files(members, "ruRU")), has("_locales has dede, enus, frfr"));
}

TEST_CASE("an extracted install has its names under _locales, and data with none gets a warning") {
    const TempFolder folder;
    Files files = demo_files();
    std::erase_if(files, [](const auto& file) { return file.first.ends_with("Strings.txt"); });
    const std::string root = folder.write_all("install/war3.w3mod", files);
    CHECK_THAT(warnings_of(load_game({.data = {root}})), has("no names") && has("_locales"));

    folder.write_all("install/war3.w3mod/_locales",
                     {{"dede.w3mod/units/humanunitstrings.txt", "[hfoo]\nName=Soldat\n"},
                      {"enus.w3mod/units/humanunitstrings.txt", "[hfoo]\nName=Footman\n"}});
    for (const std::string& given : {folder / "install", root, root + "/Units"}) {
        CHECK(load_game({.data = {given}}).rules->unit("hfoo"_id)->name == "Footman");
        const Game german = load_game({.data = {given}, .language = "deDE"});
        CHECK(german.rules->unit("hfoo"_id)->name == "Soldat");
        CHECK(warnings_of(german).empty());
    }
}

TEST_CASE("a message is not cut at a zero byte") {
    Files members = sample_map(false);
    std::string& units = members["war3mapUnits.doo"];
    for (const char* type : {"nfoh", "hfoo", "Hpal"})
        units.replace(units.find(type), 4, std::string("a\0b\x1B", 4));
    CHECK_THAT(printable(error_of([&] { open_files(members); })), has("data lacks (a\\x00b\\x1b)"));
}

TEST_CASE("each irregular map gives the result that is known for it") {
    if (lacks_game_files()) return;
    const auto open = [](const std::string& name) {
        return load_game(
            {.data = {shared_path("data/tft-1.27")}, .map = shared_path("maps/irregular/" + name)});
    };
    const auto state_of = [&](const std::string& name, UnitId unit, const std::vector<Command>& more = {}) {
        const Game game = open(name);
        World world(game.rules);
        for (const Command& command : game.map.value().commands) world.apply(command);
        for (const Command& command : more) world.apply(command);
        world.simulate();
        const UnitState state = world.inspect(unit).value();
        return std::pair(state.life_regen, int{state.owner});
    };
    for (const std::string name :
         {"control.w3x", "folder.w3x", "w3d-v1.w3x", "patch-3.w3x", "placements-13-in-old-info.w3x",
          "false-flags-no-header.w3x", "false-first-header.w3x", "spellbook.w3x", "wts-only-locales.w3x",
          "campaign.w3n", "sector-shift-23.w3x", "absent-signature.w3x"}) {
        INFO(name);
        CHECK(state_of(name, 2).first == amount("5.25"));
    }
    CHECK(open("wts-only-locales.w3x").rules->ability("A000"_id)->name == "Test Ward");
    CHECK(state_of("requires.w3x", 2).first == amount("0.25"));
    CHECK(state_of("requires.w3x", 2, {command::Research{0, "Rhme"_id}}).first == amount("5.25"));
    CHECK(state_of("owner-flag.w3x", 1).second == 1);
    for (const char* name : {"units-doo-empty.w3x", "units-doo-stub.w3x"})
        CHECK_THAT(warnings_of(open(name)), has("stub"));
    CHECK(open("real-w3d-v1.w3x").map.value().units == 16);
    CHECK_THAT(warnings_of(open("real-junk-changes.w3x")), has("4 changes of an unknown kind"));
    CHECK_THAT(error_of([&] { open("real-lni-marker.w3x"); }), has("w2l obj"));
}

}  // namespace aurasim::test
