#pragma once

#include "sim/world/auras/aura_query.hpp"
#include "sim/world/fights/blows.hpp"
#include "sim/world/fights/foe_finder.hpp"

namespace aurasim {

/// The attack step: each unit with an `attack` order picks its target, walks or swings, and the blows land.
///
/// First every attacker decides, and writes only its own entry. So all of them see the same world, and their
/// order does not matter. Then the walks change, and the blows are released by ascending id.
class AttackStep {
public:
    void run(WorldState& state);

private:
    /// A walk that is to start, or with no goal to stop.
    struct Steering {
        Slot slot;
        std::optional<Point> goal;
    };

    struct Release {
        UnitRef attacker;
        Slot target;
        ArmedWeapon weapon;
        std::uint32_t count = 0;
    };

    void decide_block(WorldState& state, std::span<Attacker> block, FoeFinder& finder);
    void decide(WorldState& state, Attacker& attacker, Point at, Amount weapon_time, FoeFinder& finder);
    void carry_out(WorldState& state);

    AuraQuery query_;
    std::vector<Steering> steerings_;
    std::vector<Slot> without_order_;
    std::vector<Release> releases_, sort_buffer_;
    BlowLander lander_;
};

/// The weapon with which a unit can strike another now, wherever they stand. Null if it has none.
inline const ArmedWeapon* weapon_against(const WorldState& state, const Body& attacker, const Body& target) {
    return is_active(state.activity(target))
               ? state.stats(attacker).weapon_against(state.nature(target), state.stats(target).statuses)
               : nullptr;
}

/// The `attack` command, which has passed its checks.
void order_attack(WorldState& state, Slot slot, const command::Attack& order);

}  // namespace aurasim
