// The least that stepping every unit could cost: one vectorised clamped add over 24 bytes a unit.
#include "sim/base/large_array.hpp"
#include "tests/bench/measure.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/memory_floor.cpp"
#include <hwy/foreach_target.h>
// It must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aurasim::bench::HWY_NAMESPACE {
namespace simd = hwy::HWY_NAMESPACE;

void clamped_add(std::int64_t* values, const std::int64_t* rates, const std::int64_t* maxima,
                 std::size_t count) {
    const simd::ScalableTag<std::int64_t> tag;
    for (std::size_t at = 0; at + simd::Lanes(tag) <= count; at += simd::Lanes(tag)) {
        const auto sum = simd::Add(simd::Load(tag, values + at), simd::Load(tag, rates + at));
        simd::Store(simd::Min(simd::Max(sum, simd::Zero(tag)), simd::Load(tag, maxima + at)), tag,
                    values + at);
    }
}

}  // namespace aurasim::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aurasim::bench {

HWY_EXPORT(clamped_add);

class FloorContender final : public Contender {
public:
    explicit FloorContender(std::size_t units)
        : values_(units, 1), rates_(units, 3), maxima_(units, 1'000'000) {}

    void time_stretch() override {
        const auto pass = [&] {
            HWY_DYNAMIC_DISPATCH(clamped_add)(values_.data(), rates_.data(), maxima_.data(), values_.size());
        };
        for (Tick warming = 0; warming < refresh_period; ++warming) pass();
        for (int timed = 0; timed < measured_ticks / stretches; ++timed) seconds.add(seconds_of(pass));
    }

private:
    LargeArray<std::int64_t> values_;
    LargeArray<std::int64_t> rates_;
    LargeArray<std::int64_t> maxima_;
};

std::unique_ptr<Contender> memory_floor_contender(std::size_t units) {
    return std::make_unique<FloorContender>(units);
}

}  // namespace aurasim::bench
#endif
