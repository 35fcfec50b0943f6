#include "tests/support/server/simulator.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/side_match.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {
namespace {

using std::chrono::milliseconds;

/// Units from this id on are spawned once and never touched, so each stands for one command.
constexpr UnitId first_marker = 1'000'000;
/// A summoned unit takes the id after the highest, and must not be mistaken for a marker.
constexpr UnitId marker_spacing = 1001;
constexpr std::size_t queued_bytes = 6000;

struct Actor {
    struct Asked {
        std::uint32_t id = 0;
        UnitId marker = 0;
        std::optional<UnitFilter> filter{};  ///< Of a subscribe.
    };

    std::shared_ptr<FakeClient> client;
    std::deque<Asked> asked;
    Mirror mirror;
    std::optional<UnitFilter> filter;
    bool stalled = false;
    std::string token;
};

constexpr auto costly_requests = std::to_array<std::string_view>(
    {R"({"query": {"explain": {"unit": 3}}})", R"({"query": {"list_units": {}}})",
     R"({"query": {"reach": {"unit": 3}}})", R"({"query": {"blight_map": {}}})", R"({"list_matches": {}})"});

class Simulation {
public:
    Simulation(std::uint64_t seed, Encounters& seen)
        : random_(seed),
          seen_(seen),
          rules_(random_rules(seed)),
          commands_(*rules_, seed, 25),
          step_mode_(seed % 3 == 0),
          disk_(std::make_shared<FakeDisk>(seed)),
          tape_(std::make_shared<FakeDisk>(seed + 1)),
          library_(std::make_shared<FakeDisk>(seed + 2)),
          actors_(6) {
        for (Actor& actor : actors_) actor.token = "admin";
        actors_[0].token = "observer";
        actors_[1].token = "player";
        auto script = std::make_shared<Scenario>();
        script->prepend(commands_.next_tick());
        script_ = script;
    }

    void run() {
        for (int life = 0; life < 4; ++life) {
            start();
            for (int turn = 0; turn < 500 && !after_crash_; ++turn) take_turn();
            if (!after_crash_) crash();
            disk_->before_each_write = library_->before_each_write = nullptr;
            server_.reset();
            disk_ = std::exchange(after_crash_, nullptr);
            tape_ = tape_after_crash_;
            library_ = library_after_crash_;
            ++seen_.crashes;
        }
        start();
        disk_->before_each_write = library_->before_each_write = nullptr;
        server_.reset();
        check_recordings();
        side_match_.check_recordings(*library_);
    }

private:
    /// Null for one that a crash cut before its first tick.
    [[nodiscard]] std::unique_ptr<Playback> playback_of(const std::string& file) const {
        try {
            return std::make_unique<Playback>(BlockIndex(tape_->open(file)));
        } catch (const InputError&) {
            return nullptr;
        }
    }

    RecordingPlan next_recording() {
        const std::vector<std::string> earlier = tape_->list();
        Tick recorded_until = 0;
        for (const std::string& file : earlier) {
            if (const std::unique_ptr<Playback> playback = playback_of(file))
                recorded_until = playback->end_tick();
        }
        return recording_in(tape_, std::to_string(earlier.size()), recorded_until);
    }

    void check_recordings() {
        Tick recorded_until = 0;
        std::vector<UnitId> missing = acknowledged_;
        for (const std::string& file : tape_->list()) {
            const std::unique_ptr<Playback> playback = playback_of(file);
            if (!playback) continue;
            insist(playback->first_tick() <= recorded_until, "the recordings leave out some ticks");
            recorded_until = playback->end_tick();
            World world = playback->seek(playback->first_tick());
            for (; world.tick() < recorded_until; world.advance()) {
                playback->play(world, nullptr);
                for (const Event& happened : world.events()) std::erase(missing, unit_of(happened));
            }
            insist(playback->mismatch().empty(), playback->mismatch());
            ++seen_.recordings;
        }
        insist(missing.empty(), "an acknowledged command is in no recording");
    }

    void start() {
        Lobby::Setup setup{{rules_, script_, disk_, 15}};
        setup.matches.library = std::make_shared<ReplayLibrary>(library_);
        setup.limits.queued_bytes = queued_bytes;
        setup.limits.resume_ticks = 12;
        setup.limits.stall_seconds = 4;
        setup.limits.shows_unseen =
            true;  // So that every client's picture can be held against the whole world.
        setup.tokens.add("tokens", "admin admin, player:1 player, observer observer", 1);
        server_.emplace(std::move(setup), MatchOptions{.step = step_mode_}, random_.next(), nullptr,
                        next_recording());
        side_match_.on_start(*server_);
        const World& world = server_->world();
        insist(world.tick() >= durable_tick_, "the match came back before an acknowledged tick");
        for (const UnitId marker : acknowledged_) {
            insist(world.glance(marker).has_value(), "an acknowledged command was lost");
        }
        for (const UnitId marker : refused_) insist(!world.glance(marker), "a refused command came back");
        disk_->before_each_write = library_->before_each_write = [this] {
            // A restore is short, and is where a recording and a journal must agree, so it gets many crashes.
            if (!after_crash_ && random_.one_in(side_match_.is_restoring() ? 40 : 400)) crash();
        };
        for (Actor& actor : actors_) connect(actor);
    }

    /// The old server runs on, but nothing that it does from now on counts.
    void crash() {
        after_crash_ = disk_->after_power_cut();
        tape_after_crash_ = tape_->after_power_cut();
        library_after_crash_ = library_->after_power_cut();
        seen_.crashes_in_a_restore += side_match_.is_restoring() ? 1U : 0U;
    }

    void connect(Actor& actor) {
        if (actor.client && !actor.client->is_closed()) actor.client->disconnect();
        const auto encoding = static_cast<Encoding>(random_.below(static_cast<int>(Encoding::count)));
        actor.client = FakeClient::connect(server_->lobby, random_.next(), encoding);
        // Writing takes time, so that turns have different costs.
        actor.client->on_message = [this, &machine = server_->machine] {
            machine.stall(std::chrono::microseconds(random_.below(300)));
        };
        actor.asked = {{actor.client->send(
            fmt::format(R"({{"hello": {{"protocol": 1, "token": "{}"}}}})", actor.token))}};
        actor.stalled = false;
        const bool can_resume = actor.mirror.is_whole() && actor.filter && actor.filter->admits_all();
        actor.filter.reset();
        if (!can_resume) {
            actor.mirror = {};
            return;
        }
        pb::Request request;
        request.mutable_subscribe()->set_from_tick(actor.mirror.next_tick());
        request.mutable_subscribe()->set_epoch(actor.mirror.epoch());
        actor.asked.push_back({.id = actor.client->send(request), .filter = UnitFilter()});
    }

    void subscribe(Actor& actor) {
        pb::Request request;
        pb::Subscribe& subscribe = *request.mutable_subscribe();
        UnitFilter filter;
        subscribe.set_packed(random_.one_in(2));
        if (random_.one_in(3)) subscribe.add_owners(filter.owners.emplace_back(random_.below(3)));
        if (random_.one_in(8)) subscribe.set_track_every(2);
        for (UnitId unit = 1; subscribe.owners().empty() && subscribe.track_every() != 0 && unit < 12;
             ++unit) {
            subscribe.add_units(filter.units.emplace_back(unit));
        }
        actor.asked.push_back({.id = actor.client->send(request), .filter = filter});
    }

    static void command(Actor& actor, const Command& wanted, UnitId marker) {
        pb::Line line;
        to_line(wanted, line);
        // The next free id would be a marker's.
        if (line.has_spawn() && line.spawn().unit() == 0) return;
        pb::Request request;
        *request.mutable_command() = same_fields<pb::Command>(line);
        actor.asked.push_back({actor.client->send(request), marker});
    }

    void act(Actor& actor) {
        const int choice = random_.below(100);
        if (actor.client->is_closed() || choice < 2) return connect(actor);
        if (choice < 8) return subscribe(actor);
        if (choice < 14) {
            return actor.client->set_stalled(actor.stalled = !actor.stalled && random_.one_in(2));
        }
        if (choice < 20) {
            return actor.asked.push_back(
                {actor.client->send(costly_requests.at(random_.below(costly_requests.size())))});
        }
        if (choice < 21) return actor.client->send_bytes("\x03\xFF\xFF\xFF");
        if (const UnitId marker = last_marker_ += marker_spacing; choice < 35) {
            return command(actor, command::Spawn{.unit = marker, .type = "Tree"_id}, marker);
        }
        if (choice < 55 && step_mode_) {
            return actor.asked.push_back(
                {actor.client->send(fmt::format(R"({{"step": {{"ticks": {}}}}})", random_.below(6)))});
        }
        for (int count = random_.between(1, 4); count != 0; --count) command(actor, commands_.next(), 0);
    }

    void take_turn() {
        FakeMachine& machine = server_->machine;
        act(actors_[random_.below(actors_.size())]);
        if (random_.one_in(3)) side_match_.act(*server_, random_);
        if (random_.one_in(disk_->is_full ? 8 : 80)) disk_->is_full = !disk_->is_full;
        if (random_.one_in(machine.disk_is_stalled ? 4 : 40)) {
            machine.disk_is_stalled = !machine.disk_is_stalled;
        }
        machine.stall(milliseconds(random_.one_in(100) ? 900 : random_.below(60)));
        for (int tasks = random_.below(50); tasks != 0 && machine.run_one() && !after_crash_; --tasks) {
            check();
        }
    }

    void check() {
        const World& world = server_->world();
        insist(disk_->list().size() <= 32, "the journal grows");
        seen_.match_changes += side_match_.take_answer() ? 1U : 0U;
        for (Actor& actor : actors_) {
            insist(actor.client->queued_weight() < 20 * queued_bytes, "a client's output grows");
            const Tick seen_until = actor.mirror.next_tick();
            for (pb::Response& response : std::exchange(actor.client->received, {})) {
                take(actor, std::move(response));
            }
            if (!actor.filter || !actor.mirror.is_whole() || actor.mirror.next_tick() != world.tick() ||
                seen_until == world.tick()) {
                continue;
            }
            insist(actor.mirror.facts() == Mirror::facts_of(world, *actor.filter),
                   "a client's picture is not the server's");
            ++seen_.comparisons;
        }
    }

    void take(Actor& actor, pb::Response response) {
        if (response.snapshot().cause() == pb::Snapshot::CAUSE_FELL_BEHIND) ++seen_.resyncs;
        if (response.id() != 0) {
            insist(!actor.asked.empty() && actor.asked.front().id == response.id(),
                   "an answer is out of order");
            note_answer(actor, actor.asked.front(), response);
            actor.asked.pop_front();
        }
        actor.mirror.take(std::move(response));
    }

    void note_answer(Actor& actor, const Actor::Asked& asked, const pb::Response& response) {
        if (asked.filter) {
            actor.filter = asked.filter;
            seen_.resumes += response.has_ok() ? 1U : 0U;
        }
        if (asked.marker == 0) return;
        if (actor.token != "admin") {
            insist(response.error().code() == pb::ERROR_CODE_FORBIDDEN, "only an admin may spawn");
            refused_.push_back(asked.marker);
            ++seen_.forbidden;
        } else if (response.has_ok()) {
            acknowledged_.push_back(asked.marker);
            durable_tick_ = std::max(durable_tick_, response.ok().tick());
            ++seen_.acknowledged;
        } else {
            insist(response.error().code() == pb::ERROR_CODE_STORAGE,
                   "a sound command was refused: " + response.error().message());
            refused_.push_back(asked.marker);
            ++seen_.refused;
        }
    }

    Random random_;
    Encounters& seen_;
    std::shared_ptr<const Ruleset> rules_;
    RandomCommands commands_;
    std::shared_ptr<const Scenario> script_;
    bool step_mode_;
    std::shared_ptr<FakeDisk> disk_;
    std::shared_ptr<FakeDisk> after_crash_;
    std::shared_ptr<FakeDisk> tape_;  // Holds the recordings.
    std::shared_ptr<FakeDisk> tape_after_crash_;
    std::shared_ptr<FakeDisk> library_;  // Holds the recordings of the side match.
    std::shared_ptr<FakeDisk> library_after_crash_;
    SideMatch side_match_;
    std::vector<Actor> actors_;
    std::optional<FakeServer> server_;

    UnitId last_marker_ = first_marker;
    std::vector<UnitId> acknowledged_;
    std::vector<UnitId> refused_;
    Tick durable_tick_ = 0;
};

}  // namespace

void simulate_server(std::uint64_t seed, Encounters& seen) {
    Simulation(seed, seen).run();
}

}  // namespace aurasim::test
