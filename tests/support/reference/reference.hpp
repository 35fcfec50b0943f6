#pragma once

#include "tests/support/reference/state.hpp"

namespace aurasim::test {

/// The rules, written the plain way: every unit is stepped in every tick, and every recipient is tested
/// against every provider. It shares the Ruleset and the arithmetic with World, and none of its logic.
class Reference {
public:
    explicit Reference(std::shared_ptr<const Ruleset> rules);

    /// False if the command is rejected.
    bool apply(const Command& command) { return plain::apply(state_, command); }
    void simulate();
    void advance();

    [[nodiscard]] const std::vector<Event>& events() const { return state_.events; }
    [[nodiscard]] std::vector<UnitId> unit_ids() const;
    /// Without `provides`. Of the extras it has the timed buffs and what is switched on.
    [[nodiscard]] UnitState inspect(UnitId id);
    /// The auras that a refresh now would let lead, or give an amount.
    [[nodiscard]] std::set<std::pair<UnitId, AuraId>> applying(UnitId id);

private:
    plain::State state_;
};

}  // namespace aurasim::test
