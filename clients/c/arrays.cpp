// The typed calls of a host's hot path. They go to the match directly, with no request between.
#include <fmt/format.h>

#include <unordered_set>

#include "clients/c/client.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/observation.hpp"
#include "sim/words/unknown_ids.hpp"

namespace aurasim::c {
namespace {

/// The commands for the positions that are new. Throws if one of those would be rejected.
CommandList changed_places(const World& world, std::span<const aurasim_position> positions) {
    const bool is_ascending = std::ranges::adjacent_find(positions, std::greater_equal{},
                                                         &aurasim_position::unit) == positions.end();
    std::unordered_set<UnitId> seen;
    CommandList list;
    list.commands.reserve(positions.size());
    for (const aurasim_position& given : positions) {
        const auto refuse = [&](const std::string& why) {
            throw InputError(fmt::format("position {}: {}", &given - positions.data(), why));
        };
        const std::optional<UnitGlance> unit = world.glance(given.unit);
        const std::optional<Point> at = to_point(given.x, given.y);
        if (!unit) refuse(unknown_unit(given.unit));
        if (!at) refuse(outside_the_world(given.x, given.y));
        if (!is_ascending && !seen.insert(given.unit).second)
            refuse(fmt::format("unit {} is given twice", given.unit));
        if (unit->at == at || unit->dead || unit->scenery) continue;
        list.add(command::Place{given.unit, *at});
    }
    return list;
}

aurasim_unit to_c(const UnitObservation& unit) {
    return {unit.unit,
            unit.type.value(),
            unit.owner,
            flags_of(unit),
            in_game_units(unit.at.x),
            in_game_units(unit.at.y),
            unit.life.to_double(),
            unit.max_life.to_double(),
            unit.mana.to_double(),
            unit.max_mana.to_double(),
            unit.armor.to_double(),
            unit.move_speed.to_double(),
            unit.attack_speed.to_double()};
}

aurasim_stats stats_of(const UnitObservation& unit) {
    static_assert(AURASIM_STUNNED == status::stunned && AURASIM_HELD == status::held &&
                  AURASIM_DISARMED == status::disarmed && AURASIM_MAGIC_IMMUNE == status::immune);
    aurasim_stats out{};
    out.unit = unit.unit;
    out.level = unit.level;
    if (unit.dead) return out;
    out.statuses = told_statuses(unit);
    out.life_regen = unit.life_regen.to_double();
    out.mana_regen = unit.mana_regen.to_double();
    out.damage_bonus = unit.bonuses[Stat::damage_bonus].to_double();
    out.damage_flat = unit.bonuses[Stat::damage_flat].to_double();
    out.lifesteal = unit.bonuses[Stat::lifesteal].to_double();
    out.thorns = unit.bonuses[Stat::thorns].to_double();
    out.thorns_flat = unit.bonuses[Stat::thorns_flat].to_double();
    out.miss_chance = unit.bonuses[Stat::miss_chance].to_double();
    if (unit.stats->weapons.empty()) return out;
    const ArmedWeapon& weapon = unit.stats->weapons.front();
    out.least_roll = weapon.least_roll().to_double();
    out.greatest_roll = weapon.greatest_roll().to_double();
    out.range = to_amount(weapon.range - unit.stats->collision).to_double();
    out.cooldown = weapon.cooldown.to_double();
    return out;
}

template <class Row>
void observe_into(aurasim_client& client, Row* rows, std::size_t capacity, std::size_t* count,
                  Row (*row_of)(const UnitObservation&)) {
    const World& world = client.connection.match().world();
    const std::vector<UnitId> ids = observed_units(world, {}, {});
    require_room(rows, capacity, ids.size(), count);
    world.observe(ids, [&](const UnitObservation& unit) { *rows++ = row_of(unit); });
}

}  // namespace
}  // namespace aurasim::c

using namespace aurasim;     // NOLINT(google-build-using-namespace)
using namespace aurasim::c;  // NOLINT(google-build-using-namespace)

aurasim_status aurasim_place(aurasim_client* client, const aurasim_position* positions, size_t count) {
    return with_client(client, "aurasim_place", [&] {
        if (count != 0) require(positions, "positions");
        Match& match = client->connection.match();
        // A host has no journal, so the answer comes at once.
        pb::Response answer;
        match.commands().submit(changed_places(match.world(), {positions, count}), {},
                                [&](CommandList done) { answer = command_response(std::move(done)); });
        if (answer.has_error()) throw InputError(answer.error().message());
    });
}

aurasim_status aurasim_observe(aurasim_client* client, aurasim_unit* units, size_t capacity, size_t* count) {
    return with_client(client, "aurasim_observe",
                       [&] { observe_into(*client, units, capacity, count, to_c); });
}

aurasim_status aurasim_observe_stats(aurasim_client* client, aurasim_stats* stats, size_t capacity,
                                     size_t* count) {
    return with_client(client, "aurasim_observe_stats",
                       [&] { observe_into(*client, stats, capacity, count, stats_of); });
}

aurasim_status aurasim_events(aurasim_client* client, aurasim_event* events, size_t capacity, size_t* count) {
    return with_client(client, "aurasim_events", [&] {
        Match& match = client->connection.match();
        std::vector<aurasim_event>& untold = client->scene.catch_up(match.world(), match.feed());
        require_room(events, capacity, untold.size(), count);
        std::ranges::copy(untold, events);
        untold.clear();
    });
}
