#pragma once

#include "sim/base/worker_pool.hpp"
#include "sim/world/auras/aura_differ.hpp"
#include "sim/world/auras/aura_events.hpp"

namespace aurasim {

/// The refresh step: each unit that is due gets the auras, buffs and effects that it should have.
///
/// A refresh derives all of that from the world as it stands, and compares it with what the unit has. Nothing
/// reacts to a unit entering or leaving a circle, so nothing can be left behind. Deriving writes only the
/// unit itself, so it runs on any number of threads (BlockRefresher). Events need a fixed order, so one
/// thread then emits them by ascending id (AuraEvents).
class RefreshStep {
public:
    explicit RefreshStep(WorkerPool& workers) : workers_(workers), scratch_(workers) {}

    void run(WorldState& state);

private:
    void derive_auras(WorldState& state);
    void store_shared_results(WorldState& state);
    void sort_changed_units(const WorldState& state);
    void emit_events(WorldState& state);
    void clear_buffers(const WorldState& state);

    WorkerPool& workers_;
    PerChunk<RefreshScratch> scratch_;
    std::vector<ChangedUnit> changed_units_;
    std::vector<ChangedUnit> sort_buffer_;
    AuraEvents events_;
};

}  // namespace aurasim
