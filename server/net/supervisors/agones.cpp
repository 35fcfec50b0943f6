#include "server/net/supervisors/agones.hpp"

#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <array>
#include <utility>

#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

constexpr Duration health_interval = std::chrono::seconds(2);
constexpr Duration retry_interval = std::chrono::milliseconds(500);
constexpr Duration idle_check_interval = std::chrono::milliseconds(100);
constexpr int shutdown_tries = 6;

using Json = google::protobuf::Value;

/// An empty value if `object` is no object, or lacks that member.
const Json& member(const Json& object, const char* name) {
    const auto& members = object.struct_value().fields();
    const auto found = members.find(name);
    return found == members.end() ? Json::default_instance() : found->second;
}

/// Whether a GameServer in this state has not called /ready yet. In any later state that call does harm: it
/// cancels a reservation, offers an allocated server to other players, or contradicts a shutdown.
bool awaits_ready(std::string_view state) {
    constexpr std::array later_states{"RequestReady", "Ready",     "Reserved", "Allocated",
                                      "Shutdown",     "Unhealthy", "Error"};
    return std::ranges::find(later_states, state) == later_states.end();
}

std::string describe(const HttpAnswer& answer) {
    return answer.status == 0 ? answer.body : fmt::format("status {}", answer.status);
}

}  // namespace

Agones::Agones(AgonesOptions options, Hooks hooks)
    : options_(options), sidecar_{"127.0.0.1", options.port}, hooks_(std::move(hooks)), reporter_([this] {
          report();
      }) {}

Agones::~Agones() {
    {
        const std::scoped_lock lock(mutex_);
        ending_ = true;
    }
    changed_.notify_all();
    reporter_.join();
}

void Agones::report() {
    become_ready();
    std::thread watcher([this] { watch(); });
    Time next_health;
    Time last_used = std::chrono::steady_clock::now();
    for (bool goes_on = wait({}); goes_on; goes_on = wait(idle_check_interval)) {
        const Time now = std::chrono::steady_clock::now();
        if (now >= next_health && hooks_.is_healthy()) {
            next_health = now + health_interval;
            post("/health");
        }
        if (hooks_.was_used() || !allocated_) last_used = now;
        if (options_.idle_seconds != 0 && in_seconds(now - last_used) >= options_.idle_seconds) {
            log::info(
                fmt::format("no client for {} s, so this server's work is done", options_.idle_seconds));
            options_.idle_seconds = 0;
            hooks_.shut_down();
        }
    }
    watcher.join();
    for (int tries = 1; !post("/shutdown") && tries < shutdown_tries; ++tries) {
        std::this_thread::sleep_for(retry_interval);
    }
}

void Agones::become_ready() {
    // The sidecar may start later than the server, and a server that was restarted may be in any state.
    do {
        if (ask_for_state() && (!awaits_ready_ || post("/ready"))) return;
    } while (wait(retry_interval));
}

bool Agones::ask_for_state() {
    const HttpAnswer answer = http_request(sidecar_, "GET", "/gameserver");
    take_game_server(answer.body);
    // A sidecar that does not know this request will not know it later either.
    constexpr unsigned not_implemented = 501;
    return note_outcome("/gameserver", answer,
                        answer.status != 0 && (answer.status < 500 || answer.status == not_implemented));
}

void Agones::watch() {
    const auto on_line = [this](std::string_view line) { take_game_server(line, "result"); };
    for (bool has_warned = false; wait({});) {
        const HttpAnswer answer =
            http_follow(sidecar_, "/watch/gameserver", on_line, [this] { return wait({}); });
        if (!wait(retry_interval)) return;
        if (!std::exchange(has_warned, true)) {
            log::warning(fmt::format("the Agones sidecar ended /watch/gameserver: {}; watching again",
                                     describe(answer)));
        }
        // The allocation may have come while nothing was watching.
        ask_for_state();
    }
}

void Agones::take_game_server(std::string_view json, const char* wrapper) {
    Json document;
    if (!google::protobuf::util::JsonStringToMessage(std::string(json), &document).ok()) return;
    const Json& status = member(wrapper == nullptr ? document : member(document, wrapper), "status");
    if (!status.has_struct_value()) return;

    std::vector addresses{member(status, "address").string_value()};
    for (const Json& entry : member(status, "addresses").list_value().values())
        addresses.push_back(member(entry, "address").string_value());
    std::erase(addresses, "");
    hooks_.on_addresses(std::move(addresses));
    const std::string& state = member(status, "state").string_value();
    awaits_ready_ = awaits_ready(state);
    const bool is_allocated = state == "Allocated";
    if (allocated_.exchange(is_allocated) == is_allocated) return;
    if (!is_allocated)
        return log::info(fmt::format("Agones has moved this server from Allocated to {}", state));
    log::info("Agones has allocated this server, so the match starts");
    hooks_.on_allocated();
}

bool Agones::post(std::string_view path) {
    const HttpAnswer answer = http_request(sidecar_, "POST", path, "{}");
    return note_outcome(path, answer, answer.status / 100 == 2);
}

bool Agones::note_outcome(std::string_view path, const HttpAnswer& answer, bool succeeded) {
    const std::scoped_lock lock(mutex_);
    if (succeeded) {
        failing_.erase(path);
    } else if (failing_.insert(path).second) {
        log::warning(fmt::format("the Agones sidecar on port {} did not take {}: {}; trying again",
                                 options_.port, path, describe(answer)));
    }
    return succeeded;
}

bool Agones::wait(Duration time) {
    std::unique_lock lock(mutex_);
    return !changed_.wait_for(lock, time, [this] { return ending_; });
}

}  // namespace aurasim
