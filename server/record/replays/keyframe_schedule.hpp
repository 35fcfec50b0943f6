#pragma once

#include "sim/world/world.hpp"

namespace aurasim {

/// Decides when a keyframe is due. A seek or a recovery must play again all that follows the last keyframe. A
/// tick can take a microsecond or a second, so this counts work and not ticks. See World::work().
class KeyframeSchedule {
public:
    explicit KeyframeSchedule(const World& world) : world_work_(world.work()) {}

    void count_lines(std::size_t count) { other_work_ += count * line_ns; }
    void count_ticks(std::size_t count) { other_work_ += count * tick_ns; }

    /// Never sooner than it takes to write a few keyframes, so that a huge world does not spend its time on
    /// them.
    [[nodiscard]] bool is_due(const World& world) const {
        const std::uint64_t work = world.work() - world_work_ + other_work_;
        return work >= quarter_second_ns &&
               work >= unit_ns * world.unit_count() + span_ns * world.blight_span_count();
    }

private:
    static constexpr std::uint64_t quarter_second_ns = 250'000'000;
    static constexpr std::uint64_t tick_ns = 30'000;
    static constexpr std::uint64_t line_ns = 400;
    static constexpr std::uint64_t unit_ns = 3000;
    static constexpr std::uint64_t span_ns = 200;

    std::uint64_t world_work_;
    std::uint64_t other_work_ = 0;
};

}  // namespace aurasim
