#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "server/net/supervisors/http_client.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

struct AgonesOptions {
    std::uint16_t port = 0;   ///< Of the sidecar's REST API, on localhost.
    double idle_seconds = 0;  ///< How long an allocated server may have no clients; 0 is for ever.
};

/// Takes a server through its life under Agones. It reports that the server is ready, and then regularly that
/// it is healthy. It watches for the allocation, ends the server when its players have left while it is
/// allocated, and at last reports the shutdown. It has threads of its own, so a slow sidecar delays nothing.
class Agones {
public:
    /// What it needs of the server. These run on its threads.
    struct Hooks {
        std::function<bool()> is_healthy;

        /// Whether any client was there since the last call.
        std::function<bool()> was_used;

        /// Gets the names and addresses that Agones hands to clients. It may be called many times.
        std::function<void(std::vector<std::string>)> on_addresses;
        Task on_allocated;
        Task shut_down;
    };

    Agones(AgonesOptions options, Hooks hooks);
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;

    /// Reports the shutdown, trying for a few seconds.
    ~Agones();

private:
    void report();
    void become_ready();
    void watch();
    /// `wrapper` names the member of `json` that holds the GameServer, if `json` is not one itself.
    void take_game_server(std::string_view json, const char* wrapper = nullptr);

    /// These two are false if they should be tried again.
    bool ask_for_state();
    bool post(std::string_view path);

    /// Logs the first of a row of failures. Returns `succeeded`.
    bool note_outcome(std::string_view path, const HttpAnswer& answer, bool succeeded);

    /// Sleeps for `time`. False if this is being destroyed.
    bool wait(Duration time);

    AgonesOptions options_;
    Address sidecar_;
    Hooks hooks_;

    // By the last state that the sidecar told.
    std::atomic<bool> awaits_ready_ = true;
    std::atomic<bool> allocated_ = false;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::set<std::string_view> failing_;  // Paths.
    bool ending_ = false;
    std::thread reporter_;
};

}  // namespace aurasim
