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

std::size_t scan(const Tick* appointments, std::size_t begin, std::size_t end, Tick now, WalkId* due) {
    const simd::ScalableTag<std::uint32_t> tag;
    const std::size_t lanes = simd::Lanes(tag);
    const auto next_tick = simd::Set(tag, now + 1);

    // Few are due, so a word of bits is made for 64 at a time, and only its set bits are visited.
    constexpr std::size_t word_bits = 64;
    std::size_t found = 0;
    std::size_t next = begin;
    for (; next + word_bits <= end; next += word_bits) {
        std::uint64_t word = 0;
        for (std::size_t lane = 0; lane < word_bits; lane += lanes) {
            std::array<std::uint8_t, sizeof(word)> bits{};
            simd::StoreMaskBits(tag, simd::Lt(simd::LoadU(tag, appointments + next + lane), next_tick),
                                bits.data());
            word |= std::bit_cast<std::uint64_t>(bits) << lane;
        }
        for (; word != 0; word &= word - 1) {
            due[found++] = static_cast<WalkId>(next) + static_cast<WalkId>(std::countr_zero(word));
        }
    }
    for (; next < end; ++next) {
        if (appointments[next] <= now) due[found++] = static_cast<WalkId>(next);
    }
    return found;
}

}  // namespace aurasim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aurasim {

HWY_EXPORT(scan);

std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           std::vector<WalkId>& due) {
    if (due.size() < end - begin) due.resize(2 * (end - begin));
    return HWY_DYNAMIC_DISPATCH(scan)(walks.appointments().data(), begin, end, now, due.data());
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
