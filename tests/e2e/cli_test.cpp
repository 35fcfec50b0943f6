#include "server/runtime/embedded.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

/// Its one message, after checking that it could not go on.
std::string complaint(const Words& arguments, const std::string& input = {}) {
    const Finished finished = run_aurasim(arguments, input);
    CHECK(finished.status == 2);
    CHECK(std::ranges::count(finished.err, '\n') == 1);
    return finished.err;
}

}  // namespace

TEST_CASE("the demo runs, in words with names and seconds") {
    const Finished demo = run_aurasim({"run"});
    CHECK(demo.status == 0);
    CHECK_THAT(demo.err, has("rules: OpenRealm") && !has("warning"));
    CHECK_THAT(demo.out, has("4.4 s  Footman (hfoo) #4 gains the buff Healing (Boar)") &&
                             has("Paladin (Hpal) #3 loses effect 1: Demo\\DevotionRune.mdl") &&
                             has("end, hash "));
    CHECK(run_aurasim({"lint", "--strict"}).status == 0);
}

TEST_CASE("replay prints what run did, from any tick, and needs no data") {
    const TempFolder folder;
    const Finished run = run_aurasim({"run", "--json", "--set", "hfoo.HP=333", "--record", folder / "r"});
    const Finished replay =
        run_aurasim({"replay", folder / "r", "--json", "--data", source_path("configs/demo")});
    CHECK(replay.status == 0);
    CHECK(replay.out == run.out);
    CHECK_THAT(replay.err, has("carries its own rules") && has("unit type hfoo"));
    const std::string tail = run_aurasim({"replay", folder / "r", "--json", "--from", "265"}).out;
    CHECK(tail.starts_with(R"({"tick":265)"));
    CHECK(run.out.ends_with(tail));
}

TEST_CASE("a cut recording exits with 1, and a damaged one with 2") {
    const TempFolder folder;
    run_aurasim({"run", "--record", folder / "r"});
    std::string bytes = contents(folder / "r");
    const Finished cut = run_aurasim({"replay", folder.write("cut", bytes.substr(0, bytes.size() - 1500))});
    CHECK(cut.status == 1);
    CHECK_THAT(cut.err, has("cut short"));
    CHECK_THAT(cut.out, has("Healing"));
    CHECK(run_aurasim({"diff", folder / "r", folder.write("short", bytes.substr(0, bytes.size() - 3))})
              .status == 1);
    bytes[bytes.size() - 1500] ^= 1;
    CHECK_THAT(complaint({"replay", folder.write("bad", bytes)}),
               has("bad: the recording is damaged in the block at byte"));
}

TEST_CASE("a save goes on to the same hash, and diff agrees") {
    const TempFolder folder;
    const std::string whole =
        run_aurasim({"run", "-", "--quiet", "--until", "50", "--save", folder / "whole"},
                    R"({"spawn": {"type": "hfoo", "life": 9}})")
            .out;
    run_aurasim({"run", "-", "--until", "20", "--save", folder / "half"},
                R"({"spawn": {"type": "hfoo", "life": 9}})");
    CHECK(run_aurasim({"diff", folder / "whole", folder / "half"}).status == 1);
    CHECK_THAT(complaint({"run", "-", "--load", folder / "half"}, R"({"tick": 20, "stop": {}})"),
               has("standard input:1") && has("goes on at tick 21"));
    CHECK(
        run_aurasim({"run", "--load", folder / "half", "--save", folder / "half", "--quiet", "--until", "50"})
            .out == whole);
    CHECK(run_aurasim({"diff", folder / "whole", folder / "half"}).status == 0);
}

TEST_CASE("a rejected command gives status 1, and bad input one message and status 2") {
    const TempFolder folder;
    const Finished rejected = run_aurasim({"run", "-", "--json"}, "\n{\"stop\": {\"unit\": 7}}");
    CHECK(rejected.status == 1);
    CHECK_THAT(rejected.out, has(R"({"tick":0,"rejected":{"line":2,"reason":"there is no unit 7"}})"));

    const std::string scenario = folder.write("s.jsonl", "{\"clock\": {}}");
    CHECK_THAT(complaint({"run", folder / "missing"}), has("missing"));
    CHECK_THAT(complaint({"run", scenario, "--save", scenario}), has("also uses that file"));
    CHECK_THAT(complaint({"run", scenario, "--save", folder / "no/folder"}),
               has("no/folder: cannot create it"));
    CHECK_THAT(complaint({"run", "--untill", "5"}), has("did you mean \"--until\""));
    CHECK_THAT(complaint({"run", "--until", "-1"}), has("--until"));
    CHECK_THAT(complaint({"run", "--save", ""}), has("--save") && has("empty"));
    CHECK_THAT(complaint({"run", "--csv", folder.write("Units/AbilityData.slk", "ID")}), has("not replaced"));
    CHECK_THAT(complaint({"rnu"}), has("did you mean \"run\""));
    CHECK_THAT(complaint({"replay", folder.write("game.w3g", "Warcraft III recorded game\x1A")}),
               has("orders but no unit state"));
    CHECK_THAT(complaint({"serve", "--listen", "127.0.0.1:0", "--speed", "nan"}), has("--speed"));
}

TEST_CASE("the CSV gives life, mana and buffs over time, with names as text") {
    const TempFolder folder;
    run_aurasim({"run", "--until", "50", "--csv", folder / "t.csv", "--csv-every", "50", "--set",
                 "hfoo.Name==cmd()"});
    CHECK_THAT(
        contents(folder / "t.csv"),
        has("tick,seconds,unit,type,name,owner,life,max_life,mana,max_mana,buffs,armor,move_speed,"
            "attack_speed,damage_bonus,damage_flat,life_regen,mana_regen,lifesteal,thorns,thorns_flat\n") &&
            has("\n50,5.0,4,hfoo,'=cmd(),1,163.75,400,0,0,BHad Boar,"));
}

TEST_CASE("audit and lint print JSON, and a lint error gives status 1") {
    CHECK_THAT(run_aurasim({"audit", "Awrd", "--json"}).out,
               has(R"("ability":"Awrd","code":"Aoar")") &&
                   has(R"("rank":1,"area":400,"mask":["air","ground",)") &&
                   has(R"("data":[0.02,1,0,0,0],"buff":"Boar")"));
    const Finished lint = run_aurasim({"--json", "lint", "--set", "Awrd.targs1=fiend"});
    CHECK(lint.status == 1);
    CHECK(lint.out.starts_with(R"({"severity":"error","check":"unknown-mask-word","id":"Awrd")"));
}

TEST_CASE("a map runs from a game folder, says once what was left out, and its text stays text") {
    const TempFolder folder;
    Files data = sample_metadata();
    data.merge(demo_files());
    folder.write_archive("Warcraft III/War3.mpq", data);
    const Words game{"--data", folder / "Warcraft III", "--map",
                     folder.write_archive("m.w3x", sample_map(false))};
    Words arguments{"run", "-", "--record", folder / "r"};
    arguments.insert(arguments.end(), game.begin(), game.end());
    const Finished run = run_aurasim(arguments, R"({"explain": {"unit": 3}})");
    CHECK(run.status == 0);
    CHECK_THAT(run.err, has("4 units, 2 pieces of scenery") && has("Left out: 1 random placeholder"));
    CHECK_THAT(run.out, has("Aegis\\x1b[2J (A000)") && !has("\x1b"));
    CHECK(run_aurasim({"replay", folder / "r"}).out == run.out);
}

TEST_CASE("a config file's mistakes name their line") {
    const TempFolder folder;
    const auto refusal = [&](const std::string& text) {
        return complaint({"serve", "--listen", "127.0.0.1:0", "--config", folder.write("c.toml", text)});
    };
    CHECK_THAT(refusal("# speed\nsped = 2\n"), has("c.toml:2") && has("did you mean \"speed\""));
    CHECK_THAT(refusal("speed = 1,5\n"), has("c.toml:1") && has("write `speed = 1.5`"));
    CHECK_THAT(refusal("speed = fast\n"), has("c.toml:1"));
    CHECK_THAT(refusal("data = [[[1]]]\n"), has("c.toml:1: arrays within"));
    CHECK_THAT(refusal("journal = \"\"\n"), has("c.toml:1") && has("empty"));
    CHECK_THAT(refusal("[match\n"), has("c.toml:1"));
    CHECK_THAT(refusal("step\n"), has("key = value"));
    CHECK_THAT(refusal("stacking = buff\n"), has("c.toml:1") && has("write `stacking = \"buff\"`"));
    CHECK_THAT(refusal("step = on\n"), has("write `step = true`"));
    CHECK_THAT(refusal("max_connections = 5\n"), has("write `max-connections = 5`"));
}

}  // namespace aurasim::test
