#pragma once

#include <sstream>

#include "sim/world/world.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {

/// A world on the demo data, whose numbers these tests work out from the rules.
struct Scene {
    explicit Scene(const std::vector<std::string>& overrides = {}, Switches switches = {})
        : world(demo_game(overrides, {}, switches).rules) {}

    UnitId spawn(Rawcode type, int x = 0, int owner = 0, std::optional<Amount> life = {}) {
        return must(command::Spawn{0, type, owner, {x * 1000, 0}, 1, life});
    }

    UnitId must(const Command& command) {
        const Outcome outcome = world.apply(command);
        REQUIRE(outcome.rejection.empty());
        return outcome.unit;
    }

    void play(Tick ticks) {
        for (; ticks != 0; --ticks) {
            world.simulate();
            world.advance();
        }
    }

    [[nodiscard]] UnitState state(UnitId unit) const { return world.inspect(unit).value(); }
    [[nodiscard]] std::string reason(UnitId unit, UnitId provider) const {
        return world.explain(unit, provider).value().auras.at(0).reason;
    }

    [[nodiscard]] std::string refusal(const Command& command) { return world.apply(command).rejection; }
    /// The events of this tick so far that are of one kind.
    template <class Kind>
    [[nodiscard]] std::vector<Kind> events() const {
        std::vector<Kind> found;
        for (const Event& happened : world.events()) {
            if (const Kind* each = std::get_if<Kind>(&happened)) found.push_back(*each);
        }
        return found;
    }

    World world;
};

/// Overrides for one object: `changes("hfoo", "HP=1 def=2")`.
inline std::vector<std::string> changes(const std::string& id, const std::string& cells,
                                        std::vector<std::string> others = {}) {
    std::istringstream words(cells);
    for (std::string cell; words >> cell;) others.push_back(std::string(id).append(".").append(cell));
    return others;
}

}  // namespace aurasim::test
