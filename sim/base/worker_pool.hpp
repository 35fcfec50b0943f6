#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace aurasim {

/// Runs one loop on several threads. It splits a range into chunks, lets the threads take them in turn, and
/// waits for all. The caller's thread works too. There are more chunks than threads, so that one slow thread
/// does not hold up the rest.
class WorkerPool {
public:
    explicit WorkerPool(unsigned threads);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    [[nodiscard]] std::size_t threads() const { return threads_.size() + 1; }
    [[nodiscard]] std::size_t max_chunks() const {
        return threads_.empty() ? 1 : threads() * chunks_per_thread;
    }

    /// The most chunks that any split has used so far. In a small world that is one.
    [[nodiscard]] std::size_t chunks_used() const { return chunks_used_; }

    /// Calls `job(chunk, begin, end)` for consecutive parts of 0..count, none of them empty. It makes no part
    /// shorter than `min_chunk_size`, because waking a thread costs more than a small world's whole tick.
    template <class Job>
    void split(std::size_t count, std::size_t min_chunk_size, Job job) {
        const std::size_t used = std::min(max_chunks(), count / min_chunk_size);
        if (used <= 1) {
            if (count != 0) job(0, 0, count);
            return;
        }
        chunks_used_ = std::max(chunks_used_, used);
        auto run_chunk = [&](std::size_t chunk) {
            job(chunk, count * chunk / used, count * (chunk + 1) / used);
        };
        run_chunks(used, &run_chunk,
                   [](void* task, std::size_t chunk) { (*static_cast<decltype(run_chunk)*>(task))(chunk); });
    }

private:
    using Call = void (*)(void* task, std::size_t chunk);

    static constexpr std::size_t chunks_per_thread = 12;

    void run_chunks(std::size_t count, void* task, Call call);
    void take_chunks(std::size_t thread);
    void stop();
    void serve(std::size_t thread);

    std::size_t chunks_used_ = 1;
    void* task_ = nullptr;
    Call call_ = nullptr;
    std::uint32_t chunk_count_ = 0;
    std::atomic<std::uint32_t> untaken_{0};
    std::atomic<std::uint32_t> unfinished_{0};
    std::atomic<std::uint32_t> round_{0};
    std::atomic<bool> stopping_{false};
    std::vector<std::exception_ptr> failures_;
    std::vector<std::thread> threads_;
};

/// One `Scratch` for each chunk of a pool. Iterating it passes over the chunks that were never used. Declare
/// `Scratch` with `alignas(64)`, so that two threads never write the same cache line.
template <class Scratch>
class PerChunk {
public:
    explicit PerChunk(const WorkerPool& pool) : pool_(pool), items_(pool.max_chunks()) {}

    Scratch& operator[](std::size_t chunk) { return items_[chunk]; }
    [[nodiscard]] std::size_t size() const { return pool_.chunks_used(); }
    Scratch* begin() { return items_.data(); }
    Scratch* end() { return items_.data() + size(); }

private:
    const WorkerPool& pool_;
    std::vector<Scratch> items_;
};

}  // namespace aurasim
