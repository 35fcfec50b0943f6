#pragma once

#include "sim/base/append_buffer.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// An aura that begins or ceases to lead its group on a unit.
struct LeadChange {
    AuraId aura = 0;
    unsigned begins = 0;  ///< 1 or 0.
};

/// A refreshed unit that may need events.
struct ChangedUnit {
    UnitRef unit;
    ListRef lead_changes;  ///< Sorted by aura. They lie in the RefreshOutput of `chunk`.
    unsigned changes = 0;  ///< A mask of Changes.
    std::uint32_t chunk = 0;
};

/// Auras that the slow path found for a unit. Storing them may take memory from a shared pool.
struct NewAuras {
    Slot slot;
    ListRef auras;  ///< They lie in RefreshOutput::held.
};

/// The work that one chunk of a refresh leaves for the main thread, because it writes shared data.
struct RefreshOutput {
    std::vector<Slot> draining;
    std::vector<HeldAura> held;
    std::vector<NewAuras> new_auras;
    AppendBuffer<LeadChange> lead_changes;
    AppendBuffer<ChangedUnit> changed_units;
};

}  // namespace aurasim
