// Work that keeps many threads busy at once. `scripts/test --threads` runs it under ThreadSanitizer, which
// ends a program that has a data race with status 66.
#include <fmt/format.h>

#include <csignal>
#include <future>

#include "server/trials/worlds.hpp"
#include "server/wire/scenario/playing.hpp"
#include "sim/base/worker_pool.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

/// Throws if the server refuses, since Catch2's checks belong to the main thread.
pb::Response ask_or_throw(Client& client, const std::string& json) {
    pb::Response answer = client.call(request_from(json));
    if (answer.has_error()) throw std::runtime_error(json + ": " + answer.error().message());
    return answer;
}

constexpr int units_of_a_visitor = 20;
constexpr const char* skirmish = "clients/python/aurasim/skirmish.jsonl";

/// Watches and changes the default match, while it makes, restores and closes a match of its own.
void visit_server(const RealServer& server, int number) {
    Client shared = server.join();
    ask_or_throw(shared, R"({"subscribe": {"track_every": 1, "status": true}})");
    const std::string name = fmt::format("own{}", number);
    ask_or_throw(shared, fmt::format(R"({{"create_match": {{"match": "{}", "fork": "default"}}}})", name));
    Client own = server.join({}, name);
    ask_or_throw(own, fmt::format(R"({{"record_match": {{"record": "{}"}}}})", name));
    for (int count = 0; count < units_of_a_visitor; ++count) {
        for (Client* client : {&shared, &own})
            ask_or_throw(*client, R"({"command": {"spawn": {"type": "nwar"}}})");
        ask_or_throw(shared, R"({"list_matches": {}})");
        if (count % 5 != 0) continue;
        ask_or_throw(own, fmt::format(R"({{"save_match": {{"save": "{}"}}}})", name));
        ask_or_throw(own, fmt::format(R"({{"restore_match": {{"save": "{}"}}}})", name));
        if (http_request(server.http, "GET", "/metrics").status != 200)
            throw std::runtime_error("no metrics");
    }
    ask_or_throw(shared, fmt::format(R"({{"close_match": {{"match": "{}"}}}})", name));
}

}  // namespace

TEST_CASE("a worker pool does each item once in every split") {
    WorkerPool pool(4);
    std::vector<int> visits(1000);
    constexpr int splits = 200;
    for (int split = 0; split < splits; ++split) {
        // The size of the chunks varies, so an item goes to another thread than it did before.
        pool.split(visits.size(), 10 + static_cast<std::size_t>(split),
                   [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
                       for (std::size_t index = begin; index < end; ++index) ++visits[index];
                   });
    }
    CHECK(pool.chunks_used() > pool.threads());
    CHECK(std::ranges::count(visits, splits) == 1000);
}

TEST_CASE("several clients at once change, save and record matches that have a journal") {
    const TempFolder folder;
    const Words flags{"--empty",   "--speed",          "5",         "--threads",       "2",
                      "--journal", folder / "journal", "--replays", folder / "replays"};
    constexpr int visitors = 4;
    // The second server starts from the journal of the first.
    for (int start = 1; start <= 2; ++start) {
        RealServer server(flags);
        std::vector<std::future<void>> visits;
        visits.reserve(visitors);
        for (int number = 0; number < visitors; ++number)
            visits.push_back(
                std::async(std::launch::async, visit_server, std::cref(server), start * visitors + number));
        for (std::future<void>& visit : visits) {
            visit.wait();
            INFO(server.err());
            REQUIRE_NOTHROW(visit.get());
        }
        Client last = server.join();
        CHECK(ask_or_throw(last, R"({"query": {"list_units": {}}})").unit_list().units_size() ==
              start * visitors * units_of_a_visitor);
        const int status = server.end(SIGTERM);
        INFO(server.err());
        CHECK(status == 0);
    }
}

TEST_CASE("the trials of a fight give one report on one thread and on three") {
    const auto report_on = [](const std::string& threads) {
        const Finished done =
            run_aurasim({"fight", source_path(skirmish), "--json", "--trials", "6", "--threads", threads});
        INFO(done.err);
        CHECK(done.status == 0);
        return done.out;
    };
    CHECK(report_on("1") == report_on("3"));
}

TEST_CASE("many worlds step and start again alike on one thread and on three") {
    World start(demo_game().rules);
    apply_lines(start, Scenario(skirmish, contents(source_path(skirmish))).lines(), {});
    const auto hashes_on = [&](unsigned threads) {
        constexpr std::size_t count = 64;
        Worlds worlds(start, nullptr, count, 1, threads);
        std::vector<Worlds::Unit> units(count * worlds.first_columns());
        std::vector<Worlds::Status> statuses(count);
        const Worlds::Output output{worlds.first_columns(), units.data(), statuses.data()};
        const std::vector<std::int32_t> verbs(units.size(), Worlds::attack);
        std::array<bool, count> chosen{};
        std::ranges::fill_n(chosen.begin(), count / 2, true);
        worlds.step({.verb = verbs.data()}, 40, output);
        CHECK(worlds.combat_count() > 0);
        worlds.reset(chosen.data(), nullptr);
        worlds.step({}, 5, output);
        std::vector<std::uint64_t> hashes(count);
        for (std::size_t index = 0; index < count; ++index) hashes[index] = worlds.hash(index);
        return hashes;
    };
    CHECK(hashes_on(1) == hashes_on(3));
}

}  // namespace aurasim::test
