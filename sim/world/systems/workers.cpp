#include "sim/world/systems/workers.hpp"

#include <utility>

namespace aurasim {
namespace {

/// Leaves the core to a thread that shares it.
void rest_briefly() {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/// A tick's phases follow one another closely, so a thread looks for a while before it sleeps.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    constexpr int yields = 300;
    constexpr int looks_between = 200;
    for (int look = 1; look <= yields * looks_between && value.load() == old; ++look) {
        look % looks_between == 0 ? std::this_thread::yield() : rest_briefly();
    }
    value.wait(old);
}

}  // namespace

Workers::Workers(unsigned threads) {
    failures_.resize(threads);
    for (std::size_t thread = 1; thread < threads; ++thread) {
        threads_.emplace_back([this, thread] { serve(thread); });
    }
}

Workers::~Workers() {
    call_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run_shares(std::size_t count, void* task, Call call) {
    share_count_ = count;
    next_share_ = 0;
    task_ = task;
    call_ = call;
    busy_ = static_cast<std::uint32_t>(threads_.size());
    ++round_;
    round_.notify_all();
    take_shares(0);
    for (std::uint32_t busy = busy_; busy != 0; busy = busy_) await_change(busy_, busy);
    for (std::exception_ptr& failure : failures_) {
        if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
    }
}

void Workers::take_shares(std::size_t thread) {
    try {
        for (std::size_t share = next_share_++; share < share_count_; share = next_share_++)
            call_(task_, share);
    } catch (...) {
        failures_[thread] = std::current_exception();
    }
}

void Workers::serve(std::size_t thread) {
    for (std::uint32_t done = 0;; ++done) {
        await_change(round_, done);
        if (call_ == nullptr) return;
        take_shares(thread);
        --busy_;
        busy_.notify_one();
    }
}

}  // namespace aurasim
