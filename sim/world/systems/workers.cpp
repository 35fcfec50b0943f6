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
    try {
        for (std::size_t thread = 1; thread < threads; ++thread) {
            threads_.emplace_back([this, thread] { serve(thread); });
        }
    } catch (...) {
        stop();
        throw;
    }
}

Workers::~Workers() {
    stop();
}

void Workers::stop() {
    stopping_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run_shares(std::size_t count, void* task, Call call) {
    task_ = task;
    call_ = call;
    share_count_ = static_cast<std::uint32_t>(count);
    unfinished_ = share_count_;
    untaken_ = share_count_;
    ++round_;
    round_.notify_all();
    take_shares(0);
    for (std::uint32_t left = unfinished_; left != 0; left = unfinished_) await_change(unfinished_, left);

    std::exception_ptr failure;
    for (std::exception_ptr& each : failures_) {
        if (each) failure = std::exchange(each, nullptr);
    }
    if (failure) std::rethrow_exception(failure);
}

void Workers::take_shares(std::size_t thread) {
    // The task is read only once a share of it is taken, since then its round cannot end.
    for (std::uint32_t left = untaken_; left != 0; left = untaken_) {
        if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
        try {
            call_(task_, share_count_ - left);
        } catch (...) {
            failures_[thread] = std::current_exception();
        }
        if (--unfinished_ == 0) unfinished_.notify_one();
    }
}

void Workers::serve(std::size_t thread) {
    for (std::uint32_t seen = round_; !stopping_; seen = round_) {
        take_shares(thread);
        await_change(round_, seen);
    }
}

}  // namespace aurasim
