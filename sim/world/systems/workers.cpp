#include "sim/world/systems/workers.hpp"

#include <utility>

namespace aurasim {
namespace {

/// A tick's phases follow one another closely, so a thread looks for a while before it sleeps.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    constexpr int looks = 2000;
    for (int look = 0; look < looks && value.load() == old; ++look) std::this_thread::yield();
    value.wait(old);
}

}  // namespace

Workers::Workers(unsigned threads) {
    failures_.resize(threads);
    for (std::size_t share = 1; share < threads; ++share) {
        threads_.emplace_back([this, share] { serve(share); });
    }
}

Workers::~Workers() {
    call_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run_on_all(void* task, Call call) {
    task_ = task;
    call_ = call;
    busy_ = static_cast<std::uint32_t>(threads_.size());
    ++round_;
    round_.notify_all();
    run_guarded(0);
    for (std::uint32_t busy = busy_; busy != 0; busy = busy_) await_change(busy_, busy);
    for (std::exception_ptr& failure : failures_) {
        if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
    }
}

void Workers::run_guarded(std::size_t share) {
    try {
        call_(task_, share);
    } catch (...) {
        failures_[share] = std::current_exception();
    }
}

void Workers::serve(std::size_t share) {
    for (std::uint32_t done = 0;; ++done) {
        await_change(round_, done);
        if (call_ == nullptr) return;
        run_guarded(share);
        --busy_;
        busy_.notify_one();
    }
}

}  // namespace aurasim
