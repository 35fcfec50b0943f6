// What would lose a user's file or give a wrong world is refused, with status 2 and the way out.
#include <sys/stat.h>

#include "server/runtime/embedded.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/mpq/cipher.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

constexpr const char* one_footman = R"({"spawn": {"unit": 101, "type": "hfoo"}}
{"inspect": {"unit": 101}})";

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// What it printed on standard error, after checking that it played no tick.
std::string refusal_of(const Words& arguments, const std::string& input = {}) {
    const Finished finished = run_aurasim(arguments, input);
    CHECK(finished.status == 2);
    CHECK(finished.out.empty());
    return finished.err;
}

/// Game data and a map in a folder, for a test to change before it asks for the flags.
struct MapOnDisk {
    MapOnDisk() { data.merge(demo_files()); }

    [[nodiscard]] Words data_flags() { return {"--data", folder.write_all(std::to_string(++copies), data)}; }
    [[nodiscard]] Words flags() { return flags_for(archive_of(members)); }
    [[nodiscard]] Words flags_for(const std::string& archive) {
        return data_flags() + Words{"--map", folder.write("m.w3x", archive)};
    }

    TempFolder folder;
    Files data = sample_metadata();
    Files members = sample_map(false);
    int copies = 0;
};

/// A war3map.w3i of Reign of Chaos, with players 0 and 1 in an allied force.
std::string roc_info(int flags, int loading_screen) {
    Bytes out;
    out.ints({18, 1, 4448})
        .text("old")
        .zeros(3 + 56)
        .ints({flags})
        .zeros(5 + 3)
        .ints({loading_screen})
        .zeros(3)
        .ints({2});
    for (const int slot : {0, 1}) out.ints({slot, 1, 1, 0}).text("player").zeros(16);
    return out.ints({1, 1, 0b11}).text("allies").str();
}

/// Members follow the archive's header by name. One of a single sector starts with the offsets of that
/// sector's start and end, and ends in zlib's checksum.
std::size_t end_of_second_member(std::string_view archive) {
    constexpr std::size_t first = 32;
    const std::size_t second = first + mpq::word_at(archive.substr(first), 1);
    return second + mpq::word_at(archive.substr(second), 1);
}

}  // namespace

TEST_CASE("an output replaces only an empty file or one of its own kind") {
    const TempFolder folder;
    const Words run{"run", "-", "--quiet"};
    const Words sweep{"sweep", "-", "--vary", "hfoo.HP=1,2"};
    Files files{{"scenario", one_footman},
                {"map", archive_of(sample_map(false))},
                {"other CSV", "tick,seconds\n1,2\n"},
                {"other SVG", R"(<svg xmlns="http://www.w3.org/2000/svg" width="1"></svg>)"}};
    for (const std::string flag : {"--record", "--save", "--csv", "--plot"}) {
        REQUIRE(run_aurasim(run + Words{flag, folder / flag}, one_footman).status == 0);
        files[flag] = contents(folder / flag);
    }
    files["empty"] = "";
    for (const Words& output : {run + Words{"--record"}, run + Words{"--save"}, run + Words{"--csv"},
                                run + Words{"--plot"}, sweep + Words{"--csv"}, sweep + Words{"--plot"}}) {
        for (const auto& [kind, bytes] : files) {
            INFO(output.front() << ' ' << output.back() << " over " << kind);
            const std::string path = folder.write("target", bytes);
            if (kind == output.back() || bytes.empty()) {
                CHECK(run_aurasim(output + Words{path}, one_footman).status == 0);
                CHECK(run_aurasim(output + Words{path}, one_footman).status == 0);
            } else {
                CHECK_THAT(refusal_of(output + Words{path}, one_footman), has(path) && has("not replaced"));
                CHECK((contents(path) == bytes));
            }
        }
    }
}

TEST_CASE("an output may be a device, or standard output that is appended to a file") {
    CHECK(run_aurasim({"run", "-", "--save", "/dev/null"}, one_footman).status == 0);
    const TempFolder folder;
    const std::string log = folder.write("log", "earlier\n");
    Process run({"sh", "-c", R"(exec "$0" run - --quiet --csv /dev/stdout >>"$1")", program_path(), log},
                one_footman);
    CHECK(run.wait() == 0);
    CHECK_THAT(contents(log), has("earlier\ntick,seconds,") && has("end, hash"));
}

TEST_CASE("an output keeps the mode of the file that it replaces") {
    const TempFolder folder;
    const std::string path = folder.write("private", "");
    const auto mode = static_cast<std::filesystem::perms>(GENERATE(0600, 0660));
    std::filesystem::permissions(path, mode);
    CHECK(run_aurasim({"run", "-", "--save", path}, one_footman).status == 0);
    CHECK(std::filesystem::status(path).permissions() == mode);
}

TEST_CASE("a map is refused without the data that it builds on") {
    MapOnDisk map;
    const Words lint{"lint", "--strict"};
    CHECK_THAT(refusal_of(lint + Words{"--map", map.flags().back()}), has("m.w3x") && has("--data"));
    for (const std::string table :
         {"Units/AbilityMetaData.slk", "Units/UnitMetaData.slk", "Units/UnitAbilities.slk"}) {
        auto missing = map.data.extract(table);
        CHECK_THAT(refusal_of(lint + map.flags()), has(table) && has("--data"));
        map.data.insert(std::move(missing));
    }
    map.data["Units/UnitBalance.slk"] = slk({"id|HP", "nfoh|9"});
    CHECK_THAT(refusal_of(lint + map.flags()),
               has("3 placements of types that the data lacks") && has("--data"));
}

TEST_CASE("a map is refused without its data set, unless the root tables are asked for") {
    MapOnDisk map;
    const Words run{"run", "-", "--answers", "--json"};
    const std::string clock = R"({"clock": {}})";
    std::erase_if(map.data, [](const auto& file) { return file.first.starts_with("Custom_V1"); });
    CHECK_THAT(refusal_of(run + map.flags()), has("Custom_V1") && has("--data-set root"));
    CHECK(run_aurasim(run + map.flags() + Words{"--data-set", "root"}).status == 0);

    map.data["_balance/custom_v1.w3mod/units/miscgame.txt"] = "[Misc]\nDawn=9\n";
    CHECK_THAT(run_aurasim(run + map.flags(), clock).out, has(R"("day":false)"));
    CHECK_THAT(run_aurasim(run + map.flags() + Words{"--data-set", "root"}, clock).out, has(R"("day":true)"));
    const Words archived{"--data", map.folder.write_archive("war3.mpq", map.data), "--map",
                         map.flags().back()};
    CHECK_THAT(run_aurasim(run + archived, clock).out, has(R"("day":false)"));
}

TEST_CASE("a table that is cut short is refused") {
    MapOnDisk map;
    std::string& table = map.data["Units/AbilityData.slk"];
    table.resize(table.find('\n', table.size() / 2) + 1);
    CHECK_THAT(refusal_of(Words{"run", "-"} + map.data_flags()), has("AbilityData.slk") && has("cut short"));
}

TEST_CASE("a member that fails zlib's checksum is refused") {
    MapOnDisk map;
    const std::string name = GENERATE("war3mapMisc.txt", "war3mapUnits.doo");
    map.members = {{"war3map.w3i", roc_info(0, 0)},
                   {name, sample_map(false).at(name) + std::string(200, '\n')}};
    std::string archive = archive_of(map.members, {.has_crcs = GENERATE(false, true)});
    archive.at(end_of_second_member(archive) - 1) ^= 1;
    CHECK_THAT(refusal_of(Words{"run", "-"} + map.flags_for(archive)),
               has("m.w3x:" + lower(name)) && has("fresh copy"));
}

TEST_CASE("a stale CRC over sound sectors is no damage") {
    MapOnDisk map;
    const auto with_dawn = [](const std::string& hour) {
        return archive_of({{"war3map.w3i", roc_info(0, 0)},
                           {"war3mapMisc.txt", "[Misc]\nDawn=" + hour + std::string(200, '\n')}});
    };
    const std::string edited = with_dawn("9");
    const std::size_t end = end_of_second_member(edited);
    REQUIRE(end_of_second_member(with_dawn("7")) == end);
    const Words flags = map.flags_for(edited.substr(0, end) + with_dawn("7").substr(end));
    const Finished run = run_aurasim(Words{"run", "-", "--json"} + flags, R"({"clock": {}})");
    CHECK_THAT(run.out, has(R"("day":false)"));
    CHECK_THAT(run.err, !has("CRC"));
    CHECK(run_aurasim(Words{"lint", "--strict"} + flags).status == 0);
}

TEST_CASE("lint --strict counts the warnings of loading") {
    MapOnDisk map;
    map.members = {{"war3map.w3i", roc_info(0, 0)}};
    CHECK(run_aurasim(Words{"lint", "--strict"} + map.flags()).status == 0);
    map.members["war3mapUnits.doo"] = "x";
    CHECK(run_aurasim(Words{"lint"} + map.flags()).status == 0);
    const Finished strict = run_aurasim(Words{"lint", "--strict"} + map.flags());
    CHECK(strict.status == 1);
    CHECK_THAT(strict.out, has("1 warning while loading"));
}

TEST_CASE("a placement outside the world is dropped alone") {
    MapOnDisk map;
    const std::string x = Bytes().real(GENERATE(9e9F, 2e6F, std::numeric_limits<float>::quiet_NaN())).str();
    for (const auto& [name, type] : {std::pair("war3mapUnits.doo", "hfoo"), {"war3map.doo", "Tree"}}) {
        std::string& bytes = map.members[name];
        bytes.replace(bytes.find(type) + 8, 4, x);
    }
    const Finished run = run_aurasim(Words{"run", "-"} + map.flags());
    CHECK(run.status == 0);
    CHECK_THAT(run.err, has("3 units, 1 piece of scenery") && has("1 placement outside the world (hfoo)") &&
                            has("1 placement outside the world (Tree)"));
}

TEST_CASE("a scenario that spawns under a map's id is refused before tick 0") {
    MapOnDisk map;
    const std::string spawn =
        "{\"tick\": 2, \"spawn\": {\"unit\": 1, \"type\": \"hfoo\"}}\n{\"tick\": 3, \"inspect\": {\"unit\": "
        "1}}\n";
    const std::string clash = map.folder.write("s.jsonl", spawn + R"({"tick": 5, "remove": {"unit": 1}})");
    for (const Words& command : {Words{"run", clash}, Words{"sweep", clash, "--vary", "hfoo.HP=1"}}) {
        CHECK_THAT(refusal_of(command + map.flags()), has("s.jsonl:1: unit 1") && has("such as 11"));
    }
    const Words serve{"serve", "--listen", "127.0.0.1:0", "--http", "off", "--scenario", clash};
    Process server(Words{"timeout", "20"} + aurasim_with(serve + map.flags()));
    CHECK(server.wait() == 2);
    CHECK_THAT(server.err(), has("s.jsonl:1: unit 1"));
    const Finished replaced =
        run_aurasim(Words{"run", "-", "--json"} + map.flags(), spawn + R"({"remove": {"unit": 1}})");
    CHECK(replaced.status == 0);
    CHECK_THAT(replaced.out, has(R"("unit_state":{"unit":1,"type":"hfoo")"));
}

TEST_CASE("an expectation that --until leaves unchecked gives status 1") {
    const std::string scenario = R"({"spawn": {"type": "hfoo"}}
{"tick": 5, "expect": {"unit": 1, "alive": true}})";
    CHECK(run_aurasim({"run", "-", "--until", "4"}, scenario).status == 1);
    CHECK(run_aurasim({"run", "-", "--until", "5"}, scenario).status == 0);
}

TEST_CASE("an override that would be ignored or changed is refused") {
    for (const auto& [assignment, cause] :
         std::vector<std::pair<std::string, std::string>>{{"AHad.Area9=700", "AHad.levels"},
                                                          {"AHad.targs=air", "targs1"},
                                                          {"AHad.alias=x", "no rule reads"},
                                                          {"hfoo.HP=4000000001", "past the limit"},
                                                          {"hfoo.regenType=nigth", "not one of"},
                                                          {"Misc.DayLength=0", "above 0"}}) {
        CHECK_THAT(refusal_of({"run", "-", "--set", assignment}), has(cause));
    }
    CHECK_THAT(refusal_of({"run", "-", "--set", "AHad.Area1=5", "--set", "AHad.code=Acyc"}),
               has("not simulated"));
    MapOnDisk map;
    CHECK_THAT(refusal_of(Words{"run", "-", "--players", "24"} + map.flags()), has("made for 12 players"));
    CHECK(run_aurasim(Words{"run", "-", "--players", "12"} + map.flags()).status == 0);
}

TEST_CASE("flags that ask for other rules than a file carries are refused") {
    const TempFolder folder;
    const Words made_with{"--set", "hfoo.HP=7", "--stacking", "buff"};
    REQUIRE(
        run_aurasim(Words{"run", "-", "--save", folder / "s", "--record", folder / "r"} + made_with).status ==
        0);
    const Words load{"run", "--load", folder / "s"};
    for (const Words& command : {load, Words{"replay", folder / "r"}}) {
        CHECK_THAT(refusal_of(command + Words{"--set", "hfoo.HP=8"}), has("Leave out --set") && has("hfoo"));
        CHECK_THAT(refusal_of(command + Words{"--retail"}), has("carries its own rules"));
        CHECK(run_aurasim(command).status == 0);
        CHECK(run_aurasim(command + made_with).status == 0);
        CHECK(run_aurasim(command + Words{"--set", "hfoo.HP=7"}).status == 0);
    }
    CHECK_THAT(refusal_of(load + Words{"--data", source_path("configs/demo")}), has("Leave out --data"));
}

TEST_CASE("an old map's loading screen picks no data set, and its forces need the custom forces flag") {
    MapOnDisk map;
    map.data["Custom_V1/Units/MiscGame.txt"] = "[Misc]\nDawn=9\n";
    const auto answer = [&](int flags, int loading_screen, const std::string& scenario) {
        map.members = {{"war3map.w3i", roc_info(flags, loading_screen)}};
        return run_aurasim(Words{"run", "-", "--answers", "--json"} + map.flags(), scenario).out;
    };
    constexpr int melee = 0x4;
    CHECK_THAT(answer(0, 2, R"({"clock": {}})"), has(R"("day":false)"));
    CHECK_THAT(answer(melee, 1, R"({"clock": {}})"), has(R"("day":true)"));

    const std::string devotion = R"({"spawn": {"unit": 1, "type": "nwar"}}
{"spawn": {"unit": 2, "type": "hfoo", "owner": 1}}
{"inspect": {"unit": 2}})";
    CHECK_THAT(answer(0x40, 0, devotion), has("Akin"));
    CHECK_THAT(answer(0, 0, devotion), has("unit_state") && !has("Akin"));
}

TEST_CASE("a folder of thousands of maps is listed only a few times") {
    MapOnDisk map;
    for (int number = 0; number < 3000; ++number)
        map.folder.write("many/Map" + std::to_string(number) + ".w3x", "");
    const Words run = Words{"run", "-", "--map", map.folder / "many"} + map.data_flags();
    // One listing for each map would take many times this much CPU time.
    const Words limited = Words{"sh", "-c", R"(ulimit -t 10; exec "$0" "$@")"} + aurasim_with(run);
    Process of_maps(limited);
    CHECK(of_maps.wait() == 2);
    CHECK_THAT(of_maps.err(), has("pass one of them: Map0.w3x, Map1.w3x"));
    map.folder.write("many/war3campaign.w3f", "");
    Process of_campaign(limited);
    CHECK(of_campaign.wait() == 2);
    CHECK_THAT(of_campaign.err(), has("this campaign has 3000 maps"));
}

TEST_CASE("a map's member that is a pipe is refused") {
    MapOnDisk map;
    const std::string name = GENERATE("war3map.w3a", "war3map.doo", "Units/HumanUnitFunc.txt");
    map.members[name] = "";
    const std::string pipe = map.folder.write_all("project", map.members) + "/" + name;
    std::filesystem::remove(pipe);
    REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
    Process run(Words{"timeout", "20"} +
                aurasim_with(Words{"run", "-", "--map", map.folder / "project"} + map.data_flags()));
    CHECK(run.wait() == 2);
    CHECK_THAT(run.err(), has(name) && has("is a pipe"));
}

TEST_CASE("a sweep takes values up to the limit, and none past it") {
    const Words sweep{"sweep", "-", "--vary"};
    const Finished at_limit =
        run_aurasim(sweep + Words{"hfoo.def=-4000000000:4000000000:4000000000"}, one_footman);
    CHECK(at_limit.status == 0);
    CHECK(at_limit.err.empty());
    CHECK_THAT(refusal_of(sweep + Words{"hfoo.def=4000000000.01"}, one_footman), has("within the limit"));
}

}  // namespace aurasim::test
