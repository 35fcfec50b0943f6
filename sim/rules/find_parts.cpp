#include "sim/rules/find_parts.hpp"

namespace aurasim::part {

// NOLINTBEGIN(misc-no-recursion): rows are shallow.
Flags flags_inside(const Outcome& outcome) {
    const Outcomes* inner = inner_outcomes(outcome);
    Flags inside = inner != nullptr ? flags_within(*inner) : 0;
    if (const Selector* selector = inner_selector(outcome)) inside |= flags_of(*selector);
    return inside;
}

Flags flags_within(const Outcomes& outcomes) {
    Flags all = 0;
    for (const Outcome& outcome : outcomes)
        all |= static_cast<Flags>(flags_of(outcome) | flags_inside(outcome));
    return all;
}
// NOLINTEND(misc-no-recursion)

}  // namespace aurasim::part
