#include "sim/data/field.hpp"

#include <fmt/format.h>

#include <charconv>

#include "sim/base/text.hpp"

namespace aurasim {

std::string Field::place() const {
    return line == 0 ? std::string(file) : fmt::format("{}:{}", file, line);
}

std::optional<Amount> parse_within_limit(std::string_view text) {
    const std::optional<Amount> parsed = Amount::parse(text);
    if (!parsed || parsed->magnitude() < Amount::raw_limit) return parsed;
    // Amount::parse() gives the limit both for the limit and for anything past it.
    const std::string_view digits = text.substr(text.find_first_not_of("+-"));
    double size = 0;
    const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), size).ec;
    return error == std::errc() && size <= static_cast<double>(limits::amount) ? parsed : std::nullopt;
}

Amount Field::number(std::string_view owner) const {
    const std::string_view value = trim(text);
    if (value.empty() || same_ignoring_case(value, "FALSE")) return zero;
    if (same_ignoring_case(value, "TRUE")) return one;
    if (const std::optional<Amount> parsed = parse_within_limit(value)) return *parsed;

    if (Amount::parse(value)) refuse(owner, fmt::format("which is past the limit of {}", limits::amount));
    if (value.find(',') != std::string_view::npos &&
        value.find_first_not_of("+-0123456789,. ") == std::string_view::npos) {
        refuse(owner,
               "whose comma could be a decimal comma or a thousands separator; a number has a decimal point "
               "and no separators");
    }
    refuse(owner, "which is not a number such as 1.5");
}

void Field::refuse(std::string_view owner, std::string_view cause) const {
    const std::string way_out =
        file == "--set" ? "Give it another value"
                        : fmt::format("Correct it, or override it with --set {}.{}=VALUE", owner, column);
    throw InputError(
        fmt::format("{}: {} of {} is {}, {}. {}", place(), column, owner, quote(trim(text)), cause, way_out));
}

}  // namespace aurasim
