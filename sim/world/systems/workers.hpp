#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace aurasim {

/// Splits a range over threads and waits for it. The caller's thread takes the first share.
class Workers {
public:
    explicit Workers(unsigned threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `job(share, begin, end)` for consecutive parts of 0..count. Shares that are not needed get an
    /// empty part: waking a thread costs more than a small world's whole tick.
    template <class Job>
    void split(std::size_t count, Job job) {
        constexpr std::size_t least_per_share = 1024;
        const std::size_t shares = threads_.size() + 1;
        const std::size_t used = std::max<std::size_t>(1, std::min(shares, count / least_per_share));
        auto run_share = [&](std::size_t share) {
            job(share, count * std::min(share, used) / used, count * std::min(share + 1, used) / used);
        };
        if (used == 1) {
            for (std::size_t share = 0; share < shares; ++share) run_share(share);
            return;
        }
        run_on_all(&run_share,
                   [](void* task, std::size_t share) { (*static_cast<decltype(run_share)*>(task))(share); });
    }

private:
    using Call = void (*)(void* task, std::size_t share);

    void run_on_all(void* task, Call call);
    void run_guarded(std::size_t share);
    void serve(std::size_t share);

    void* task_ = nullptr;
    Call call_ = nullptr;  // Null tells the threads to end.
    std::atomic<std::uint32_t> round_{0};
    std::atomic<std::uint32_t> busy_{0};
    std::vector<std::exception_ptr> failures_;
    std::vector<std::thread> threads_;
};

}  // namespace aurasim
