#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>
#include <vector>

#include "sim/world/world.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::bench {

using test::Shape;
using test::Workload;

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Samples {
public:
    void add(double value) { values_.insert(std::ranges::upper_bound(values_, value), value); }
    [[nodiscard]] double percentile(double share) const {
        return values_.at(static_cast<std::size_t>(share * static_cast<double>(values_.size() - 1)));
    }
    [[nodiscard]] double median() const { return percentile(0.5); }
    [[nodiscard]] double mean() const {
        return std::reduce(values_.begin(), values_.end()) / static_cast<double>(values_.size());
    }

private:
    std::vector<double> values_;
};

/// Until the first orders have spread out.
inline constexpr int warm_up_ticks = 100;

/// Two days of the workloads' clock.
inline constexpr int measured_ticks = 400;

/// One whole tick: its commands, the simulation and the advance. Gives the number of events.
std::size_t play(World& world, const std::vector<Command>& commands, Workload* watcher = nullptr);
World warmed_up(Workload& workload, unsigned threads = 1);

/// What is timed takes turns, a stretch at a time, so that a change in the machine's speed falls on all
/// alike.
inline constexpr int stretches = 8;

class Contender {
public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;
    virtual ~Contender() = default;

    virtual void time_stretch() = 0;

    Samples seconds;  ///< For each tick or pass.
};

class WorldContender final : public Contender {
public:
    WorldContender(Shape shape, std::size_t units, unsigned threads)
        : workload_(shape, units), world_(warmed_up(workload_, threads)) {}

    void time_stretch() override;

    [[nodiscard]] double events_per_tick() const { return static_cast<double>(events_) / measured_ticks; }
    [[nodiscard]] double walking_share() const;
    [[nodiscard]] std::uint64_t hash() const { return world_.state_hash(); }

private:
    Workload workload_;
    World world_;
    std::size_t events_ = 0;
};

std::unique_ptr<Contender> reference_contender(Shape shape, std::size_t units);
std::unique_ptr<Contender> memory_floor_contender(std::size_t units);

struct Extras {
    double recording_share = 0;  ///< Of a tick's time, added.
    double packed_bytes = 0;     ///< For each event.
    double packed_seconds = 0;
    double save_seconds = 0;
    double load_seconds = 0;
    double snapshot_seconds = 0;  ///< What the tick's thread spends.
    double keyframe_seconds = 0;
};
Extras measure_extras(std::size_t units);

/// Resident bytes that a warmed-up world adds.
double measure_memory(std::size_t units);

/// The slowest of several seeks in ten hours of melee.
double time_seek();

/// The slowest seek in a world of 100,000 units: to the tick before a keyframe.
double time_large_seek(Shape shape);

}  // namespace aurasim::bench
