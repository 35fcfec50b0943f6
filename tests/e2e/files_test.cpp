
#include <sys/stat.h>

#include <csignal>

#include "server/runtime/embedded.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {

TEST_CASE("a closed standard output is refused, and the old file stays whole") {
    const TempFolder folder;
    const std::string file = folder.write("old", "precious");
    Process run(
        {"sh", "-c", R"(exec "$0" run "$1" "$2" >&-)", program_path(), GENERATE("--save", "--csv"), file});
    CHECK(run.wait() == 2);
    CHECK_THAT(run.err(), has("standard output is closed"));
    CHECK(contents(file) == "precious");
}

TEST_CASE("a run that is blocked on a pipe ends at a signal, and leaves no draft") {
    const TempFolder folder;
    REQUIRE(::mkfifo((folder / "pipe").c_str(), 0600) == 0);
    const auto files = [&] { return std::distance(std::filesystem::directory_iterator(folder / ""), {}); };
    Process run(aurasim_with({"run", "--save", folder / "s", "--csv", folder / "pipe"}));
    REQUIRE(eventually([&] { return files() == 2; }));
    CHECK(run.end(SIGTERM) == 2);
    CHECK(files() == 1);
}

TEST_CASE("a server does not record over its config, or into another's recording") {
    const TempFolder folder;
    const std::string config = folder.write("c.toml", "step = true");
    CHECK(run_aurasim({"serve", "--listen", "127.0.0.1:0", "--config", config, "--record", config}).status ==
          2);
    CHECK(contents(config) == "step = true");

    CHECK_THAT(run_aurasim({"serve", "--listen", "127.0.0.1:0", "--saves", folder / "s", "--record",
                            folder / "s/a.save"})
                   .err,
               has("its own files"));

    RealServer first({"--record", folder / "r"});
    CHECK_THAT(run_aurasim({"serve", "--listen", "127.0.0.1:0", "--record", folder / "r"}).err,
               has("another aurasim"));
    CHECK_THAT(run_aurasim({"run", "--record", folder / "r"}).err, has("another aurasim"));
    first.end(SIGTERM);
    CHECK(run_aurasim({"replay", "--quiet", folder / "r"}).status == 0);
}

TEST_CASE("lines that a save already holds are not applied twice") {
    const TempFolder folder;
    const std::string scenario = folder.write("s.jsonl", R"({"tick": 5, "spawn": {"type": "hfoo"}})");
    const RealServer server({"--step", "--scenario", scenario, "--saves", folder / "saves"});
    Client client = server.join();
    for (const char* json :
         {R"({"step": {"ticks": 5}})", R"({"save_match": {"save": "before"}})",
          R"({"command": {"stop": {"unit": 1}}})", R"({"save_match": {"save": "after"}})"}) {
        REQUIRE(client.call(request_from(json)).has_ok());
    }
    CHECK(run_aurasim({"run", scenario, "--load", folder / "saves/before.save"}).status == 0);
    const Finished twice = run_aurasim({"run", scenario, "--load", folder / "saves/after.save"});
    CHECK(twice.status == 2);
    CHECK_THAT(twice.err, has("s.jsonl:1: this line is already applied"));
    CHECK(run_aurasim({"run", "-", "--load", folder / "saves/after.save"},
                      R"({"tick": 5, "stop": {"unit": 1}})")
              .status == 0);
}

TEST_CASE("after a kill the recordings hold every acknowledged command, and another scenario is warned of") {
    const TempFolder folder;
    const Words arguments{"--step", "--journal", folder / "journal", "--record", folder / "g.rec"};
    // An earlier match has left this, and it ends later than the new one will.
    REQUIRE(run_aurasim({"run", "--quiet", "--record", folder / "g.rec.1"}).status == 0);
    {
        const RealServer server(arguments);
        Client client = server.join();
        for (const char* json :
             {R"({"step": {"ticks": 10}})", R"({"command": {"spawn": {"unit": 777, "type": "hfoo"}}})",
              R"({"step": {"ticks": 9}})"}) {
            REQUIRE(client.call(request_from(json)).has_ok());
        }
    }
    Words other = arguments;
    other.insert(other.end(), {"--empty", "--resume"});
    RealServer server(other);
    CHECK(server.end(SIGTERM) == 0);
    CHECK_THAT(server.err(), has("keeps the scenario and map"));
    CHECK_THAT(
        run_aurasim({"replay", folder / "g.rec"}).out + run_aurasim({"replay", folder / "g.rec.2"}).out,
        has("#777 spawns"));
}

TEST_CASE("a recording printed as a scenario plays to the same hash") {
    const TempFolder folder;
    const Finished first =
        run_aurasim({"run", "--quiet", "--json", "--until", "300", "--record", folder / "demo.recording"});
    const Finished printed = run_aurasim({"replay", folder / "demo.recording", "--as-scenario"});
    CHECK_THAT(printed.out, has("--until 300") && has(R"("spawn")"));
    CHECK(run_aurasim({"run", "-", "--quiet", "--json", "--until", "300"}, printed.out).out == first.out);

    Files data = sample_metadata();
    data.merge(Files(demo_files()));
    const Words map{"--data", folder.write_all("data", data), "--map",
                    folder.write_all("map", sample_map(false))};
    const auto on_map = [&](Words words, const std::string& input) {
        words.insert(words.end(), map.begin(), map.end());
        return run_aurasim(words, input).out;
    };
    const std::string hash =
        on_map({"run", "-", "--quiet", "--json", "--seed", "4", "--record", folder / "map.recording"},
               R"({"tick": 5, "damage": {"unit": 4, "amount": 7}})");
    const std::string scenario = on_map({"replay", folder / "map.recording", "--as-scenario"}, "");
    CHECK_THAT(scenario, has("--seed 4") && has("damage") && !has("spawn"));
    CHECK(on_map({"run", "-", "--quiet", "--json", "--seed", "4"}, scenario) == hash);
}

}  // namespace aurasim::test
