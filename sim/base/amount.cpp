#include "sim/base/amount.hpp"

#include <charconv>
#include <cmath>

namespace aurasim {
namespace {

constexpr int authored_places = 6;

bool take_minus(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

bool all_digits(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

std::optional<int> parse_exponent(std::string_view text) {
    const bool negative = take_minus(text);
    if (text.empty() || !all_digits(text)) return std::nullopt;
    std::int16_t exponent = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), exponent).ec != std::errc{}) {
        exponent = std::numeric_limits<std::int16_t>::max();
    }
    return negative ? -exponent : exponent;
}

}  // namespace

std::optional<Amount> Amount::parse(std::string_view text) {
    const bool negative = take_minus(text);
    const std::size_t exponent_at = text.find_first_of("eE");
    const auto exponent =
        exponent_at == std::string_view::npos ? 0 : parse_exponent(text.substr(exponent_at + 1));
    text = text.substr(0, exponent_at);
    const std::string_view integral = text.substr(0, text.find('.'));
    const std::string_view fraction = text.substr(std::min(text.size(), integral.size() + 1));
    const std::string digits = std::string(integral).append(fraction);
    if (!exponent || digits.empty() || !all_digits(digits)) return std::nullopt;

    const auto digit = [&](std::int64_t index) {
        return index >= 0 && index < std::ssize(digits) ? digits[static_cast<std::size_t>(index)] - '0' : 0;
    };
    const std::int64_t kept = std::ssize(integral) + *exponent + authored_places;
    std::int64_t count = 0;
    for (std::int64_t index = 0; index < kept && count < raw_limit / 100; ++index) {
        count = count * 10 + digit(index);
    }
    if (digit(kept) >= 5) ++count;
    return millionths(negative ? -count : count);
}

std::string Amount::text(int places) const {
    std::int64_t unit = 1;
    for (int place = 0; place < places; ++place) unit *= 10;
    const auto count = static_cast<std::int64_t>(divide_rounded(magnitude(), scale / unit));
    std::string result = (raw_ < 0 && count != 0 ? "-" : "") + std::to_string(count / unit);
    if (count % unit != 0) {
        result += '.' + std::to_string(count % unit + unit).substr(1);
        result.erase(result.find_last_not_of('0') + 1);
    }
    return result;
}

Amount power(Amount base, Amount exponent) {
    constexpr int fraction_bits = 60;
    const Wide start = (Wide{base.raw()} << fraction_bits) / Amount::scale;
    Wide result = Wide{1} << fraction_bits;

    // Each bit of the exponent stands for a repeated square (above the point) or square root (below it).
    Wide square = start;
    for (std::int64_t whole = exponent.floor(); whole != 0; whole /= 2) {
        if (whole % 2 != 0) result = result * square >> fraction_bits;
        square = square * square >> fraction_bits;
    }
    Wide root = start;
    std::int64_t rest = exponent.raw() % Amount::scale;
    for (int bit = 0; bit < 40 && rest != 0; ++bit) {
        root = floor_sqrt(root << fraction_bits);
        rest *= 2;
        if (rest >= Amount::scale) result = result * root >> fraction_bits;
        rest %= Amount::scale;
    }
    return Amount::from_raw(divide_rounded(result * Amount::scale, Wide{1} << fraction_bits));
}

Tick seconds_to_ticks(Amount seconds) {
    constexpr std::int64_t raw_per_tick = Amount::scale / ticks_per_second;
    const std::int64_t raw = std::max(seconds, zero).raw();
    return later(0, static_cast<std::uint64_t>((raw + raw_per_tick - 1) / raw_per_tick));
}

}  // namespace aurasim
