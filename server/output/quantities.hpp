#pragma once

#include "sim/world/answers.hpp"

namespace aurasim {

/// A number of a unit that tables and plots show. Its name is that of `unit_state`'s field.
struct Quantity {
    std::string_view name;
    std::string_view label;
    Amount (*of)(const UnitState&);
};

template <Stat stat>
Amount bonus_of(const UnitState& unit) {
    return unit.bonuses[stat];
}

/// In the order of the columns. Users' scripts count on it, so a new one goes at the end.
inline constexpr auto quantities = std::to_array<Quantity>({
    {"life", "Life", [](const UnitState& unit) { return unit.life; }},
    {"max_life", "Max life", [](const UnitState& unit) { return unit.max_life; }},
    {"mana", "Mana", [](const UnitState& unit) { return unit.mana; }},
    {"max_mana", "Max mana", [](const UnitState& unit) { return unit.max_mana; }},
    {"armor", "Armor", [](const UnitState& unit) { return unit.armor; }},
    {"move_speed", "Move speed", [](const UnitState& unit) { return unit.move_speed; }},
    {"attack_speed", "Attack speed (factor)", [](const UnitState& unit) { return unit.attack_speed; }},
    {"damage_bonus", "Damage bonus (fraction)", bonus_of<Stat::damage_bonus>},
    {"damage_flat", "Flat damage bonus", bonus_of<Stat::damage_flat>},
    {"life_regen", "Life per second", [](const UnitState& unit) { return unit.life_regen; }},
    {"mana_regen", "Mana per second", [](const UnitState& unit) { return unit.mana_regen; }},
    {"lifesteal", "Lifesteal (fraction)", bonus_of<Stat::lifesteal>},
    {"thorns", "Thorns (fraction)", bonus_of<Stat::thorns>},
    {"thorns_flat", "Flat thorns", bonus_of<Stat::thorns_flat>},
});

/// Life and mana with their maxima come first; the rest are stats.
inline constexpr std::size_t pool_quantities = 4;

using Readings = std::array<Amount, quantities.size()>;

inline Readings read_quantities(const UnitState& unit) {
    Readings readings;
    std::ranges::transform(quantities, readings.begin(), [&](const Quantity& each) { return each.of(unit); });
    return readings;
}

}  // namespace aurasim
