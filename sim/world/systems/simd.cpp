#include "sim/world/systems/simd.hpp"

#include <cstring>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/world/systems/simd.cpp"
#include <hwy/foreach_target.h>
// It must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aurasim::HWY_NAMESPACE {
namespace simd = hwy::HWY_NAMESPACE;

using Tag = simd::CappedTag<std::uint32_t, most_lanes>;
using Words = simd::Vec<Tag>;

/// For each set of up to 8 lanes, their numbers. Highway 1.0's own Compress copies its table at every call
/// under g++.
constexpr auto lanes_in_set = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        std::size_t count = 0;
        for (std::uint8_t lane = 0; lane < 8; ++lane) {
            if ((set >> lane & 1U) != 0) table[set][count++] = lane;
        }
    }
    return table;
}();

/// A bit for each lane.
template <class Lanes>
HWY_INLINE unsigned set_of(Lanes tag, simd::Mask<Lanes> mask) {
    std::array<std::uint8_t, 8> bits{};
    simd::StoreMaskBits(tag, mask, bits.data());
    return bits[0];
}

/// Writes a whole vector that begins with the lanes in `set`, and returns how many those are.
HWY_INLINE std::size_t store_lanes(Words words, unsigned set, std::uint32_t* target) {
    const Tag tag;
    const auto order =
        simd::PromoteTo(tag, simd::LoadU(simd::Rebind<std::uint8_t, Tag>(), lanes_in_set[set].data()));
    simd::StoreU(simd::TableLookupLanes(words, simd::IndicesFromVec(tag, order)), tag, target);
    return static_cast<std::size_t>(std::popcount(set));
}

/// `disturbed` may be null.
std::size_t scan_appointments(std::span<const appointment::Word> appointments, WalkId first, Tick now,
                              const std::uint32_t* disturbed, WalkId* due) {
    const Tag tag;
    const auto all = [&](std::uint32_t word) HWY_ATTR { return simd::Set(tag, word); };
    std::size_t found = 0;
    const auto scan = [&](Words words, std::size_t index) HWY_ATTR {
        auto is_due = simd::Or(simd::TestBit(words, all(appointment::at_once)),
                               simd::Eq(simd::And(words, all(appointment::booked | appointment::furthest)),
                                        all(appointment::at(now, 0))));
        if (disturbed != nullptr) {
            const Words zones = simd::ShiftRight<appointment::zone_shift>(words);
            const Words bits = simd::GatherIndex(
                tag, disturbed, simd::BitCast(simd::RebindToSigned<Tag>(), simd::ShiftRight<5>(zones)));
            is_due =
                simd::Or(is_due, simd::And(simd::TestBit(simd::Shr(bits, simd::And(zones, all(31))), all(1)),
                                           simd::TestBit(words, all(appointment::booked))));
        }
        const Words ids = simd::Add(simd::Iota(tag, 0), all(first + static_cast<WalkId>(index)));
        found += store_lanes(ids, set_of(tag, is_due), due + found);
    };
    std::size_t index = 0;
    for (; index + simd::Lanes(tag) <= appointments.size(); index += simd::Lanes(tag)) {
        scan(simd::LoadU(tag, appointments.data() + index), index);
    }
    std::array<appointment::Word, most_lanes> rest{};
    std::ranges::copy(appointments.subspan(index), rest.begin());
    scan(simd::LoadU(tag, rest.data()), index);
    return found;
}

template <std::size_t Round>
std::size_t sift_in_rounds(std::span<const Sieve> sieves, const Beacon* beacons, EmitterId* emitters,
                           std::uint32_t* sites) {
    static_assert(Round <= Listing::overrun);
    const Tag tag;
    const std::size_t lanes = simd::Lanes(tag);
    const Words none = simd::Zero(tag);
    const Words kinds = simd::Set(tag, NatureFilter::all_kinds);
    std::size_t count = 0;
    std::size_t fetched = 0;
    Words site = none;
    constexpr std::size_t ahead = 16;
    const auto fetch = [](const Sieve& sieve) { Listing(sieve.words, sieve.size).prefetch_for_sifting(); };
    std::ranges::for_each(part_of(sieves, 0, ahead), fetch);
    for (const Sieve& sieve : sieves) {
        if (sieves.data() + sieves.size() - &sieve > std::ptrdiff_t{ahead}) fetch((&sieve)[ahead]);
        const Listing list(sieve.words, sieve.size);
        const Words owner = simd::Set(tag, sieve.owner);
        const Words own_kinds = simd::And(kinds, simd::Set(tag, sieve.nature));
        const Words own_others = simd::AndNot(kinds, simd::Set(tag, sieve.nature));
        // Most lists take one round, so its end is easy to guess.
        std::size_t first = 0;
        do {
            const unsigned in_list = (1U << std::min<std::size_t>(list.size() - first, Round)) - 1;
            for (std::size_t lane = 0; lane < Round; lane += lanes) {
                const std::size_t at = first + lane;
                const Words filters = simd::LoadU(tag, list.filters() + at);
                const auto misses =
                    simd::Or(simd::Eq(simd::And(simd::LoadU(tag, list.audiences() + at), owner), none),
                             simd::Eq(simd::And(filters, own_kinds), none));
                const auto admits = simd::AndNot(misses, simd::Eq(simd::And(filters, own_others), none));
                simd::StoreU(site, tag, sites + count);
                count += store_lanes(simd::LoadU(tag, list.emitters() + at),
                                     set_of(tag, admits) & in_list >> lane, emitters + count);
            }
            first += Round;
        } while (first < list.size());
        // The beacons of about as many as a list yields, for the next pass. The zeros stand in for any that
        // lack.
        const std::size_t usual = std::min(Round / 4, lanes);
        simd::StoreU(none, tag, emitters + count);
        for (std::size_t each = 0; each < usual; ++each) prefetch(beacons + emitters[fetched + each]);
        fetched = std::min(fetched + usual, count);
        site = simd::Add(site, simd::Set(tag, 1));
    }
    return count;
}

std::size_t sift_lists(std::span<const Sieve> sieves, bool short_lists, const Beacon* beacons,
                       EmitterId* emitters, std::uint32_t* sites) {
    return short_lists ? sift_in_rounds<8>(sieves, beacons, emitters, sites)
                       : sift_in_rounds<16>(sieves, beacons, emitters, sites);
}

/// A bit for each of a Tag's worth of pairs. Each word of `from` and `to` is a Point.
HWY_INLINE unsigned out_of_range(const std::int64_t* from, const std::int64_t* to,
                                 const std::int64_t* areas) {
#if HWY_TARGET == HWY_SCALAR
    return distance_squared(std::bit_cast<Point>(*from), std::bit_cast<Point>(*to)) > *areas ? 1 : 0;
#else
    const simd::Repartition<std::int64_t, Tag> wide;
    const simd::RebindToSigned<Tag> narrow;
    unsigned set = 0;
    for (std::size_t lane = 0; lane < simd::Lanes(narrow); lane += simd::Lanes(wide)) {
        // The world is narrow enough for a difference to fit 32 bits.
        const auto across = simd::Sub(simd::BitCast(narrow, simd::LoadU(wide, to + lane)),
                                      simd::BitCast(narrow, simd::LoadU(wide, from + lane)));
        const auto along = simd::Reverse2(narrow, across);
        const auto squared = simd::Add(simd::MulEven(across, across), simd::MulEven(along, along));
        set |= set_of(wide, simd::Gt(squared, simd::LoadU(wide, areas + lane))) << lane;
    }
    return set;
#endif
}

std::size_t keep_pairs_in_range(std::span<const EmitterId> emitters, const std::uint32_t* sites,
                                const Beacon* beacons, const Point* places, EmitterId* kept_emitters,
                                std::uint32_t* kept_sites) {
    // Plain loads are quicker than gathers on most CPUs, and many beacons that miss the cache are then on
    // their way at once.
    constexpr std::size_t batch = 256;
    std::array<std::int64_t, batch> providers;
    std::array<std::int64_t, batch> recipients;
    std::array<std::int64_t, batch> areas;
    const EmitterId* const padded = emitters.data();
    const Tag tag;
    std::size_t count = 0;
    for (std::size_t first = 0; first < emitters.size(); first += batch) {
        const std::size_t size = std::min(batch, emitters.size() - first);
        for (std::size_t pair = 0; pair < size; pair += most_lanes) {
#pragma GCC unroll 8
            for (std::size_t at = pair; at < pair + most_lanes; ++at) {
                const Beacon& beacon = beacons[padded[first + at]];
                std::memcpy(&providers[at], &beacon.at, sizeof(Point));
                std::memcpy(&recipients[at], &places[sites[first + at]], sizeof(Point));
                areas[at] = beacon.area_squared;
            }
        }
        for (std::size_t pair = 0; pair < size; pair += simd::Lanes(tag)) {
            const unsigned in_batch = (1U << std::min(size - pair, simd::Lanes(tag))) - 1;
            const unsigned kept = in_batch & ~out_of_range(&providers[pair], &recipients[pair], &areas[pair]);
            store_lanes(simd::LoadU(tag, sites + first + pair), kept, kept_sites + count);
            count += store_lanes(simd::LoadU(tag, padded + first + pair), kept, kept_emitters + count);
        }
    }
    return count;
}

}  // namespace aurasim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aurasim {

HWY_EXPORT(scan_appointments);
HWY_EXPORT(sift_lists);
HWY_EXPORT(keep_pairs_in_range);

std::size_t keep_in_range(std::span<const EmitterId> emitters, const std::uint32_t* sites,
                          const Beacon* beacons, const Point* places, EmitterId* kept_emitters,
                          std::uint32_t* kept_sites) {
    return HWY_DYNAMIC_DISPATCH(keep_pairs_in_range)(emitters, sites, beacons, places, kept_emitters,
                                                     kept_sites);
}

std::size_t sift(std::span<const Sieve> sieves, bool short_lists, const Beacon* beacons, EmitterId* emitters,
                 std::uint32_t* sites) {
    return HWY_DYNAMIC_DISPATCH(sift_lists)(sieves, short_lists, beacons, emitters, sites);
}

std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           const Disturbances& disturbances, std::vector<WalkId>& due) {
    const std::size_t room = end - begin + most_lanes;
    if (due.size() < room) due.resize(2 * room);
    return HWY_DYNAMIC_DISPATCH(scan_appointments)(
        walks.appointments().subspan(begin, end - begin), static_cast<WalkId>(begin), now,
        disturbances.any() ? disturbances.words() : nullptr, due.data());
}

#ifdef HWY_COMPILE_ONLY_STATIC
std::vector<std::int64_t> simd_targets() {
    return {HWY_STATIC_TARGET};
}

void use_simd_target(std::int64_t /*target*/) {}
#else
std::vector<std::int64_t> simd_targets() {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    return {targets.begin(), targets.end()};
}

void use_simd_target(std::int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
}
#endif

}  // namespace aurasim
#endif
