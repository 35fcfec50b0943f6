#include "sim/world/systems/survey.hpp"

#include <cassert>
#include <utility>

namespace aurasim {

Survey& Survey::of_this_thread() {
    thread_local const auto survey = std::make_unique<Survey>();
    return *survey;
}

void Survey::run(const Core& core, const Coverage& coverage, std::span<const Body* const> bodies,
                 std::span<const Point> places) {
    core_ = &core;
    coverage_ = &coverage;
    describe(bodies);
    Pairs* hits = hits_.data();
    Pairs* spare = hits + 1;
    candidates_.count = hits->count = 0;
    for (const CellLists::Table& table : coverage_->cells().tables()) {
        const std::size_t first = candidates_.count;
        sift_level(table, places);
        const std::size_t middle = hits->count;
        hits->count +=
            keep_in_range(std::span(candidates_.emitters).subspan(first, candidates_.count - first),
                          &candidates_.sites[first], coverage_->beacons().data(), places.data(),
                          &hits->emitters[middle], &hits->sites[middle]);
        if (middle == 0 || middle == hits->count) continue;
        merge_levels(*hits, middle, *spare);
        std::swap(hits, spare);
    }
    fill_rows(*hits, bodies, places);
}

void Survey::describe(std::span<const Body* const> bodies) {
    const Kit* const kits = &core_->kits[0];
    const Tick now = core_->now;
    const auto presence = core_->day ? &Presence::day : &Presence::night;
    for (std::size_t site = 0; site < bodies.size(); ++site) {
        const Body& body = *bodies[site];
        const Kit& kit = kits[body.kit];
        sieves_[site].owner = one_if(now < body.presence.*presence) << body.owner;
        sieves_[site].nature = nature_of(body, kit);
        counts_[site] = kit.is_plain ? 0 : given_up;
    }
    std::fill_n(listed_.begin(), bodies.size(), 0);
    std::fill_n(rows_.begin(), bodies.size(), LeadRow());
}

void Survey::sift_level(const CellLists::Table& table, std::span<const Point> places) {
    const CellLists::View cells = coverage_->cells().view(table);
    std::array<CellLists::CellId, most_sites> ids;
    cells.locate(places, ids.data());
    for (std::size_t site = 0; site < places.size(); ++site) {
        const Listing listing = cells.listing(ids[site]);
        sieves_[site].words = listing.emitters();
        sieves_[site].size = listing.size();
        if ((listed_[site] += listing.size()) > crowded) [[unlikely]] {
            sieves_[site].size = 0;
            counts_[site] = given_up;
        }
    }
    // Live auras are few.
    std::size_t& count = candidates_.count;
    count += sift(std::span(sieves_).first(places.size()), coverage_->is_live(), coverage_->beacons().data(),
                  &candidates_.emitters[count], &candidates_.sites[count]);
    std::fill_n(&candidates_.emitters[count], most_lanes, 0);
    std::fill_n(&candidates_.sites[count], most_lanes, 0);
}

/// The pairs before `middle` and those after it are each in order.
void Survey::merge_levels(const Pairs& levels, std::size_t middle, Pairs& merged) const {
    const Beacon* const beacons = coverage_->beacons().data();
    const auto key = [&](std::size_t pair) {
        return std::uint64_t{levels.sites[pair]} << 32U | beacons[levels.emitters[pair]].group;
    };
    std::size_t left = 0;
    std::size_t right = middle;
    merged.count = levels.count;
    for (std::size_t pair = 0; pair < levels.count; ++pair) {
        const std::size_t from_right = left == middle || right == levels.count
                                           ? one_if(left == middle)
                                           : (key(right) - key(left)) >> 63U;
        const std::size_t taken = left + ((right - left) & -from_right);
        merged.emitters[pair] = levels.emitters[taken];
        merged.sites[pair] = levels.sites[taken];
        right += from_right;
        left += 1 - from_right;
    }
}

void Survey::fill_rows(const Pairs& hits, std::span<const Body* const> bodies,
                       [[maybe_unused]] std::span<const Point> places) {
    const Beacon* const beacons = coverage_->beacons().data();
    const Tick now = core_->now;
    std::uint64_t last = std::numeric_limits<std::uint64_t>::max();
    Lead* holder = rows_[0].leads.data();
    for (std::size_t pair = 0, count = hits.count; pair < count; ++pair) {
        const Beacon& beacon = beacons[hits.emitters[pair]];
        if (now >= beacon.active_until) continue;
        const std::uint64_t site = hits.sites[pair];
        assert(in_range(beacon, places[site]) &&
               core_->rules->aura(beacon.lead.aura).filter.nature().admits(sieves_[site].nature));
        const std::uint64_t site_and_group = site << 32U | beacon.group;
        if (site_and_group != std::exchange(last, site_and_group)) [[likely]] {
            holder = &rows_[site].leads[counts_[site]++ % rows_[site].leads.size()];
            *holder = beacon.lead;
        } else if (!keep_outright_winner(*core_->rules, *holder, beacon.lead,
                                         core_->kit(*bodies[site]).bases.day)) {
            counts_[site] = given_up;
        }
    }
}

}  // namespace aurasim
