#include "sim/base/worker_pool.hpp"

#include <utility>

namespace aurasim {
namespace {

/// Tells the CPU that this is a spin loop, so that it favours the other thread on the same core.
void pause_cpu() {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/// The steps of a tick follow one another closely, so a thread spins for a while before it sleeps.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    constexpr int yields = 300;
    constexpr int spins_per_yield = 200;
    for (int spin = 1; spin <= yields * spins_per_yield && value.load() == old; ++spin) {
        spin % spins_per_yield == 0 ? std::this_thread::yield() : pause_cpu();
    }
    value.wait(old);
}

}  // namespace

WorkerPool::WorkerPool(unsigned threads) {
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

WorkerPool::~WorkerPool() {
    stop();
}

void WorkerPool::stop() {
    stopping_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::run_chunks(std::size_t count, void* task, Call call) {
    task_ = task;
    call_ = call;
    chunk_count_ = static_cast<std::uint32_t>(count);
    unfinished_ = chunk_count_;
    untaken_ = chunk_count_;
    ++round_;
    round_.notify_all();
    take_chunks(0);
    for (std::uint32_t left = unfinished_; left != 0; left = unfinished_) await_change(unfinished_, left);

    std::exception_ptr failure;
    for (std::exception_ptr& each : failures_) {
        if (each) failure = std::exchange(each, nullptr);
    }
    if (failure) std::rethrow_exception(failure);
}

void WorkerPool::take_chunks(std::size_t thread) {
    // Read the task only after taking a chunk: until that chunk is done, the task cannot be replaced.
    for (std::uint32_t left = untaken_; left != 0; left = untaken_) {
        if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
        try {
            call_(task_, chunk_count_ - left);
        } catch (...) {
            failures_[thread] = std::current_exception();
        }
        if (--unfinished_ == 0) unfinished_.notify_one();
    }
}

void WorkerPool::serve(std::size_t thread) {
    for (std::uint32_t seen = round_; !stopping_; seen = round_) {
        take_chunks(thread);
        await_change(round_, seen);
    }
}

}  // namespace aurasim
