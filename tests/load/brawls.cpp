#include "tests/load/brawls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <atomic>
#include <list>
#include <thread>

#include "tests/support/process/process.hpp"

namespace aurasim::load {
namespace {

constexpr int brawls = 3;
constexpr int fires = 5;
constexpr const char* admin_token = "admin-0123456789abcdef";

std::string player_token(int brawl) {
    return fmt::format("player-{}-0123456789abcdef", brawl);
}

pb::Request batch_of(std::size_t count, const std::string& command) {
    return test::request_from(
        fmt::format(R"({{"batch": {{"commands": [{}]}}}})", fmt::join(std::vector(count, command), ",")));
}

Client open_match(const test::RealServer& server, const std::string& name) {
    server.join(admin_token)
        .call(
            test::request_from(fmt::format(R"({{"create_match": {{"match": "{}", "empty": true}}}})", name)));
    return server.join(admin_token, name);
}

struct Tally {
    std::atomic<bool> is_over = false;
    std::atomic<long> accepted = 0, refused = 0, forks = 0;
};

void cast_and_summon(Client player, Tally& tally) {
    const std::array batches{batch_of(2000, R"({"cast": {"unit": 1, "ability": "Ablo"}})"),
                             batch_of(2000, R"({"cast": {"unit": 1, "ability": "Ahwd"}})")};
    for (std::size_t turn = 0; !tally.is_over; ++turn) {
        const int refused = player.call(batches.at(turn % 2)).batch_result().rejected_size();
        tally.refused += refused;
        tally.accepted += 2000 - refused;
    }
}

void fork_again_and_again(const test::RealServer& server, Tally& tally) {
    Client admin = server.join(admin_token);
    while (!tally.is_over) {
        const std::string name = fmt::format("fork-{}", ++tally.forks);
        admin.call(test::request_from(fmt::format(
            R"({{"create_match": {{"match": "{}", "fork": "brawl-{}", "temporary": true, "paused": true}}}})",
            name, tally.forks % brawls)));
        server.join(admin_token, name).call(test::request_from(R"({"step": {"ticks": 1}})"));
    }
}

}  // namespace

bool run_brawls(int duration_s) {
    std::string tokens = fmt::format("AURASIM_TOKENS=admin {}", admin_token);
    for (int brawl = 0; brawl < brawls; ++brawl)
        tokens += fmt::format(",player:0@brawl-{} {}", brawl, player_token(brawl));
    test::Words arguments{"--empty", "--log-level", "off"};
    for (const char* cell : {"Ablo.code=Aroa", "Ablo.Area1=500", "Ablo.Cost1=0", "Ablo.Cool1=0",
                             "Ahwd.Cost1=0", "ANpi.DataA1=0.0001"})
        arguments.insert(arguments.end(), {"--set", cell});
    const test::RealServer server(arguments, {tokens});

    Tally tally;
    std::list<std::thread> clients;
    for (int brawl = 0; brawl < brawls; ++brawl) {
        const std::string name = fmt::format("brawl-{}", brawl);
        Client admin = open_match(server, name);
        admin.call(batch_of(1, R"({"spawn": {"type": "osha"}})"));
        admin.call(batch_of(8000, R"({"spawn": {"type": "hfoo"}})"));
        clients.emplace_back(cast_and_summon, server.join(player_token(brawl), name), std::ref(tally));
    }
    clients.emplace_back([&] { fork_again_and_again(server, tally); });
    for (int fire = 0; fire < fires; ++fire) {
        Client admin = open_match(server, fmt::format("fire-{}", fire));
        for (const int owner : {0, 1})
            admin.call(batch_of(2500, fmt::format(R"({{"spawn": {{"type": "nemb", "owner": {}}}}})", owner)));
    }

    // The metrics name only the matches that were late last, so they are read all along.
    double late_ticks = 0;
    int unhealthy = 0;
    for (int round = 0; round < 10 * duration_s; ++round) {
        late_ticks = std::max(late_ticks, server.metric(R"(aurasim_match_overruns_total{match="default"})"));
        unhealthy += http_request(server.http, "GET", "/healthz").status == 200 ? 0 : 1;
        if (round % 100 == 0) fmt::print(stderr, "{} s left\n", duration_s - round / 10);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    tally.is_over = true;
    for (std::thread& client : clients) client.join();

    const pb::MatchList list =
        server.join(admin_token).call(test::request_from(R"({"list_matches": {}})")).match_list();
    const auto paused = std::ranges::count_if(list.matches(), [](const pb::MatchStatus& match) {
        return match.match().starts_with("fire") && match.paused();
    });
    fmt::print("brawls for {} s\ncasts: {} accepted, {} refused; forks: {}\n", duration_s,
               tally.accepted.load(), tally.refused.load(), tally.forks.load());
    fmt::print(
        "late ticks of the quiet match: {}; unhealthy answers: {}; matches of flames paused: {} of {}\n",
        late_ticks, unhealthy, paused, fires);
    fmt::print("server memory at the end: {:.0f} MB\n", server.metric("process_resident_memory_bytes") / 1e6);
    return late_ticks == 0 && unhealthy == 0 && paused == fires;
}

}  // namespace aurasim::load
