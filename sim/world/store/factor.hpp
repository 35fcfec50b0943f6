#pragma once

#include <limits>

#include "sim/base/amount.hpp"

namespace aurasim {

/// An Amount that others are often multiplied by. Nearly all are whole, and then that takes no division.
class Factor {
public:
    Factor() = default;
    Factor(Amount amount)  // NOLINT(google-explicit-constructor)
        : amount_(amount), whole_(amount.raw() % Amount::scale == 0 ? amount.floor() : not_whole) {}

    [[nodiscard]] Amount amount() const { return amount_; }
    bool operator==(const Factor&) const = default;

    friend Amount operator*(Amount value, const Factor& factor) {
        std::int64_t product = 0;
        if (__builtin_mul_overflow(value.raw(), factor.whole_, &product) || product > Amount::raw_limit ||
            product < -Amount::raw_limit) [[unlikely]] {
            return value * factor.amount_;
        }
        return Amount::from_raw_within_limit(product);
    }

private:
    /// Any multiple of it but 0 is past the limit.
    static constexpr std::int64_t not_whole = std::numeric_limits<std::int64_t>::max();

    Amount amount_;
    std::int64_t whole_ = 0;
};

}  // namespace aurasim
