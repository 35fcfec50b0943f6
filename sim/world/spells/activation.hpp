#pragma once

#include "sim/model/combat.hpp"
#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// A unit is about to use an ability of the table, whatever its trigger.
struct Activation {
    Slot caster;
    AbilityCopy
        ability;        ///< It works, and has a row. It is held by value, since summoning can move the stats.
    UnitId target = 0;  ///< 0 for the caster itself.
    Point at{};
    const Item* item = nullptr;  ///< The item that is used, if any.

    [[nodiscard]] const AbilityRow& row() const { return *ability.row; }
    [[nodiscard]] const Rank& rank() const { return ability.numbers(); }
};

/// Empty if the target is unknown.
inline std::optional<Slot> target_of(const WorldState& state, const Activation& use) {
    return use.target == 0 ? use.caster : state.units.find(use.target);
}

/// Where the ability reaches and whom its mask admits.
inline SpellArea area_of(const WorldState& state, const Activation& use) {
    const auto* target = use.row().find<part::Target>();
    return {state.facts(state.units.body(use.caster)), reach_of(use.row(), use.rank()), use.rank().mask,
            target != nullptr ? target->side : part::Side::by_mask};
}

/// What the riders of a blow have made of it so far.
struct BlowChanges {
    Amount raw;
    Amount factor{};  ///< 0 while none has multiplied it.
    Amount added{};
    bool has_landed = false;  ///< It is too late to change the blow.

    [[nodiscard]] Amount multiplied() const { return factor ? raw * factor : raw; }
    [[nodiscard]] Amount total() const { return std::max(multiplied() + added, zero); }
};

/// An ability acts, at its cast or later. By then its caster may be dead or gone.
struct Action {
    AbilityCopy ability;
    UnitId caster = 0;
    int owner = 0;
    Point from{};       ///< Where the caster is, or last was.
    UnitId target = 0;  ///< The unit that it is aimed at, or the caster if it needs no aim. 0 for a point.
    Point at{};         ///< That unit's place, or the point.
    CastId cast = 0;
    Amount share = one;            ///< Of its damage and healing, along a chain.
    Amount most = zero;            ///< If above 0, no unit takes more damage.
    BlowChanges* blow = nullptr;   ///< The blow that it rides on.
    bool lasts_by_target = false;  ///< Its buffs last as they would on `target`, whoever gets them.

    [[nodiscard]] const AbilityRow& row() const { return *ability.row; }
    [[nodiscard]] const Rank& rank() const { return ability.numbers(); }
    [[nodiscard]] DamageKind kind() const { return kind_of(row().kind, *ability.ability); }
    [[nodiscard]] LifeSource source() const { return {caster, ability.id()}; }

    /// Whether its magic passes over this unit.
    [[nodiscard]] bool is_stopped_by(const WorldState& state, Slot slot) const {
        return state.stats(slot).is(status::immune) && kind() == DamageKind::magic &&
               state.units.body(slot).id != caster;
    }

    [[nodiscard]] SpellArea circle(Point centre, Amount radius, part::Side side) const {
        return {{caster, owner, centre, 0, {}}, radius, rank().mask, side};
    }
};

/// The middle of the area in which a selector looks for units.
inline Point centre_of(const Action& action, const part::Selector& selector) {
    return part::aim_of(selector) == Aim::nothing ? action.from : action.at;
}

/// The action of a unit that is there. A target that the ability needs must exist.
inline Action action_of(const WorldState& state, const Activation& use) {
    const Body& body = state.units.body(use.caster);
    Action action{use.ability, body.id, body.owner, state.position(body), body.id, state.position(body)};
    const Aim aim = aim_of(use.row(), use.rank());
    if (aim == Aim::point) {
        action.target = 0;
        action.at = use.at;
    } else if (aim == Aim::unit) {
        const NearbyUnit target = state.locate(target_of(state, use).value());
        action.target = target.id;
        action.at = target.at;
    }
    return action;
}

}  // namespace aurasim
