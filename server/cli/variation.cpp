#include "server/cli/variation.hpp"

#include <fmt/format.h>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/data/field.hpp"

namespace aurasim {

Variation parse_variation(std::string_view text) {
    const auto fail = [&](std::string_view cause) {
        throw InputError(fmt::format("--vary {}: {}", quote(text), cause));
    };
    const std::size_t equals = text.find('=', text.find('.', 1));
    if (equals == std::string_view::npos)
        fail("write it as ID.Column=VALUES, such as AHad.Area1=300,600,900 or AHad.Area1=300:900:100");
    std::string list(text.substr(equals + 1));
    const bool is_range = list.find(':') != std::string::npos;
    if (is_range && list.find(',') != std::string::npos)
        fail("give a list or a range, not both, and write numbers with a decimal point");
    std::ranges::replace(list, ':', ',');

    std::vector<Amount> values;
    for (const std::string_view item : split_list(list)) {
        const std::optional<Amount> value = parse_within_limit(item);
        if (!value)
            fail(fmt::format("{} is not a number within the limit of {}", quote(item), limits::amount));
        values.push_back(value.value());
    }
    if (values.empty()) fail("it has no values");
    const auto check_count = [&](std::int64_t count) {
        if (std::cmp_greater(count, limits::sweep_values))
            fail(fmt::format("that is {} values, past the limit of {}", count, limits::sweep_values));
    };
    if (is_range) {
        if (values.size() != 3) fail("a range is FROM:TO:STEP, such as 300:900:100");
        const Amount from = values[0];
        const Amount step = values[2];
        const std::int64_t span = values[1].raw() - from.raw();
        if (!step || (span != 0 && (span < 0) != (step < zero)))
            fail("its step does not lead from FROM to TO");
        const std::int64_t count = span / step.raw() + 1;
        check_count(count);
        values.clear();
        for (std::int64_t index = 0; index < count; ++index)
            values.push_back(Amount::from_raw(from.raw() + index * step.raw()));
    }
    check_count(std::ssize(values));
    return {std::string(trim(text.substr(0, equals))), std::move(values)};
}

}  // namespace aurasim
