#pragma once

#include "sim/base/index_filter.hpp"
#include "sim/world/auras/aura_query.hpp"
#include "sim/world/auras/batch_aura_query.hpp"
#include "sim/world/auras/refresh_output.hpp"

namespace aurasim {

/// Units that are refreshed together. Each array has one entry for each of them.
struct RefreshBlock {
    static constexpr std::size_t capacity = BatchAuraQuery::max_units;
    static constexpr std::size_t rows_ahead = 12;  ///< How many units ahead a LeadRow is prefetched.

    std::array<Slot, capacity> slots;
    std::array<Body*, capacity> bodies{};
    std::array<LeadRow*, capacity + rows_ahead> rows{};
    std::array<Point, capacity> places;
    std::array<unsigned, capacity> changes{};  ///< Masks of Changes.
};

using BlockFilter = IndexFilter<RefreshBlock::capacity>;

/// Buffers that one chunk of a refresh reuses from tick to tick.
struct alignas(64) RefreshScratch {
    AuraQuery query;
    std::vector<Lead> old_leads;
    std::vector<Lead> new_leads;
    std::vector<HeldAura> found;
    RefreshOutput output;
    std::uint64_t work = 0;
};

/// Compares the auras that a unit should hold with those that it has, and updates the unit.
///
/// It runs on worker threads, so it writes only the unit itself. Whatever else follows, such as events, it
/// leaves in a RefreshOutput.
class AuraDiffer {
public:
    AuraDiffer(WorldState& state, RefreshScratch& scratch)
        : state_(state), scratch_(scratch), output_(scratch.output) {}

    /// The fast path, for the `changed` units of a block. They have a LeadRow, and take the query's.
    void update_rows(RefreshBlock& block, const BlockFilter& changed, const BatchAuraQuery& query);

    /// The slow path, for any one unit of a block. It finds that unit's auras itself.
    void update_slowly(const RefreshBlock& block, std::size_t unit);

    /// Rates are updated one block late, so that the units' Vitals can be prefetched. Call this after the
    /// last block.
    void update_waiting_rates();

private:
    void speed_changed(Body& body, const LeadRow& row) const;
    [[nodiscard]] bool holds_exactly(Slot slot, std::span<const HeldAura> auras) const;

    WorldState& state_;
    RefreshScratch& scratch_;
    RefreshOutput& output_;
    std::array<Slot, RefreshBlock::capacity> waiting_;
    std::size_t waiting_count_ = 0;
};

}  // namespace aurasim
