#pragma once

#include <vector>

#include "sim/world/commands.hpp"
#include "tests/support/world/random.hpp"
#include "tests/support/world/random_rules.hpp"

namespace aurasim::test {

/// Every command, on any rules, many of them ones that are rejected. It never looks at a world, so the same
/// seed drives any implementation.
class RandomCommands {
public:
    /// Places lie within `stretch` times a few Areas.
    RandomCommands(const Ruleset& rules, std::uint64_t seed, UnitId unit_count = 60, int stretch = 1,
                   Repertoire repertoire = Repertoire::everything);

    std::vector<Command> next_tick();
    Command next();
    [[nodiscard]] UnitId unit_count() const { return unit_count_; }

private:
    UnitId unit() { return 1 + random_.below(unit_count_); }
    int player();
    Point point();
    Rawcode ability();
    Rawcode item();
    command::Spawn spawn(UnitId id);
    command::Set set();
    command::Learn learn();
    command::Research research();
    Command as_scripts_give();
    Command about_auras();
    Command about_spells();
    UnitId target() { return random_.one_in(3) ? 0 : unit(); }

    const Ruleset& rules_;
    Random random_;
    UnitId unit_count_;
    int spread_;
    int busyness_;
    Point centre_;
    bool uses_spells_;
    bool started_ = false;
    std::vector<Rawcode> types_;
    std::vector<Rawcode> abilities_;
    std::vector<Rawcode> items_;
    std::vector<Rawcode> spells_;

    // So that these commands are often ones that can be carried out.
    command::AddAbility last_ability_{0, "Azzz"_id};
    command::AddItem last_item_{0, "izzz"_id};
    std::vector<command::Spawn> heroes_;
    std::vector<command::AddAbility> casters_;
    std::vector<command::AddItem> carriers_;
};

}  // namespace aurasim::test
