#include "server/net/agones.hpp"

#include <fmt/format.h>

#include "server/net/http_client.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds health_interval{2000};
constexpr milliseconds retry_interval{500};
constexpr int shutdown_tries = 6;

}  // namespace

AgonesReporter::AgonesReporter(std::uint16_t port, std::function<bool()> is_healthy)
    : port_(port), is_healthy_(std::move(is_healthy)), thread_([this] { run(); }) {}

AgonesReporter::~AgonesReporter() {
    {
        const std::scoped_lock lock(mutex_);
        ending_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void AgonesReporter::run() {
    // The sidecar may start later than the server.
    bool continues = true;
    while (continues && !post("/ready")) continues = wait(retry_interval);
    for (; continues; continues = wait(health_interval)) {
        if (is_healthy_()) post("/health");
    }
    for (int tries = 1; !post("/shutdown") && tries < shutdown_tries; ++tries) {
        std::this_thread::sleep_for(retry_interval);
    }
}

bool AgonesReporter::post(std::string_view path) {
    const HttpAnswer answer = http_request({"127.0.0.1", port_}, "POST", path, "{}");
    const bool failed = answer.status / 100 != 2;
    if (failed && !failing_) {
        log::warning(fmt::format("the Agones sidecar on port {} did not take {}: {}; trying again", port_,
                                 path,
                                 answer.status == 0 ? answer.body : fmt::format("status {}", answer.status)));
    }
    failing_ = failed;
    return !failed;
}

bool AgonesReporter::wait(milliseconds time) {
    std::unique_lock lock(mutex_);
    return !changed_.wait_for(lock, time, [this] { return ending_; });
}

}  // namespace aurasim
