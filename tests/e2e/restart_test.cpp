// What a real server keeps, refuses and frees.
#include <fmt/format.h>
#include <sys/stat.h>
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

pb::Response ask(const RealServer& server, std::string_view json) {
    return server.join().call(request_from(json));
}

Finished refused_start(Words arguments) {
    // A server that wrongly starts ends with its input, and so does not hang the test.
    arguments.insert(arguments.begin(), {"serve", "--listen", "127.0.0.1:0", "--end-with-input"});
    return run_aurasim(arguments);
}

}  // namespace

TEST_CASE("serve --record replaces no file, and goes on beside an earlier recording") {
    const TempFolder folder;
    const Finished refused = refused_start({"--record", folder.write("notes.txt", "my notes")});
    CHECK(refused.status == 2);
    CHECK(contents(folder / "notes.txt") == "my notes");

    CHECK(RealServer({"--step", "--record", folder / "g"}).end(SIGTERM) == 0);
    const std::string first = contents(folder / "g");
    CHECK(RealServer({"--step", "--empty", "--record", folder / "g"}).end(SIGTERM) == 0);
    CHECK(contents(folder / "g") == first);
    CHECK(run_aurasim({"replay", "--quiet", folder / "g.1"}).status == 0);
}

TEST_CASE("saves are kept with the journal, and a server that keeps nothing says so") {
    const TempFolder folder;
    const Words arguments{"--step", "--journal", folder / "a/b/j"};
    CHECK(ask(RealServer(arguments), R"({"save_match": {"save": "s"}})").has_ok());
    CHECK(ask(RealServer(arguments), R"({"restore_match": {"save": "s"}})").has_status());
    RealServer forgetful({"--step"});
    forgetful.end(SIGTERM);
    CHECK_THAT(forgetful.err(), has("nothing is kept"));
}

TEST_CASE("a journal resumes only with the inputs that it began with, unless told what to do") {
    const TempFolder folder;
    std::filesystem::copy(source_path("configs/demo"), folder / "data",
                          std::filesystem::copy_options::recursive);
    REQUIRE(run_aurasim({"run", "--save", folder / "save"}).status == 0);
    const auto with = [&](Words more, const char* data = "data") {
        more.insert(more.end(), {"--step", "--journal", folder / "j", "--data", folder / data});
        return more;
    };
    const auto tick_of = [](const Words& arguments) {
        return ask(RealServer(arguments), R"({"step": {"ticks": 1}})").ok().tick();
    };
    CHECK(tick_of(with({})) == 1);

    for (const Words& other :
         {Words{"--load", folder / "save"}, Words{"--set", "hfoo.HP=1"}, Words{"--retail"},
          Words{"--scenario", folder.write("s.jsonl", R"({"spawn": {"type": "hfoo"}})")}}) {
        const Finished refused = refused_start(with(other));
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, has(other.front()) && has("--resume") && has("--fresh"));
    }
    std::filesystem::rename(folder / "data", folder / "moved");
    CHECK(tick_of(with({}, "moved")) == 2);
    folder.write("moved/Units/MiscGame.txt", "[Misc]\nDefenseArmor=0.5\n");
    CHECK_THAT(refused_start(with({}, "moved")).err, has("--data"));

    CHECK(tick_of(with({"--resume"}, "moved")) == 3);
    CHECK(tick_of(with({"--fresh"}, "moved")) == 1);
    CHECK(tick_of(with({}, "moved")) == 2);
    CHECK(tick_of({"--step", "--resume", "--journal", folder / "j/set-aside-1"}) == 4);
}

TEST_CASE("a journal of an earlier release is held against the inputs too") {
    const TempFolder folder;
    const Words began{"--step", "--journal", folder / "j", "--scenario",
                      folder.write("a", R"({"spawn": {"type": "hfoo"}})")};
    CHECK(RealServer(began).end(SIGTERM) == 0);
    REQUIRE(std::filesystem::remove(folder / "j/journal.origin"));
    CHECK_THAT(refused_start({"--journal", folder / "j", "--empty"}).err, has("another --scenario"));
    CHECK_THAT(refused_start({"--journal", folder / "j", "--set", "hfoo.HP=1"}).err, has("unit type hfoo"));
    CHECK(RealServer(began).end(SIGTERM) == 0);
}

TEST_CASE("a start with --fresh moves only the journal's own files, and none if it fails") {
    const TempFolder folder;
    CHECK(RealServer({"--step", "--journal", folder / "j"}).end(SIGTERM) == 0);
    CHECK_THAT(refused_start({"--journal", folder / "j", "--empty"}).err, has("without --empty"));
    for (const char* name : {"j/origin", "j/server.log", "j/deploy.script"}) folder.write(name, "mine");
    CHECK(refused_start({"--journal", folder / "j", "--fresh", "--record", folder / "j/origin"}).status == 2);
    CHECK_FALSE(std::filesystem::exists(folder / "j/set-aside-1"));
    CHECK(RealServer({"--step", "--fresh", "--journal", folder / "j"}).end(SIGTERM) == 0);
    CHECK(std::filesystem::exists(folder / "j/set-aside-1/default.script"));
    for (const char* name : {"j/origin", "j/server.log", "j/deploy.script"})
        CHECK(contents(folder / name) == "mine");
}

TEST_CASE("a save of an earlier release loads beside its own data, and not beside other data") {
    const Words load{"run",     "--quiet",
                     "--until", "500",
                     "--load",  source_path("tests/fixtures/v1/demo.save"),
                     "--data",  source_path("configs/demo")};
    CHECK(run_aurasim(load).status == 0);
    Words other = load;
    other.insert(other.end(), {"--set", "hfoo.HP=1"});
    CHECK(run_aurasim(other).status == 2);
}

TEST_CASE("a restore of a checkpoint has no notice") {
    const RealServer server({"--step"});
    Client admin = server.join();
    REQUIRE(admin.call(request_from(R"({"save_match": {"checkpoint": true}})")).has_ok());
    const pb::Response restored = admin.call(request_from(R"({"restore_match": {"checkpoint": true}})"));
    REQUIRE(restored.has_status());
    CHECK(restored.status().notice().empty());
}

TEST_CASE("serve checks its scenario's expectations") {
    const TempFolder folder;
    RealServer server(
        {"--step", "--scenario", folder.write("s.jsonl", R"({"spawn": {"unit": 1, "type": "hfoo"}}
{"tick": 2, "expect": {"unit": 1, "life": 1}})")});
    ask(server, R"({"step": {"ticks": 5}})");
    CHECK(server.end(SIGTERM) == 1);
    CHECK_THAT(server.err(), has("s.jsonl:2: the expectation fails"));
}

TEST_CASE("an emptied token file withdraws every token") {
    const TempFolder folder;
    const std::string token = "0123456789abcdef";
    RealServer server({"--tokens", folder.write("tokens", "admin " + token)});
    Client admin = server.join(token);
    folder.write("tokens", "");
    server.signal(SIGHUP);
    CHECK(admin.receive(std::chrono::seconds(30)).value().error().code() == pb::ERROR_CODE_UNAUTHENTICATED);
    for (const std::string& given : {token, std::string()})
        CHECK_THAT(error_of([&] { return server.join(given); }), has("token"));
}

TEST_CASE("a token that is short, or that others can change, is refused") {
    const TempFolder folder;
    CHECK_THAT(refused_start({"--tokens", folder.write("short", "admin a")}).err, has("16 characters"));
    CHECK_THAT(refused_start({"--tokens", folder.write("none", "# none")}).err, has("holds no token"));
    ::chmod(folder.write("open", "admin 0123456789abcdef").c_str(), 0666);
    const Finished refused = refused_start({"--tokens", folder / "open"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has("chmod"));
}

TEST_CASE("hiding is off with --show-unseen, and the earlier setting still parses") {
    const TempFolder folder;
    const std::string token = "0123456789abcdef";
    const auto sees_the_wraith = [&](Words arguments) {
        arguments.insert(arguments.end(),
                         {"--scenario", folder.write("s", R"({"spawn": {"type": "uwra", "owner": 1}})")});
        const RealServer server(arguments, {"AURASIM_TOKENS=player:0 " + token});
        return server.join(token)
            .call(request_from(R"({"query": {"inspect": {"unit": 1}}})"))
            .has_unit_state();
    };
    CHECK(sees_the_wraith({"--show-unseen"}));
    CHECK_FALSE(sees_the_wraith({"--hide-unseen"}));
    CHECK_FALSE(sees_the_wraith({"--config", folder.write("hide.toml", "hide-unseen = true")}));
    CHECK(sees_the_wraith({"--config", folder.write("show.toml", "show-unseen = true")}));
}

TEST_CASE("a closed fork is freed without waiting for a timeout") {
    const RealServer server({"--step", "--max-matches", "20"});
    Client admin = server.join();
    for (int count = 0; count < 300; ++count) {
        const std::string name = fmt::format("f{}", count);
        REQUIRE(admin
                    .call(request_from(
                        fmt::format(R"({{"create_match": {{"match": "{}", "fork": "default"}}}})", name)))
                    .has_status());
        Client forked = server.join({}, name);
        forked.call(request_from(R"({"close_match": {}})"));
        forked.receive();
    }
}

TEST_CASE("matches are listed when the folders of recordings and saves have been deleted") {
    const TempFolder folder;
    const RealServer server(
        {"--step", "--replays", folder / "gone/replays", "--saves", folder / "gone/saves"});
    std::filesystem::remove_all(folder / "gone");
    CHECK(ask(server, R"({"list_matches": {}})").match_list().matches_size() == 1);
    CHECK(ask(server, R"({"save_match": {"save": "s"}})").has_ok());
}

}  // namespace aurasim::test
