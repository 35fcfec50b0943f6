#include "server/wire/observation.hpp"

namespace aurasim {

std::uint32_t flags_of(const UnitObservation& unit) {
    return stealth_flags(unit) | (unit.dead ? unit_flag::dead : 0) |
           (unit.invulnerable ? unit_flag::invulnerable : 0) | (unit.goal ? unit_flag::has_order : 0);
}

std::vector<UnitId> observed_units(const World& world, const UnitFilter& filter, Viewer viewer) {
    std::vector<UnitSummary> candidates;
    candidates.reserve(filter.units.empty() ? world.unit_count() : filter.units.size());
    if (filter.units.empty()) world.list_units(candidates);
    for (const UnitId id : filter.units) {
        if (const std::optional<UnitGlance> unit = world.glance(id)) candidates.push_back(*unit);
    }
    std::vector<UnitId> ids;
    ids.reserve(candidates.size());
    for (const UnitSummary& unit : candidates) {
        if (!unit.scenery && filter.admits(unit) && (!viewer || world.is_seen_by(unit.unit, viewer)))
            ids.push_back(unit.unit);
    }
    std::ranges::sort(ids);
    return ids;
}

void write_observation(const World& world, const UnitFilter& filter, Viewer viewer,
                       pb::Observation& columns) {
    const std::vector<UnitId> ids = observed_units(world, filter, viewer);
    const auto reserve = [size = static_cast<int>(ids.size())](auto*... column) {
        (column->Reserve(size), ...);
    };
    reserve(columns.mutable_unit(), columns.mutable_owner(), columns.mutable_x(), columns.mutable_y(),
            columns.mutable_life(), columns.mutable_max_life(), columns.mutable_mana(),
            columns.mutable_max_mana(), columns.mutable_armor(), columns.mutable_move_speed(),
            columns.mutable_attack_speed(), columns.mutable_flags(), columns.mutable_type(),
            columns.mutable_level(), columns.mutable_life_regen(), columns.mutable_mana_regen());
    world.observe(ids, [&](const UnitObservation& unit) {
        columns.add_unit(unit.unit);
        columns.add_owner(unit.owner);
        columns.add_x(in_game_units(unit.at.x));
        columns.add_y(in_game_units(unit.at.y));
        columns.add_life(unit.life.to_double());
        columns.add_max_life(unit.max_life.to_double());
        columns.add_mana(unit.mana.to_double());
        columns.add_max_mana(unit.max_mana.to_double());
        columns.add_armor(unit.armor.to_double());
        columns.add_move_speed(unit.move_speed.to_double());
        columns.add_attack_speed(unit.attack_speed.to_double());
        columns.add_type(unit.type.value());
        columns.add_level(unit.level);
        columns.add_life_regen(unit.life_regen.to_double());
        columns.add_mana_regen(unit.mana_regen.to_double());
        const bool tells_orders = !viewer || world.is_allied_to(unit.unit, viewer);
        columns.add_flags(flags_of(unit) & ~(tells_orders ? 0 : unit_flag::has_order));
    });
}

}  // namespace aurasim
