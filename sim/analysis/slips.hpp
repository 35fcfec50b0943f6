#pragma once

#include "sim/analysis/lint_report.hpp"

namespace aurasim {

/// A number that is legal, and is probably not what its author meant.
struct Slip {
    Check check;
    int rank;
    std::string message;
    /// The cells that may hold it, each as a column's stem and a rank.
    std::vector<std::pair<std::string_view, int>> cells;
};

/// Whether the value is a fraction that was probably typed as a percentage, such as 10 for 0.1.
bool looks_like_percentage(Stat stat, const Term& term);

/// `ranks` are those of one aura, in order. A hero learns the ranks of a skill one after another, so each
/// should be better. Other auras are set to a rank by a script, and may as well grow weaker.
std::vector<Slip> find_slips(std::span<const Aura* const> ranks, bool is_skill);

}  // namespace aurasim
