#include "tests/load/hostile.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <atomic>
#include <thread>

#include "server/record/disk/disk.hpp"
#include "server/record/format/save.hpp"
#include "server/runtime/server_limits.hpp"
#include "server/stream/outbox.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/framing.hpp"
#include "server/wire/json/json.hpp"
#include "tests/support/process/bare_websocket.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::load {
namespace {

using Clock = std::chrono::steady_clock;

/// Each client has a token of its own, and so its whole rate of requests.
std::string token_of(std::size_t client) {
    return fmt::format("token-{:016}", client);
}

/// A request that a client repeats as fast as the server takes it.
struct Habit {
    std::string request;
    bool reads = true;
};

std::vector<Habit> costly_habits(UnitId provider, UnitId own_unit) {
    std::string many_units = "1";
    while (many_units.size() < limits::request_bytes - 1000) many_units += ",1";
    const std::string list = R"({"query": {"list_units": {}}})";
    const std::string wide_view = R"({"subscribe": {"owners": [0, 1, 2, 3, 4], "track_every": 1}})";
    return {
        {list},
        {list, false},
        {R"({"query": {"blight_map": {}}})"},
        {R"({"query": {"catalog": {}}})"},
        {fmt::format(R"({{"query": {{"explain": {{"unit": {}}}}}}})", provider)},
        {fmt::format(R"({{"query": {{"reach": {{"unit": {}}}}}}})", provider)},
        {R"({"list_matches": {}})"},
        {R"({"subscribe": {"from_tick": 0}})"},
        {R"({"subscribe": {}})", false},
        {wide_view},
        {wide_view, false},
        {R"({"subscribe": {"track_every": 1}})"},
        {R"({"subscribe": {"units": [)" + many_units + "]}}"},
        {fmt::format(R"({{"command": {{"move": {{"unit": {}}}}}}})", own_unit)},
    };
}

/// The armies workload with four huge blights, as a save and a scenario.
struct Armies {
    explicit Armies(Tick ticks) {
        test::Workload workload(test::Shape::armies, 100'000);
        World world(workload.rules());
        for (const Command& command : workload.next_tick()) {
            world.apply(command);
            if (const auto* added = std::get_if<command::AddAbility>(&command)) provider = added->unit;
            if (const auto* spawn = std::get_if<command::Spawn>(&command);
                spawn != nullptr && spawn->owner == 0)
                own_unit = spawn->unit;
        }
        for (int ring = 0; ring < 4; ++ring)
            world.apply(command::Blight{{}, Amount::whole(1'000'000 - 100'000 * ring), ring % 2 == 0});
        write_save(*create_file(folder / "armies.save"), world);
        std::string scenario;
        for (pb::Line line; line.tick() < ticks;) {
            line.set_tick(line.tick() + 1);
            for (const Command& command : workload.next_tick()) {
                to_line(command, line);
                scenario += to_json(line) + '\n';
            }
        }
        arguments = {"--load",      folder / "armies.save",
                     "--scenario",  folder.write("armies.jsonl", scenario),
                     "--log-level", "error"};
    }

    test::TempFolder folder;
    test::Words arguments;
    UnitId provider = 0;
    UnitId own_unit = 0;
};

std::string encoded(const std::string& json, Encoding encoding) {
    if (encoding == Encoding::json) return test::BareWebSocket::frame(test::BareWebSocket::text, json);
    const pb::Request request = test::request_from(json);
    return encoding == Encoding::binary
               ? test::BareWebSocket::frame(test::BareWebSocket::binary, request.SerializeAsString())
               : delimit(request);
}

/// Writes `request` over and over, and discards what comes back, until it is dropped or `is_over`.
void pester(const test::RawSocket& socket, std::string_view request, bool reads,
            const std::atomic<bool>& is_over) {
    std::vector<char> discarded(256 * limits::kibibyte);
    for (std::size_t sent = 0; !is_over;) {
        pollfd ready{socket.descriptor(), static_cast<short>(reads ? POLLIN | POLLOUT : POLLOUT), 0};
        if (::poll(&ready, 1, 100) != 1) continue;
        if ((ready.revents & (POLLERR | POLLHUP)) != 0) return;
        if ((ready.revents & POLLIN) != 0 && ::recv(ready.fd, discarded.data(), discarded.size(), 0) <= 0)
            return;
        if ((ready.revents & POLLOUT) == 0) continue;
        const ssize_t count =
            ::send(ready.fd, request.data() + sent, request.size() - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        sent = (sent + static_cast<std::size_t>(std::max<ssize_t>(count, 0))) % request.size();
    }
}

/// All that one client sends.
struct Plan {
    Plan(const Habit& habit, Encoding form, const std::string& token)
        : encoding(form),
          reads(habit.reads),
          hello(encoded(fmt::format(R"({{"hello": {{"protocol": 1, "token": "{}"}}}})", token), form)) {
        for (const std::string one = encoded(habit.request, form); requests.size() < 32 * limits::kibibyte;)
            requests += one;
    }

    Encoding encoding;
    bool reads;
    std::string hello;
    std::string requests;
};

/// One client, which comes back whenever it is dropped.
void misbehave(const test::RealServer& server, const Plan& plan, const std::atomic<bool>& is_over) {
    const auto use = [&](const test::RawSocket& socket) {
        socket.send(plan.hello);
        pester(socket, plan.requests, plan.reads, is_over);
    };
    while (!is_over) {
        if (plan.encoding == Encoding::delimited) {
            const test::RawSocket socket;
            socket.connect(server.address.port);
            use(socket);
        } else {
            use(test::BareWebSocket(server).socket());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

/// How long a new player waits from its connection to the answer to its first question.
double time_newcomer(const test::RealServer& server, const std::string& token, UnitId unit) {
    const Time start = Clock::now();
    const pb::Response answer = server.join(token).call(
        test::request_from(fmt::format(R"({{"query": {{"explain": {{"unit": {}}}}}}})", unit)));
    test::insist(answer.has_explanation(), "a newcomer was refused: " + answer.error().message());
    return in_seconds(Clock::now() - start);
}

}  // namespace

bool run_hostile(int duration_s, std::size_t count) {
    const Armies armies(static_cast<Tick>((duration_s + 5) * ticks_per_second));
    const std::vector<Habit> habits = costly_habits(armies.provider, armies.own_unit);
    std::string tokens = "AURASIM_TOKENS=player:0 " + token_of(count);
    for (std::size_t number = 0; number < count; ++number)
        tokens += fmt::format(",{} {}", number / habits.size() % 2 == 0 ? "observer" : "player:0",
                              token_of(number));
    const test::RealServer server(armies.arguments, {tokens});
    test::eventually([&] { return server.metric("aurasim_tick_seconds_count") >= 20; });
    const double idle_bytes = server.metric("process_resident_memory_bytes");
    const double early_overruns = server.metric("aurasim_overruns_total");

    constexpr auto encodings = static_cast<std::size_t>(Encoding::count);
    std::vector<Plan> plans;
    for (std::size_t number = 0; number < count; ++number) {
        const std::size_t round = number / habits.size();
        plans.emplace_back(habits[number % habits.size()], static_cast<Encoding>(round % encodings),
                           token_of(number));
    }
    std::atomic<bool> is_over = false;
    std::vector<std::thread> clients;
    clients.reserve(count);
    for (const Plan& plan : plans) {
        // They join over two seconds. A newcomer who arrives at one instant with all of them waits for a turn
        // of each.
        clients.emplace_back(
            [&, delay = seconds(2.0 * static_cast<double>(clients.size()) / static_cast<double>(count))] {
                std::this_thread::sleep_for(delay);
                misbehave(server, plan, is_over);
            });
    }

    std::vector<double> waits_s;
    double most_bytes = 0;
    double most_pinned = 0;
    for (const Time end = Clock::now() + std::chrono::seconds(duration_s); Clock::now() < end;) {
        waits_s.push_back(time_newcomer(server, token_of(count), armies.own_unit));
        most_bytes = std::max(most_bytes, server.metric("process_resident_memory_bytes"));
        most_pinned = std::max(most_pinned, server.metric("aurasim_pinned_bytes"));
        if (waits_s.size() % 20 == 0) fmt::print(stderr, "{:.0f} s left\n", in_seconds(end - Clock::now()));
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    const double late_ticks = server.metric("aurasim_overruns_total") - early_overruns;
    is_over = true;
    for (std::thread& client : clients) client.join();

    constexpr double bytes_for_a_connection = 256 * limits::kibibyte;
    const double planned = idle_bytes + 1.5 * static_cast<double>(ServerLimits().pinned_bytes) +
                           bytes_for_a_connection * static_cast<double>(count);

    std::ranges::sort(waits_s);
    fmt::print("hostile, {} for {} s\n", count, duration_s);
    fmt::print("requests: {}, sent: {:.0f} MB, drops: {}\n", server.metric("aurasim_requests_total"),
               server.metric("aurasim_sent_bytes_total") / 1e6, server.metric("aurasim_drops_total"));
    fmt::print("late ticks: {} of {}\n", late_ticks, server.metric("aurasim_tick_seconds_count"));
    fmt::print("{} newcomers waited: median {:.0f} ms, longest {:.0f} ms\n", waits_s.size(),
               1e3 * waits_s[waits_s.size() / 2], 1e3 * waits_s.back());
    fmt::print(
        "server memory, MB: {:.0f} with no clients, {:.0f} at most, {:.0f} planned; pinned {:.0f} at most\n",
        idle_bytes / 1e6, most_bytes / 1e6, planned / 1e6, most_pinned / 1e6);
    return late_ticks == 0 && waits_s.back() < 0.5 && most_bytes <= planned;
}

}  // namespace aurasim::load
