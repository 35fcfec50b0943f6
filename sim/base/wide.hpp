#pragma once

#include <cmath>
#include <cstdint>

namespace aurasim {

/// Holds the product of any two 64-bit quantities.
__extension__ using Wide = __int128;

/// The quotient rounded to the nearest integer, halves away from zero. The divisor is positive.
constexpr Wide divide_rounded(Wide dividend, Wide divisor) {
    return (dividend + (dividend < 0 ? -(divisor / 2) : divisor / 2)) / divisor;
}

/// The greatest integer whose square is at most `value`, for 0 <= value < 2^125.
inline std::int64_t floor_sqrt(Wide value) {
    // Floating point only guesses; the integer steps make the result exact on every CPU.
    // Converting two halves is much quicker than converting 128 bits.
    const auto high = static_cast<double>(static_cast<std::int64_t>(value >> 63));
    const auto low = static_cast<double>(static_cast<std::int64_t>(value) & INT64_MAX);
    auto root = static_cast<std::int64_t>(std::sqrt(high * 0x1p63 + low));
    if (root > (std::int64_t{1} << 52)) root = static_cast<std::int64_t>((root + value / root) / 2);
    while (Wide{root} * root > value) --root;
    while (Wide{root + 1} * (root + 1) <= value) ++root;
    return root;
}

}  // namespace aurasim
