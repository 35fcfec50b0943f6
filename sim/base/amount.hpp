#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/limits.hpp"
#include "sim/base/tick.hpp"
#include "sim/base/wide.hpp"

namespace aurasim {

/// A decimal quantity in billionths: life, mana, a rate, a fraction, a constant.
///
/// Authored numbers have six places, so they and their tenths are exact, and a product is off by at most
/// half a billionth. Arithmetic saturates at limits::amount; it never wraps.
class Amount {
public:
    static constexpr std::int64_t scale = 1'000'000'000;
    static constexpr std::int64_t raw_limit = limits::amount * scale;

    constexpr Amount() = default;

    static constexpr Amount from_raw(Wide billionths) {
        Amount amount;
        amount.raw_ = static_cast<std::int64_t>(std::clamp<Wide>(billionths, -raw_limit, raw_limit));
        return amount;
    }
    /// For hot paths whose result is known to fit.
    static constexpr Amount from_raw_within_limit(std::int64_t billionths) {
        Amount amount;
        amount.raw_ = billionths;
        return amount;
    }
    static constexpr Amount whole(std::int64_t count) { return from_raw(Wide{count} * scale); }
    static constexpr Amount millionths(std::int64_t count) { return from_raw(Wide{count} * 1000); }

    /// Reads `12`, `-.5`, `1.` or `2e-3` as a decimal, rounded to six places, in any locale.
    static std::optional<Amount> parse(std::string_view text);

    /// Rounded to six places. Empty for NaN, infinity and values past the limit.
    static constexpr std::optional<Amount> from_double(double value) {
        constexpr auto limit = static_cast<double>(limits::amount);
        if (!(value >= -limit && value <= limit))
            return std::nullopt;  // NOLINT(readability-simplify-boolean-expr): NaN.
        // As std::llround(), but without a call, since every coordinate from a client passes here.
        const double exact = value * 1e6;
        const auto whole_part = static_cast<std::int64_t>(exact);
        const double rest = exact - static_cast<double>(whole_part);
        return from_raw_within_limit(1000 * (whole_part + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0)));
    }

    [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }
    [[nodiscard]] constexpr std::int64_t magnitude() const { return raw_ < 0 ? -raw_ : raw_; }
    [[nodiscard]] constexpr std::int64_t floor() const { return raw_ / scale - (raw_ % scale < 0 ? 1 : 0); }
    [[nodiscard]] double to_double() const { return static_cast<double>(raw_) / scale; }

    /// The decimal form, rounded to at most `places`, without trailing zeros.
    [[nodiscard]] std::string text(int places = 6) const;

    constexpr explicit operator bool() const { return raw_ != 0; }
    constexpr auto operator<=>(const Amount&) const = default;

    constexpr Amount operator-() const { return from_raw_within_limit(-raw_); }
    constexpr Amount& operator+=(Amount other) {
        raw_ = std::clamp(raw_ + other.raw_, -raw_limit, raw_limit);
        return *this;
    }
    friend constexpr Amount operator+(Amount left, Amount right) { return left += right; }
    friend constexpr Amount operator-(Amount left, Amount right) { return left += -right; }
    friend constexpr Amount operator*(Amount left, Amount right) {
        // Everyday factors need no 128-bit division: multiply by the whole part and the fraction separately.
        constexpr std::int64_t small = 8 * scale;
        if (left.magnitude() > small || right.magnitude() > raw_limit / 16) {
            return wide_product(left, right);
        }
        const std::int64_t rest = left.raw_ * (right.raw_ % scale);
        // `rest >> 63 & scale` is `scale` for a negative rest and else 0, so halves round away from zero.
        return from_raw_within_limit(left.raw_ * (right.raw_ / scale) +
                                     (rest + scale / 2 - (rest >> 63 & scale)) / scale);
    }

    /// This times `numerator / denominator`, rounded once. The denominator is positive.
    [[nodiscard]] constexpr Amount scaled(Amount numerator, Amount denominator) const {
        return from_raw(divide_rounded(Wide{raw_} * numerator.raw_, denominator.raw_));
    }

    /// What one tick applies of this rate per second.
    [[nodiscard]] constexpr Amount per_tick() const {
        constexpr int half = ticks_per_second / 2;
        return from_raw_within_limit((raw_ + (raw_ < 0 ? -half : half)) / ticks_per_second);
    }

private:
    [[gnu::cold, gnu::noinline]] static constexpr Amount wide_product(Amount left, Amount right) {
        return from_raw(divide_rounded(Wide{left.raw_} * right.raw_, scale));
    }

    std::int64_t raw_ = 0;
};

inline constexpr Amount zero{};
inline constexpr Amount one = Amount::whole(1);

/// `base` to the power of `exponent`, for a base within 0..1 and an exponent of at least 0.
Amount power(Amount base, Amount exponent);

/// A time in seconds, rounded up to ticks. A negative time is 0.
Tick seconds_to_ticks(Amount seconds);

}  // namespace aurasim
