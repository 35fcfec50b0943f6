#include "tests/bench/clients.hpp"

#include <fmt/format.h>

#include "server/record/disk/disk.hpp"
#include "server/stream/tracker.hpp"
#include "server/wire/framing.hpp"
#include "server/wire/json/json.hpp"
#include "server/wire/observation.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/followers.hpp"
#include "tests/support/server/protobuf_json.hpp"

namespace aurasim::bench {
namespace {

using test::RealServer;

/// Each gives the seconds of one of its steps. The result holds their medians.
Compared in_turns(const std::function<double()>& baseline, const std::function<double()>& measured) {
    std::array<Samples, 2> samples;
    for (int round = 0; round < 9; ++round) {
        samples[0].add(baseline());
        samples[1].add(measured());
    }
    return {samples[0].median(), samples[1].median()};
}

/// The mean of `count` calls, each with its number.
template <class Work>
double mean_seconds(int count, Work work) {
    return seconds_of([&] {
               for (int number = 0; number < count; ++number) work(number);
           }) /
           count;
}

/// Wounded footmen in rows of 100, with a paladin and his aura in every 20. The same world is in a server.
class Army {
public:
    Army(const std::string& game_data, UnitId size)
        : size_(size),
          world_(game_data.empty() ? test::demo_game().rules : load_game({.data = {game_data}}).rules) {
        for (UnitId unit = 1; unit <= size; ++unit) {
            const bool is_hero = unit % 20 == 0;
            world_.apply(command::Spawn{.type = is_hero ? "Hpal"_id : "hfoo"_id,
                                        .owner = static_cast<int>(unit % 3),
                                        .at = spot(unit, 0),
                                        .life = Amount::whole(100)});
            if (is_hero) world_.apply(command::Learn{unit, "AHad"_id});
        }
        play(world_, {});
        write_save(*create_file(folder_ / "army.save"), world_);
        test::Words arguments{"--step", "--load", folder_ / "army.save", "--log-level", "warning"};
        client_.emplace(server_.emplace(arguments).join());
    }

    /// Where a unit goes in a step. tests/bench/python_step.py has the same rule.
    static Point spot(UnitId unit, int step) {
        return {static_cast<std::int32_t>(unit % 100 * 100'000) + step % 8 * 40'000,
                static_cast<std::int32_t>(unit / 100 * 100'000) + step % 2 * 300'000};
    }

    /// Eight steps' commands of one kind, for the first `units`.
    template <class Kind>
    static std::vector<std::vector<Command>> orders(UnitId units) {
        std::vector<std::vector<Command>> steps(8);
        for (std::size_t step = 0; step < steps.size(); ++step) {
            for (UnitId unit = 1; unit <= units; ++unit)
                steps[step].emplace_back(Kind{unit, spot(unit, static_cast<int>(step))});
        }
        return steps;
    }

    /// Sends encoded requests, and waits for that many answers.
    void exchange(const std::string& bytes, std::size_t answers = 1) {
        client_->send_bytes(bytes);
        for (; answers != 0; --answers) {
            const pb::Response response = client_->receive().value();
            if (response.has_error() || !response.batch_result().rejected().empty())
                throw std::logic_error("the server refused: " + to_json(response));
        }
    }
    void exchange_json(std::string_view json) { exchange(delimit(test::request_from(json))); }

    template <class Work>
    double server_seconds(int count, Work work) {
        const double before = server_->cpu_seconds();
        for (int number = 0; number < count; ++number) work(number);
        return (server_->cpu_seconds() - before) / count;
    }

    [[nodiscard]] UnitId size() const { return size_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] std::string save_folder() const { return folder_ / ""; }

private:
    UnitId size_;
    World world_;
    test::TempFolder folder_;
    std::optional<RealServer> server_;
    std::optional<Client> client_;
};

pb::Request batch_of(const std::vector<Command>& commands) {
    pb::Request request;
    request.mutable_batch()->set_step(1);
    for (const Command& command : commands)
        *request.mutable_batch()->add_commands() = test::message_of(command);
    return request;
}

template <class List>
const auto& in_rotation(const List& list, int number) {
    return list[static_cast<std::size_t>(number) % list.size()];
}

Compared measure_bot_step(Army& army) {
    std::vector<std::string> singles;
    std::vector<std::string> batches;
    for (const std::vector<Command>& commands : Army::orders<command::Move>(50)) {
        pb::Request request;
        std::string& bytes = singles.emplace_back();
        for (const Command& command : commands) {
            *request.mutable_command() = test::message_of(command);
            bytes += delimit(request);
        }
        bytes += delimit(test::request_from(test::one_step));
        for (UnitId unit = 1; unit <= army.size(); ++unit) {
            request.mutable_query()->mutable_inspect()->set_unit(unit);
            bytes += delimit(request);
        }
        request = batch_of(commands);
        request.mutable_batch()->mutable_observe();
        batches.push_back(delimit(request));
    }
    return in_turns(
        [&] {
            return army.server_seconds(
                400, [&](int step) { army.exchange(in_rotation(singles, step), 51 + army.size()); });
        },
        [&] {
            return army.server_seconds(400, [&](int step) { army.exchange(in_rotation(batches, step)); });
        });
}

Compared measure_python_step(Army& army) {
    const auto orders = Army::orders<command::Move>(50);
    std::vector<UnitObservation> seen;
    const auto in_library = [&](int step) {
        play(army.world(), in_rotation(orders, step));
        seen.clear();
        army.world().observe(observed_units(army.world(), {}, {}),
                             [&](const UnitObservation& unit) { seen.push_back(unit); });
    };
    const auto in_python = [&] {
        test::Process python(
            {"/usr/bin/python3", "-B", test::source_path("tests/bench/python_step.py"), army.save_folder()},
            {},
            {"PYTHONPATH=" + test::source_path("clients/python"), "AURASIM_PROGRAM=" + test::program_path()});
        if (python.wait() != 0) throw std::runtime_error(python.err());
        return std::stod(python.out());
    };
    return in_turns([&] { return mean_seconds(2000, in_library); }, in_python);
}

Compared measure_places(Army& army, bool as_columns) {
    const auto orders = Army::orders<command::Place>(army.size());
    std::vector<std::string> batches;
    for (const std::vector<Command>& commands : orders) {
        pb::Request request = batch_of(as_columns ? std::vector<Command>() : commands);
        for (const Command& command : as_columns ? commands : std::vector<Command>()) {
            const pb::UnitAt place = test::message_of(command).place();
            pb::UnitsAt& columns = *request.mutable_batch()->mutable_places();
            columns.add_unit(place.unit());
            columns.add_x(place.x());
            columns.add_y(place.y());
        }
        batches.push_back(delimit(request));
    }
    return in_turns(
        [&] { return mean_seconds(40, [&](int step) { play(army.world(), in_rotation(orders, step)); }); },
        [&] { return mean_seconds(40, [&](int step) { army.exchange(in_rotation(batches, step)); }); });
}

void measure_copies(Army& army, ClientCosts& costs) {
    constexpr int count = 100;
    const auto copy = [&] {
        // They are kept, as forks are.
        std::deque<World> copies;
        return mean_seconds(count, [&](int /*number*/) { copies.push_back(army.world()); });
    };
    costs.fork = in_turns(copy, [&] {
        const double seconds = army.server_seconds(count, [&](int number) {
            army.exchange_json(
                fmt::format(R"({{"create_match": {{"match": "fork{}", "fork": "default"}}}})", number));
        });
        for (int number = 0; number < count; ++number)
            army.exchange_json(fmt::format(R"({{"close_match": {{"match": "fork{}"}}}})", number));
        return seconds;
    });
    army.exchange_json(R"({"save_match": {"save": "start"}})");
    costs.reset = in_turns(copy, [&] {
        return army.server_seconds(
            count, [&](int /*number*/) { army.exchange_json(R"({"restore_match": {"save": "start"}})"); });
    });
}

/// The bytes of a unit in a tick, while each of the army walks and heals.
double measure_track_bytes(World world, bool packed) {
    const std::vector<UnitId> units = observed_units(world, {}, {});
    for (const UnitId unit : units) {
        world.apply(command::Set{.unit = unit, .life = Amount::whole(100)});
        world.apply(command::Move{unit, {90'000'000, static_cast<std::int32_t>(unit) * 700'000}});
    }
    pb::Subscribe request;
    request.set_packed_tracks(packed);
    Tracker tracker(request, {});
    constexpr int ticks = 100;
    std::size_t bytes = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        play(world, {});
        bytes += tracker.changes(world, units, world.tick())->ByteSizeLong();
    }
    return static_cast<double>(bytes) / ticks / static_cast<double>(units.size());
}

/// Protobuf gets a whole list in one call, which is its quickest way.
void measure_json(ClientCosts& costs) {
    Workload workload(Shape::churn, 1000);
    World world(workload.rules());
    pb::Lines lines;
    pb::Events events;
    std::string scenario;
    for (; world.tick() < 100; world.advance()) {
        for (const Command& command : workload.next_tick()) {
            world.apply(command);
            to_line(command, *lines.add_lines());
            lines.mutable_lines()->rbegin()->set_tick(world.tick());
            scenario += to_json(*lines.lines().rbegin()) + '\n';
        }
        world.simulate();
        for (const Event& happened : world.events()) to_proto(*world.rules(), happened, *events.add_events());
    }
    const std::string list = to_json(lines);
    const auto read_list = [&] {
        pb::Lines read;
        if (!google::protobuf::util::JsonStringToMessage(list, &read).ok())
            throw std::logic_error("protobuf refused a line");
    };
    costs.read_line =
        in_turns([&] { return seconds_of(read_list) / lines.lines_size(); },
                 [&] { return seconds_of([&] { Scenario("lines", scenario); }) / lines.lines_size(); });
    costs.print_event = in_turns(
        [&] { return seconds_of([&] { test::print_with_protobuf(events); }) / events.events_size(); },
        [&] {
            return mean_seconds(events.events_size(), [&](int index) { to_json(events.events(index)); });
        });
}

}  // namespace

ClientCosts measure_clients(const std::string& game_data) {
    ClientCosts costs;
    Army small(game_data, 100);
    costs.bot_step = measure_bot_step(small);
    costs.python_step = measure_python_step(small);
    measure_copies(small, costs);
    costs.track_bytes = measure_track_bytes(small.world(), false);
    costs.packed_track_bytes = measure_track_bytes(small.world(), true);
    Army large(game_data, 10'000);
    costs.place_columns = measure_places(large, true);
    costs.place_commands = measure_places(large, false);
    measure_json(costs);
    return costs;
}

}  // namespace aurasim::bench
