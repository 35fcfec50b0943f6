#pragma once

#include <cstdint>
#include <iterator>

#include "sim/base/amount.hpp"

namespace aurasim::test {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
/// The order of a call's arguments differs between compilers too, so draw in statements or in braces.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9E37'79B9'7F4A'7C15;
        mixed = (mixed ^ mixed >> 30U) * 0xBF58'476D'1CE4'E5B9;
        mixed = (mixed ^ mixed >> 27U) * 0x94D0'49BB'1331'11EB;
        return mixed ^ mixed >> 31U;
    }

    template <class Integer>
    Integer below(Integer bound) {
        return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
    }

    /// Both ends included.
    int between(int least, int most) { return least + below(most - least + 1); }
    bool one_in(int count) { return below(count) == 0; }

    /// With two decimal places.
    Amount amount(int least, int most) {
        return Amount::millionths(std::int64_t{between(100 * least, 100 * most)} * 10'000);
    }

    template <class Items>
    auto pick(const Items& items) {
        return *std::next(std::begin(items), below(std::ssize(items)));
    }

private:
    std::uint64_t state_;
};

}  // namespace aurasim::test
