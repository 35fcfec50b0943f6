#pragma once

#include <memory>
#include <vector>

#include "sim/rules/ruleset.hpp"
#include "sim/world/commands.hpp"
#include "sim/world/events.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {

enum class Shape : std::uint8_t {
    melee,
    armies,
    pile,
    calm,
    custom,
    churn,
    battle,
    crowd,
    camp,
    retail_armies,
    war
};

/// The benchmarks' worlds, as ordinary commands from a seed. docs/performance.md describes each shape.
class Workload {
public:
    Workload(Shape shape, std::size_t units, std::uint64_t seed = 1);

    [[nodiscard]] const std::shared_ptr<const Ruleset>& rules() const { return rules_; }

    /// The first call gives the whole world. Valid until the next.
    const std::vector<Command>& next_tick();
    /// Call it with each tick's events. In a war the dead are then revived, and sent back to fight.
    void see(std::span<const Event> events);

private:
    struct Member {
        UnitId id = 0;
        Point home;
        Point goal;
        std::uint8_t owner = 0;
        bool walks = false;
        bool fights = false;
    };

    void populate();
    void line_up();
    void pitch_camp();
    void spawn(std::uint32_t index);
    void order(std::uint32_t index);
    void arm(std::uint32_t index);
    void fight();
    Point near(Point centre, int radius);
    Point next_goal(std::uint32_t index);

    Shape shape_;
    Random random_;
    std::shared_ptr<const Ruleset> rules_;
    std::vector<Member> members_;
    std::vector<std::vector<std::uint32_t>> orders_due_;  // By tick, wrapped around.
    std::vector<Command> commands_;
    UnitId last_id_ = 0;
    std::vector<UnitId> dead_;
    Tick tick_ = 0;
};

}  // namespace aurasim::test
