#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <concepts>
#include <optional>
#include <string_view>

#include "sim/base/geometry.hpp"
#include "sim/base/rawcode.hpp"

namespace aurasim {

static_assert(std::endian::native == std::endian::little, "hashes are taken over little-endian words");

/// A running XXH3 over values, each widened to one word, so that no padding or layout enters it.
class Digest {
public:
    Digest() = default;
    explicit Digest(std::uint64_t seed) : value_(seed) {}

    template <class... Values>
    [[gnu::flatten]] Digest& add(const Values&... values) {
        const std::array<std::uint64_t, 1 + sizeof...(values)> words{value_, word(values)...};
        value_ = XXH3_64bits(words.data(), sizeof(words));
        return *this;
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

    /// Two 32-bit values as one word.
    static constexpr std::uint64_t pair(std::uint32_t high, std::uint32_t low) {
        return std::uint64_t{high} << 32U | low;
    }

private:
    template <std::integral Integer>
    static constexpr std::uint64_t word(Integer value) {
        return static_cast<std::uint64_t>(value);
    }
    static constexpr std::uint64_t word(Amount amount) { return word(amount.raw()); }
    static constexpr std::uint64_t word(Rawcode code) { return code.value(); }
    static constexpr std::uint64_t word(Point at) {
        return pair(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y));
    }

    /// An empty optional becomes the top bit alone, which no Amount, int or bool can be.
    template <class Value>
    static constexpr std::uint64_t word(const std::optional<Value>& value) {
        return value ? word(*value) : std::uint64_t{1} << 63U;
    }

    std::uint64_t value_ = 0;
};

inline std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace aurasim
