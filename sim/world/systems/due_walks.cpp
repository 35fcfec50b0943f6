#include "sim/world/systems/due_walks.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/world/systems/due_walks.cpp"
#include <hwy/foreach_target.h>
// It must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aurasim::HWY_NAMESPACE {
namespace simd = hwy::HWY_NAMESPACE;

std::size_t scan(const Walks& walks, std::size_t begin, std::size_t end, const std::uint32_t* disturbed, Tick now, WalkId* due) {
    const Tick* appointments = walks.appointments().data();
    const std::uint32_t* zones = walks.zones().data();
    const simd::ScalableTag<std::uint32_t> tag;
    const simd::RebindToSigned<decltype(tag)> index_tag;
    const std::size_t lanes = simd::Lanes(tag);

    std::size_t found = 0;
    std::size_t next = begin;
    for (; next + lanes <= end; next += lanes) {
        const auto appointment = simd::LoadU(tag, appointments + next);
        auto is_due = simd::Lt(appointment, simd::Set(tag, now + 1));
        if (disturbed != nullptr) {
            const auto zone = simd::LoadU(tag, zones + next);
            const auto word = simd::GatherIndex(tag, disturbed, simd::BitCast(index_tag, simd::ShiftRight<5>(zone)));
            const auto bit = simd::Shl(simd::Set(tag, 1), simd::And(zone, simd::Set(tag, 31)));
            is_due = simd::Or(is_due, simd::AndNot(simd::Eq(appointment, simd::Set(tag, never)), simd::TestBit(word, bit)));
        }
        const auto ids = simd::Add(simd::Iota(tag, 0), simd::Set(tag, static_cast<WalkId>(next)));
        simd::StoreU(simd::Compress(ids, is_due), tag, due + found);
        found += simd::CountTrue(tag, is_due);
    }
    for (; next < end; ++next) {
        const bool marked = disturbed != nullptr && (disturbed[zones[next] / 32] >> (zones[next] % 32) & 1U) != 0;
        if (appointments[next] <= now || (marked && appointments[next] != never)) due[found++] = static_cast<WalkId>(next);
    }
    return found;
}

}  // namespace aurasim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aurasim {

HWY_EXPORT(scan);

std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, const grid::Disturbances& disturbances, Tick now, std::vector<WalkId>& due) {
    if (due.size() < end - begin) due.resize(2 * (end - begin));
    return HWY_DYNAMIC_DISPATCH(scan)(walks, begin, end, disturbances.bits(), now, due.data());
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
