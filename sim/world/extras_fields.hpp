#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/model/values.hpp"

namespace aurasim {

/// A UnitExtras as a list of numbers, for saves and hashes, and as words, for `diff`. All three come from one
/// table of its members, in extras_rows.hpp.
///
/// A struct is the count of its members and then each of them. A list is its length and then its items.
/// Trailing members that have their default value are left out, so adding one at the end changes no file and
/// no hash.

/// Empty for the defaults.
std::vector<std::int64_t> flatten_extras(const UnitExtras& extras);

/// Throws InputError if flatten_extras() cannot have given these numbers.
UnitExtras unflatten_extras(std::span<const std::int64_t> numbers);

/// The same two for the state of fights.
std::vector<std::int64_t> flatten_fighting(const Fighting& fighting);
Fighting unflatten_fighting(std::span<const std::int64_t> numbers);

struct DescribedField {
    std::string_view name;
    std::string value;
};

/// One for each member.
std::vector<DescribedField> describe_extras(const UnitExtras& extras);

std::vector<DescribedField> describe_fighting(const Fighting& fighting);

}  // namespace aurasim
