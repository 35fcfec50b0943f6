#pragma once

#include "sim/world/grid/simd_scans.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Finds the leads of a block of units at once. It stands for reach_verdict() followed by for_each_group().
///
/// Whether an aura reaches a unit is too random for the CPU to predict, and so is the length of a cell's
/// list. Taken unit by unit, most of the time goes to mispredicted branches. So the block is done in three
/// flat passes, and each keeps only the pairs of an emitter and a unit that the next must look at: the mask,
/// the range, and stacking. The pairs are stored as two columns, which is what SIMD reads and writes.
///
/// It serves only the usual unit. The caller gives the rest to AuraQuery; see needs_slow_path().
class BatchAuraQuery {
public:
    static constexpr std::size_t max_units = 128;

    /// There is one for each thread. Its buffers are too large for a stack, or for every world to have its
    /// own.
    static BatchAuraQuery& of_this_thread();

    /// The results below take an index into `bodies`.
    void run(const WorldState& state, const AuraGrid& grid, std::span<const Body* const> bodies,
             std::span<const Point> places);

    /// True for a unit whose stats do not fit the fast path, that is in a crowded cell, that has more leads
    /// than a row holds, or on which a lead does not win every stat of its group.
    [[nodiscard]] bool needs_slow_path(std::size_t unit) const {
        return lead_counts_[unit] > LeadRow::capacity;
    }
    [[nodiscard]] bool found_nothing(std::size_t unit) const { return lead_counts_[unit] == 0; }
    [[nodiscard]] const LeadRow& leads(std::size_t unit) const { return rows_[unit]; }
    [[nodiscard]] LeadRow& leads(std::size_t unit) { return rows_[unit]; }

    [[nodiscard]] std::size_t candidate_count() const { return candidates_.count; }

    /// Calls `visit(unit, emitter)` for each emitter whose mask admits a unit, whether or not it is in range.
    template <class Visit>
    void for_each_candidate(Visit visit) const {
        for (std::size_t pair = 0, count = candidates_.count; pair < count; ++pair) {
            visit(candidates_.units[pair], candidates_.emitters[pair]);
        }
    }

private:
    /// With more emitters than this around a unit, AuraQuery is quicker, because it skips whole runs.
    static constexpr std::uint32_t crowded = 48;
    static constexpr std::size_t max_pairs = max_units * crowded;

    /// A lead count that means "needs the slow path".
    static constexpr std::uint32_t slow_path = LeadRow::capacity + 1;

    struct Pairs {
        std::array<EmitterId, max_pairs + max_lanes> emitters;
        std::array<std::uint32_t, max_pairs + max_lanes> units;
        std::size_t count = 0;

        PairColumns from(std::size_t first) { return {&emitters[first], &units[first]}; }
    };

    void prepare(const WorldState& state, std::span<const Body* const> bodies);
    void add_candidates(const AuraGrid& grid, const CellLists::Table& table, std::span<const Point> places);
    static void merge_levels(const AuraGrid& grid, const Pairs& levels, std::size_t middle, Pairs& merged);
    void choose_leads(const WorldState& state, const AuraGrid& grid, const Pairs& hits,
                      std::span<const Body* const> bodies);

    // For each unit.
    std::array<MaskQuery, max_units> queries_;
    std::array<std::uint32_t, max_units> emitters_around_;
    std::array<std::int32_t, max_units> edges_;
    std::array<std::uint32_t, max_units> lead_counts_;
    std::array<LeadRow, max_units> rows_;

    Pairs candidates_;           // The mask admits the unit.
    std::array<Pairs, 2> hits_;  // It is in range too. These are sorted by unit and group; merging needs two.
};

}  // namespace aurasim
