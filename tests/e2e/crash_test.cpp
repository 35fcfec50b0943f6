#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {
namespace {

std::set<UnitId> units_of(Client& client) {
    const pb::Response answer = client.call(request_from(R"({"query": {"list_units": {}}})"));
    std::set<UnitId> ids;
    for (const pb::UnitSpawn& unit : answer.unit_list().units()) ids.insert(unit.unit());
    return ids;
}

pb::Request spawn_of(UnitId unit) {
    return request_from(fmt::format(R"({{"command": {{"spawn": {{"unit": {}, "type": "hfoo", "x": {}}}}}}})",
                                    unit, unit * 7));
}

}  // namespace

TEST_CASE("random kills of a real server lose no acknowledged command") {
    const TempFolder folder;
    Random random(1);
    std::set<UnitId> acknowledged;
    UnitId last_sent = 100;
    for (std::uint64_t kills = setting("AURASIM_KILLS", 200); kills != 0; --kills) {
        RealServer server({"--journal", folder / "journal", "--speed", "50"});
        Client client = server.join();
        REQUIRE(std::ranges::includes(units_of(client), acknowledged));

        // It is killed with commands still in flight, and whatever it managed to answer counts.
        const int sent = random.between(1, 30);
        for (int count = 0; count < sent; ++count) client.send(spawn_of(++last_sent));
        for (int count = random.below(sent); count != 0; --count) {
            acknowledged.insert(client.receive().value().ok().unit());
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
        server.end(SIGKILL);
        while (const auto answer = client.receive()) acknowledged.insert(answer->ok().unit());
    }
    CHECK(acknowledged.size() > setting("AURASIM_KILLS", 200));

    // Old segments go once keyframes are finished, which a server that is killed at once may never get to.
    CHECK(eventually([&] {
        RealServer server({"--journal", folder / "journal", "--speed", "50"});
        Client client = server.join();
        REQUIRE(std::ranges::includes(units_of(client), acknowledged));
        acknowledged.insert(client.call(spawn_of(++last_sent)).ok().unit());
        server.end(SIGTERM);
        return std::distance(std::filesystem::directory_iterator(folder / "journal"), {}) < 10;
    }));
}

TEST_CASE("a second server on the same journal is refused") {
    const TempFolder folder;
    const RealServer first({"--journal", folder / "journal"});
    const Finished second =
        run_aurasim({"serve", "--listen", "127.0.0.1:0", "--journal", folder / "journal"});
    CHECK(second.status == 2);
    CHECK_THAT(second.err, has("another server"));
}

TEST_CASE("a real server that cannot write refuses commands, and keeps those it acknowledged") {
    const TempFolder folder;
    std::set<UnitId> acknowledged;
    {
        // No file may grow past 8 KiB.
        const RealServer server({"--journal", folder / "journal", "--step", "--empty"}, {},
                                {"bash", "-c", R"(ulimit -f 8 && exec "$0" "$@")"});
        Client client = server.join();
        pb::Response answer;
        for (UnitId unit = 1; (answer = client.call(spawn_of(unit))).has_ok() && unit < 1000; ++unit) {
            acknowledged.insert(unit);
        }
        CHECK_THAT(answer.error().message(), has("the disk is full"));
        CHECK(units_of(client) == acknowledged);
    }
    const RealServer server({"--journal", folder / "journal", "--step", "--empty"});
    Client client = server.join();
    CHECK(units_of(client) == acknowledged);
}

}  // namespace aurasim::test
