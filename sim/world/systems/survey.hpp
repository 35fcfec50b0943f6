#pragma once

#include "sim/world/systems/picked.hpp"
#include "sim/world/systems/reach.hpp"
#include "sim/world/systems/simd.hpp"

namespace aurasim {

/// Finds the leads of a block of recipients, its sites, at once.
///
/// Whether an aura reaches a unit is too random for the CPU to guess, and so is the length of a cell's list.
/// So the work is a few flat passes over the whole block, each keeping what the next must test, with hardly
/// a branch. It gives up on the unusual sites, which go through Reaching and decide() one by one.
class Survey {
public:
    static constexpr std::size_t most_sites = 128;

    /// Its buffers are too large for a stack, and many worlds can take turns with them.
    static Survey& of_this_thread();

    void run(const Core& core, const Coverage& coverage, std::span<const Body* const> bodies,
             std::span<const Point> places);

    /// On a kit that is not plain, a crowded cell, too many leads, or a group whose stats have different
    /// winners.
    [[nodiscard]] bool gave_up(std::size_t site) const { return counts_[site] > LeadRow::capacity; }
    [[nodiscard]] bool found_nothing(std::size_t site) const { return counts_[site] == 0; }
    [[nodiscard]] const LeadRow& leads(std::size_t site) const { return rows_[site]; }

    /// Calls `visit(site, emitter)` for each emitter whose mask admits a site, in range or not.
    template <class Visit>
    void for_each_candidate(Visit visit) const {
        for (std::size_t pair = 0, count = candidates_.count; pair < count; ++pair) {
            visit(candidates_.sites[pair], candidates_.emitters[pair]);
        }
    }

private:
    /// Past this many entries, skipping runs beats testing them all.
    static constexpr std::uint32_t crowded = 48;
    static constexpr std::size_t most_pairs = most_sites * crowded;
    static constexpr std::uint32_t given_up = LeadRow::capacity + 1;

    /// Pairs of an emitter and a site, by site and then by group.
    struct Pairs {
        std::array<EmitterId, most_pairs + most_lanes> emitters;
        std::array<std::uint32_t, most_pairs + most_lanes> sites;
        std::size_t count = 0;
    };

    void describe(std::span<const Body* const> bodies);
    void sift_level(const CellLists::Table& table, std::span<const Point> places);
    void merge_levels(const Pairs& levels, std::size_t middle, Pairs& merged) const;
    void fill_rows(const Pairs& hits, std::span<const Body* const> bodies, std::span<const Point> places);

    const Core* core_ = nullptr;
    const Coverage* coverage_ = nullptr;
    std::array<Sieve, most_sites> sieves_;
    std::array<std::uint32_t, most_sites> listed_;
    std::array<std::uint32_t, most_sites> counts_;
    std::array<LeadRow, most_sites> rows_;
    Pairs candidates_;
    std::array<Pairs, 2> hits_;
};

}  // namespace aurasim
