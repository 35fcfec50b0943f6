#pragma once

#include <memory>
#include <vector>

#include "sim/rules/ruleset.hpp"
#include "sim/world/commands.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {

/// The families that the pinned worlds and the benchmarks use. The list never changes, so that a new family
/// changes no pinned hash.
inline constexpr std::array pinned_families{"Aoar"_id, "Aabr"_id, "Aarm"_id, "AHad"_id, "AUau"_id,
                                            "AOae"_id, "AHab"_id, "Aasl"_id, "AUav"_id, "AEah"_id,
                                            "AEar"_id, "AOac"_id, "Aakb"_id};

/// What a random world draws from: the fixed lists of the pinned worlds, or all that the product has today.
enum class Repertoire : std::uint8_t { pinned, everything };

/// An id such as `A00b`.
Rawcode numbered_id(char first, int number);

/// Each bit of `choice` picks one: the players, the stacking, and then each of switch_rows.
Switches switches_for(std::uint64_t choice);

/// Every family, passive, spell, pulse, upgrade effect and mask word, with ties, negative values and Areas at
/// every scale.
std::shared_ptr<const Ruleset> random_rules(std::uint64_t seed,
                                            Repertoire repertoire = Repertoire::everything);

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
