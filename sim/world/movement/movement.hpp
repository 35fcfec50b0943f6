#pragma once

#include "sim/base/worker_pool.hpp"
#include "sim/world/movement/walk_planner.hpp"

namespace aurasim {

/// The movement step. Positions are computed when they are read (see units/walks.hpp), so moving everyone is
/// just `++moves`. Before that, the walkers that have woken take their speeds. After it, the emitters of the
/// walking providers are moved in the grids.
class MovementStep {
public:
    explicit MovementStep(WorkerPool& workers) : workers_(workers), scratch_(workers) {}

    void run(WorldState& state);

private:
    void plan_walks(WorldState& state);
    void finish_planning(WorldState& state);
    void move_emitters(const WorldState& state, AuraGrid& grid);

    WorkerPool& workers_;
    PerChunk<MovementScratch> scratch_;
};

}  // namespace aurasim
