#pragma once

#include "sim/analysis/lint_report.hpp"

namespace aurasim {

/// A number that is legal, and is probably not what its author meant.
struct Slip {
    Check check;
    int rank;
    std::string message;
    std::vector<std::pair<std::string_view, int>>
        cells;  ///< That may hold it, each as a column's stem and a rank.
};

/// `ranks` are those of one aura, in order. A hero learns the ranks of a skill one after another, so each
/// should be better. Other auras are set to a rank by a script, and may as well grow weaker.
std::vector<Slip> find_slips(std::span<const Aura* const> ranks, bool is_skill);

}  // namespace aurasim
