#pragma once

#include <string>
#include <vector>

#include "sim/base/amount.hpp"

namespace aurasim {

/// The cell that a sweep varies, and its values.
struct Variation {
    std::string cell;  ///< As `ID.Column`.
    std::vector<Amount> values;
};

/// Reads `ID.Column=1,2,5` or `ID.Column=FROM:TO:STEP`. Throws InputError, also past limits::sweep_values.
Variation parse_variation(std::string_view text);

}  // namespace aurasim
