#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

namespace aurasim {

/// Reports to the Agones sidecar, through its REST API on localhost: once that the server is ready, regularly
/// that it is healthy, and at last that it has ended. It has a thread of its own, so a slow sidecar delays
/// nothing.
class AgonesReporter {
public:
    AgonesReporter(std::uint16_t port, std::function<bool()> is_healthy);
    AgonesReporter(const AgonesReporter&) = delete;
    AgonesReporter& operator=(const AgonesReporter&) = delete;

    /// Reports the shutdown, trying for a few seconds.
    ~AgonesReporter();

private:
    void run();
    bool post(std::string_view path);

    /// Sleeps for `time`. False if the reporter is being destroyed.
    bool wait(std::chrono::milliseconds time);

    std::uint16_t port_;
    std::function<bool()> is_healthy_;
    bool failing_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool ending_ = false;
    std::thread thread_;
};

}  // namespace aurasim
