#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/spells/targets.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The trigger Cast, for `cast`, `use_item` and autocast. The formulas are in sim/model/spells.hpp.

/// Why a spell cannot be cast. commands/spell_checks.cpp puts these into words.
enum class Obstacle : std::uint8_t {
    none,
    caster_hidden,
    caster_stunned,
    too_little_mana,
    cooling_down,
    item_cooling_down,
    caster_refused,
    not_in_need,
    unknown_target,
    target_not_present,
    target_is_the_caster,
    target_out_of_range,
    target_refused,
    target_on_wrong_side,
    target_immune,
    target_is_no_tree,
    no_corpse,
    no_such_form,
    form_is_timed,
    point_outside_the_world,
    point_out_of_range,
    nothing_to_summon,
    no_room_to_summon,
};

/// The first thing that stops the cast. The caster is alive. It changes only the world's caches.
Obstacle find_obstacle(WorldState& state, const Activation& cast);

/// Pays for a cast that has no obstacle, starts its cooldown and lets it act. Returns the unit that it
/// summoned, or 0.
UnitId cast_spell(WorldState& state, const Activation& cast);

/// Casts a spell that is switched on, if someone needs it and nothing stops it.
void autocast(WorldState& state, TargetFinder& finder, Slot caster, const AbilityCopy& ability);

/// Lets the spell of a rune or a tome act for the unit that picks it up. It costs nothing, and may do
/// nothing.
void pick_up(WorldState& state, Slot slot, const Item& powerup);

}  // namespace aurasim
