#pragma once

#include <array>
#include <string_view>

#include "sim/base/member_count.hpp"
#include "sim/rules/definitions.hpp"

namespace aurasim {

/// One member of Corrections.
struct CorrectionRow {
    std::string_view name;  ///< Files store this name, so it never changes.
    Amount Corrections::*member;
    Amount before;  ///< The value for a file that was written before the rule was corrected.
};

inline constexpr auto correction_rows = std::to_array<CorrectionRow>({
    {"summon-decay", &Corrections::summon_decay, zero},
});

static_assert(member_count<Corrections>() == correction_rows.size(), "each correction needs a row");

/// The values for a file that names no correction.
constexpr Corrections uncorrected() {
    Corrections values;
    for (const CorrectionRow& row : correction_rows) values.*row.member = row.before;
    return values;
}

}  // namespace aurasim
