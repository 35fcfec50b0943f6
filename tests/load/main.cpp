// Starts a server of its own on loopback, loads it, and prints the figures of docs/operating.md.
// Usage: aurasim_loadtest subscribers|matches|soak|hostile [SECONDS [COUNT]]
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include "server/record/disk/disk.hpp"
#include "server/record/format/save.hpp"
#include "server/stream/frame_encoder.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/digest.hpp"
#include "tests/load/brawls.hpp"
#include "tests/load/crowd.hpp"
#include "tests/load/hostile.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::load {
namespace {

using Manner = Crowd::Manner;

/// The benchmarks' melee as files that a server can play, and the frames that it must then send.
struct Melee {
    explicit Melee(Tick ticks) {
        test::Workload workload(test::Shape::melee, 1000);
        World world(workload.rules());
        write_save(*create_file(folder / "rules.save"), world);
        std::string scenario;
        for (pb::Line line; world.tick() < ticks; world.advance()) {
            line.set_tick(world.tick());
            for (const Command& command : workload.next_tick()) {
                world.apply(command);
                to_line(command, line);
                scenario += to_json(line) + '\n';
            }
            world.simulate();
            frames.push_back(hash_bytes(
                make_frame(*world.rules(), world.tick(), world.events(), false).SerializeAsString()));
        }
        arguments = {"--load", folder / "rules.save", "--scenario", folder.write("melee.jsonl", scenario)};
    }

    test::TempFolder folder;
    test::Words arguments;
    std::vector<std::uint64_t> frames;
};

struct Reading {
    explicit Reading(const test::RealServer& server)
        : ticks(server.metric("aurasim_tick_seconds_count")),
          overruns(server.metric("aurasim_overruns_total")),
          frames(server.metric("aurasim_frames_total")),
          cpu_s(server.metric("process_cpu_seconds_total")),
          drops(server.metric("aurasim_drops_total")) {}

    Time at = std::chrono::steady_clock::now();
    double ticks, overruns, frames, cpu_s, drops;
};

void populate(std::string_view mode, std::size_t count, const test::RealServer& server, Crowd& crowd) {
    if (mode == "subscribers") return crowd.add(Manner::reading, count);
    if (mode == "soak") {
        crowd.add(Manner::reading, 50);
        for (const Manner manner : {Manner::stalled, Manner::silent, Manner::garbling}) {
            crowd.add(manner, (count + 2) / 3);
        }
        return;
    }
    Client admin = server.join();
    crowd.add(Manner::reading, 1);
    for (std::size_t number = 1; number < count; ++number) {
        const pb::Response made =
            admin.call(test::request_from(fmt::format(R"({{"create_match": {{"match": "m{}"}}}})", number)));
        if (made.has_error()) throw std::runtime_error(made.error().message());
        crowd.add(Manner::reading, 1, made.status().match());
    }
}

bool run(const std::vector<std::string>& arguments) {
    const std::map<std::string, std::pair<int, std::size_t>> defaults{
        {"subscribers", {30, 5000}}, {"matches", {60, 1000}}, {"soak", {600, 200}}, {"hostile", {60, 84}}};
    if (arguments.empty() || !defaults.contains(arguments[0])) {
        throw std::invalid_argument(
            "usage: aurasim_loadtest subscribers|matches|soak|hostile [SECONDS [COUNT]]");
    }
    const std::string& mode = arguments[0];
    const int duration_s = arguments.size() > 1 ? std::stoi(arguments[1]) : defaults.at(mode).first;
    const std::size_t count = arguments.size() > 2 ? std::stoul(arguments[2]) : defaults.at(mode).second;

    if (mode == "hostile") {
        const bool withstood_requests = run_hostile(duration_s, count);
        return run_brawls(duration_s) && withstood_requests;
    }

    const Melee melee(static_cast<Tick>((duration_s + 120) * ticks_per_second));
    const test::RealServer server(melee.arguments);
    Crowd crowd(server.address, melee.frames);
    populate(mode, count, server, crowd);
    crowd.run_for(std::chrono::seconds(3));

    constexpr int stages = 10;
    const Reading first(server);
    std::vector<std::string> memory;
    for (int stage = 1; stage <= stages; ++stage) {
        crowd.run_for(seconds(static_cast<double>(duration_s) / stages));
        memory.push_back(fmt::format("{:.0f}", server.metric("process_resident_memory_bytes") / 1e6));
        fmt::print(stderr, "{}%\n", 100 * stage / stages);
    }
    const Reading last(server);
    const double elapsed_s = in_seconds(last.at - first.at);
    const double cpu_s = last.cpu_s - first.cpu_s;
    fmt::print("{}, {} for {} s\n", mode, count, duration_s);
    fmt::print("ticks a second in each match: {:.2f}\n",
               (last.ticks - first.ticks) / elapsed_s / server.metric("aurasim_matches"));
    fmt::print("late ticks: {}, and {} while clients joined\n", last.overruns - first.overruns,
               first.overruns);
    fmt::print("frames checked: {}, faults: {}\n", crowd.sound_frames, crowd.faults);
    fmt::print("server CPU: {:.0f}% of a core, {:.1f} us for each client and frame\n",
               100 * cpu_s / elapsed_s, 1e6 * cpu_s / (last.frames - first.frames));
    fmt::print("drops: {}\nserver memory at each tenth, MB: {}\n", last.drops, fmt::join(memory, " "));
    return crowd.faults == 0 && crowd.sound_frames != 0;
}

}  // namespace
}  // namespace aurasim::load

int main(int argc, char** argv) {
    rlimit descriptors{};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
    try {
        return aurasim::load::run({argv + 1, argv + argc}) ? 0 : 1;
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
        return 2;
    }
}
