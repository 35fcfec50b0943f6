#include "sim/rules/field.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace aurasim {

std::string Field::place() const {
    return line == 0 ? std::string(file) : fmt::format("{}:{}", file, line);
}

Amount Field::number(std::string_view owner, Warnings& warnings) const {
    const std::string_view value = trim(text);
    if (value.empty() || same_ignoring_case(value, "FALSE")) return zero;
    if (same_ignoring_case(value, "TRUE")) return one;
    const auto parsed = Amount::parse(value);
    if (parsed && parsed->magnitude() < Amount::raw_limit) return *parsed;

    const std::string subject = fmt::format("{}: {} of {} is {}", place(), column, owner, quote(value));
    if (parsed) {
        warnings.add(fmt::format("{}; using the limit, {}", subject, parsed->text()));
        return *parsed;
    }
    if (value.find(',') != std::string_view::npos &&
        value.find_first_not_of("+-0123456789,. ") == std::string_view::npos) {
        throw InputError(
            fmt::format("{}. That is a decimal comma or a thousands separator, and could be either: write it "
                        "with a decimal point and no separators",
                        subject));
    }
    if (!from_map) {
        throw InputError(fmt::format(
            "{}, which is not a number. Write one such as 1.5, or leave the cell empty", subject));
    }
    warnings.add(fmt::format("{}, which is not a number; using 0", subject));
    return zero;
}

}  // namespace aurasim
