#include "sim/world/grid/simd_scans.hpp"

#include <cstring>

#include "sim/model/reach.hpp"

// Highway compiles this file once for each instruction set. The scans use at most eight lanes, so a CPU with
// AVX-512 runs those for AVX2. CPUs that have SSSE3 but not SSE4 are too rare for a copy of their own.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/world/grid/simd_scans.cpp"
#include <hwy/foreach_target.h>
// It must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aurasim::HWY_NAMESPACE {
namespace simd = hwy::HWY_NAMESPACE;

using Tag = simd::CappedTag<std::uint32_t, max_lanes>;
using Words = simd::Vec<Tag>;

/// For each set of up to 8 lanes, the numbers of those lanes. It drives store_lanes(). Highway 1.0 has its
/// own Compress for that job, but under g++ it copies its table at every call.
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

/// The lanes of a mask that are true, as one bit each.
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

/// `dirty_zones` is null when no zone is dirty.
std::size_t scan_wakeups(std::span<const wakeup::Word> wakeups, WalkId first, Tick now,
                         const std::uint32_t* dirty_zones, WalkId* due) {
    const Tag tag;
    const auto all = [&](std::uint32_t word) HWY_ATTR { return simd::Set(tag, word); };
    std::size_t found = 0;
    const auto scan = [&](Words words, std::size_t index) HWY_ATTR {
        auto is_due = simd::Or(
            simd::TestBit(words, all(wakeup::at_once)),
            simd::Eq(simd::And(words, all(wakeup::scheduled | wakeup::tick_mask)), all(wakeup::at(now, 0))));
        if (dirty_zones != nullptr) {
            // Look up each zone's bit: word zone / 32, bit zone % 32.
            const Words zones = simd::ShiftRight<wakeup::zone_shift>(words);
            const Words bits = simd::GatherIndex(
                tag, dirty_zones, simd::BitCast(simd::RebindToSigned<Tag>(), simd::ShiftRight<5>(zones)));
            is_due =
                simd::Or(is_due, simd::And(simd::TestBit(simd::Shr(bits, simd::And(zones, all(31))), all(1)),
                                           simd::TestBit(words, all(wakeup::scheduled))));
        }
        const Words ids = simd::Add(simd::Iota(tag, 0), all(first + static_cast<WalkId>(index)));
        found += store_lanes(ids, set_of(tag, is_due), due + found);
    };
    std::size_t index = 0;
    for (; index + simd::Lanes(tag) <= wakeups.size(); index += simd::Lanes(tag)) {
        scan(simd::LoadU(tag, wakeups.data() + index), index);
    }
    // The last few are padded with zeros, which are never due.
    std::array<wakeup::Word, max_lanes> rest{};
    std::ranges::copy(wakeups.subspan(index), rest.begin());
    scan(simd::LoadU(tag, rest.data()), index);
    return found;
}

/// Takes `Round` entries of a list in each turn of its loop. Most lists then need one turn, which the CPU
/// predicts well.
template <std::size_t Round>
std::size_t scan_masks_in_rounds(std::span<const MaskQuery> queries, const EmitterCircle* circles,
                                 PairColumns kept) {
    static_assert(Round <= CellList::overrun);
    const Tag tag;
    const std::size_t lanes = simd::Lanes(tag);
    const Words none = simd::Zero(tag);
    const Words kinds = simd::Set(tag, NatureFilter::all_kinds);
    std::size_t count = 0;
    std::size_t prefetched = 0;
    Words recipient = none;
    constexpr std::size_t ahead = 16;
    for (const MaskQuery& query : slice(queries, 0, ahead)) query.list.prefetch_masks();
    for (std::size_t index = 0; index < queries.size(); ++index) {
        if (index + ahead < queries.size()) queries[index + ahead].list.prefetch_masks();
        const CellList list = queries[index].list;
        const Words owner = simd::Set(tag, queries[index].owner);
        const Words nature = simd::Set(tag, queries[index].nature);
        const Words own_kinds = simd::And(kinds, nature);
        const Words own_others = simd::AndNot(kinds, nature);
        std::size_t first = 0;
        do {
            const unsigned in_list = (1U << std::min<std::size_t>(list.size() - first, Round)) - 1;
            for (std::size_t lane = 0; lane < Round; lane += lanes) {
                // The owner must be in the audience, one kind must match, and no forbidden trait may.
                const std::size_t at = first + lane;
                const Words filters = simd::LoadU(tag, list.filters() + at);
                const auto misses =
                    simd::Or(simd::Eq(simd::And(simd::LoadU(tag, list.audiences() + at), owner), none),
                             simd::Eq(simd::And(filters, own_kinds), none));
                const auto admits = simd::AndNot(misses, simd::Eq(simd::And(filters, own_others), none));
                simd::StoreU(recipient, tag, kept.recipients + count);
                count += store_lanes(simd::LoadU(tag, list.emitters() + at),
                                     set_of(tag, admits) & in_list >> lane, kept.emitters + count);
            }
            first += Round;
        } while (first < list.size());

        // Prefetch circles for the range test: always as many as a list usually yields, which needs no
        // branch. If fewer were kept, the rest are padded with emitter 0. Prefetching that again is harmless.
        const std::size_t usual = std::min(Round / 4, lanes);
        simd::StoreU(none, tag, kept.emitters + count);
        for (std::size_t each = 0; each < usual; ++each) prefetch(circles + kept.emitters[prefetched + each]);
        prefetched = std::min(prefetched + usual, count);
        recipient = simd::Add(recipient, simd::Set(tag, 1));
    }
    return count;
}

std::size_t scan_masks(std::span<const MaskQuery> queries, bool short_lists, const EmitterCircle* circles,
                       PairColumns kept) {
    return short_lists ? scan_masks_in_rounds<8>(queries, circles, kept)
                       : scan_masks_in_rounds<16>(queries, circles, kept);
}

/// Tests one vector's worth of pairs, and gives a bit for each that is out of range. Each 64-bit word of
/// `from` and `to` holds a Point.
HWY_INLINE unsigned out_of_range(const std::int64_t* from, const std::int64_t* to,
                                 const std::int64_t* areas) {
#if HWY_TARGET == HWY_SCALAR
    return in_range(std::bit_cast<Point>(*from), std::bit_cast<Point>(*to), *areas) ? 0 : 1;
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

template <bool HasEdges>
std::size_t scan_ranges_of(PairColumns pairs, std::size_t pair_count, const EmitterCircle* circles,
                           const Point* places, const std::int32_t* edges, PairColumns kept) {
    // The pairs' places are first copied into arrays. Plain loads are quicker than SIMD gathers on most CPUs,
    // and in a tight loop their cache misses overlap.
    constexpr std::size_t batch = 256;
    std::array<std::int64_t, batch> providers;
    std::array<std::int64_t, batch> recipients;
    std::array<std::int64_t, batch> areas;
    const Tag tag;
    std::size_t count = 0;
    for (std::size_t first = 0; first < pair_count; first += batch) {
        const std::size_t size = std::min(batch, pair_count - first);
        for (std::size_t pair = 0; pair < size; pair += max_lanes) {
#pragma GCC unroll 8
            for (std::size_t at = pair; at < pair + max_lanes; ++at) {
                const EmitterCircle& circle = circles[pairs.emitters[first + at]];
                std::memcpy(&providers[at], &circle.at, sizeof(Point));
                std::memcpy(&recipients[at], &places[pairs.recipients[first + at]], sizeof(Point));
                areas[at] = HasEdges ? squared_to_edge(circle.range, edges[pairs.recipients[first + at]])
                                     : circle.range;
            }
        }
        for (std::size_t pair = 0; pair < size; pair += simd::Lanes(tag)) {
            const unsigned in_batch = (1U << std::min(size - pair, simd::Lanes(tag))) - 1;
            const unsigned hits = in_batch & ~out_of_range(&providers[pair], &recipients[pair], &areas[pair]);
            store_lanes(simd::LoadU(tag, pairs.recipients + first + pair), hits, kept.recipients + count);
            count +=
                store_lanes(simd::LoadU(tag, pairs.emitters + first + pair), hits, kept.emitters + count);
        }
    }
    return count;
}

std::size_t scan_ranges(PairColumns pairs, std::size_t count, const EmitterCircle* circles,
                        const Point* places, const std::int32_t* edges, PairColumns kept) {
    return edges != nullptr ? scan_ranges_of<true>(pairs, count, circles, places, edges, kept)
                            : scan_ranges_of<false>(pairs, count, circles, places, edges, kept);
}

}  // namespace aurasim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aurasim {

HWY_EXPORT(scan_wakeups);
HWY_EXPORT(scan_masks);
HWY_EXPORT(scan_ranges);

std::size_t filter_by_mask(std::span<const MaskQuery> queries, bool short_lists, const EmitterCircle* circles,
                           PairColumns kept) {
    return HWY_DYNAMIC_DISPATCH(scan_masks)(queries, short_lists, circles, kept);
}

std::size_t filter_by_range(PairColumns pairs, std::size_t count, const EmitterCircle* circles,
                            const Point* places, const std::int32_t* edges, PairColumns kept) {
    return HWY_DYNAMIC_DISPATCH(scan_ranges)(pairs, count, circles, places, edges, kept);
}

std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           const DirtyZones& dirty_zones, std::vector<WalkId>& due) {
    const std::size_t room = end - begin + max_lanes;
    if (due.size() < room) due.resize(2 * room);
    return HWY_DYNAMIC_DISPATCH(scan_wakeups)(walks.wakeups().subspan(begin, end - begin),
                                              static_cast<WalkId>(begin), now,
                                              dirty_zones.any() ? dirty_zones.words() : nullptr, due.data());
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
