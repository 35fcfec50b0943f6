#pragma once

#include "sim/rules/ability_parts.hpp"

/// Looks through the parts of a row, which can lie inside each other.
namespace aurasim::part {

// NOLINTBEGIN(misc-no-recursion): rows are shallow.

/// The outcomes that this one holds; null if it holds none.
inline const Outcomes* inner_outcomes(const Outcome& outcome) {
    return std::visit(
        [](const auto& each) -> const Outcomes* {
            if constexpr (requires { each.outcomes; }) return &each.outcomes;
            return nullptr;
        },
        outcome);
}

/// The selector that this outcome holds; null if it holds none.
inline const Selector* inner_selector(const Outcome& outcome) {
    if (const auto* also = std::get_if<Also>(&outcome)) return &also->selector;
    const auto* repeat = std::get_if<Repeat>(&outcome);
    return repeat != nullptr ? &repeat->selector : nullptr;
}

/// The first such part that passes the test, however deep it lies. Null if there is none.
template <class Part, class Test>
const Part* find_outcome(const Outcomes& outcomes, Test test) {
    for (const Outcome& outcome : outcomes) {
        if (const Part* part = std::get_if<Part>(&outcome); part != nullptr && test(*part)) return part;
        const Outcomes* inner = inner_outcomes(outcome);
        if (const Part* part = inner != nullptr ? find_outcome<Part>(*inner, test) : nullptr) return part;
    }
    return nullptr;
}

/// Visits each such part, however deep it lies.
template <class Part, class Visit>
void for_each_outcome(const Outcomes& outcomes, Visit visit) {
    find_outcome<Part>(outcomes, [&](const Part& part) {
        visit(part);
        return false;
    });
}

// NOLINTEND(misc-no-recursion)

/// The flags of a selector or an outcome itself.
template <class... Parts>
Flags flags_of(const std::variant<Parts...>& part) {
    return std::visit(
        [](const auto& each) -> Flags {
            if constexpr (requires { each.flags(); }) return each.flags();
            return 0;
        },
        part);
}

/// The flags of the selector and the outcomes that an outcome holds, however deep they lie.
Flags flags_inside(const Outcome& outcome);

/// The flags of the outcomes and of all parts inside them.
Flags flags_within(const Outcomes& outcomes);

/// What a command must name, beside the ability.
enum class Aim : std::uint8_t { nothing, unit, point };

inline Aim aim_of(const Selector& selector) {
    if (std::holds_alternative<Target>(selector) || std::holds_alternative<Tree>(selector)) return Aim::unit;
    const auto* circle = std::get_if<Circle>(&selector);
    const bool is_on_a_point =
        circle != nullptr ? circle->centre == Circle::Centre::aim : std::holds_alternative<Spot>(selector);
    return is_on_a_point ? Aim::point : Aim::nothing;
}

}  // namespace aurasim::part
