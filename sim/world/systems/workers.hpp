#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace aurasim {

/// Splits a range into shares, has threads take them in turn, and waits for all. The caller's thread is one
/// of them. There are more shares than threads, so that a thread which runs slower holds nobody up.
class Workers {
public:
    explicit Workers(unsigned threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] std::size_t threads() const { return threads_.size() + 1; }
    [[nodiscard]] std::size_t shares() const { return threads_.empty() ? 1 : threads() * shares_per_thread; }

    /// The most that any split has used, which in a small world is one.
    [[nodiscard]] std::size_t shares_used() const { return shares_used_; }

    /// Calls `job(share, begin, end)` for consecutive parts of 0..count, none of them empty. A part is at
    /// least `least` long, or all: waking a thread costs more than a small world's whole tick.
    template <class Job>
    void split(std::size_t count, std::size_t least, Job job) {
        const std::size_t used = std::min(shares(), count / least);
        if (used <= 1) {
            if (count != 0) job(0, 0, count);
            return;
        }
        shares_used_ = std::max(shares_used_, used);
        auto run_share = [&](std::size_t share) {
            job(share, count * share / used, count * (share + 1) / used);
        };
        run_shares(used, &run_share,
                   [](void* task, std::size_t share) { (*static_cast<decltype(run_share)*>(task))(share); });
    }

private:
    using Call = void (*)(void* task, std::size_t share);

    static constexpr std::size_t shares_per_thread = 12;

    void run_shares(std::size_t count, void* task, Call call);
    void take_shares(std::size_t thread);
    void stop();
    void serve(std::size_t thread);

    std::size_t shares_used_ = 1;
    void* task_ = nullptr;
    Call call_ = nullptr;
    std::uint32_t share_count_ = 0;
    std::atomic<std::uint32_t> untaken_{0};
    std::atomic<std::uint32_t> unfinished_{0};
    std::atomic<std::uint32_t> round_{0};
    std::atomic<bool> stopping_{false};
    std::vector<std::exception_ptr> failures_;
    std::vector<std::thread> threads_;
};

}  // namespace aurasim
