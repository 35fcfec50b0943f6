// The typed calls of a host's hot path. They go to the match directly, with no request between.
#include <fmt/format.h>

#include <unordered_set>

#include "clients/c/client.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/observation.hpp"
#include "sim/base/overloaded.hpp"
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
        if (unit->at == at) continue;
        if (unit->dead || unit->scenery)
            refuse(fmt::format("unit {} is {}, and cannot be moved", given.unit,
                               unit->dead ? "dead" : "scenery"));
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

aurasim_event blank_event(aurasim_event_kind kind, Tick tick, UnitId unit) {
    return {kind, tick, unit, 0, 0, 0, 0, 0, 0, 0, 0, "", "", "", ""};
}

aurasim_event to_c(const Ruleset& rules, Tick tick, const Event& happened) {
    aurasim_event out = blank_event(AURASIM_RESET, tick, unit_of(happened));
    const auto set_buff = [&](aurasim_event_kind kind, const UnitBuff& buff) {
        out.kind = kind;
        out.id = buff.buff.value();
        out.family = buff.family.value();
        if (const Buff* row = rules.buff(buff.buff)) out.icon = row->icon.c_str();
    };
    const auto set_effect = [&](aurasim_event_kind kind, const UnitEffect& effect) {
        const Art& art = rules.art(effect.art);
        out.kind = kind;
        out.effect = effect.effect;
        out.family = effect.family.value();
        out.is_source = effect.role == Role::source ? 1 : 0;
        out.model = art.model.c_str();
        out.attach = art.attach.c_str();
        out.sound = art.sound.c_str();
    };
    std::visit(Overloaded{
                   [&](const event::UnitSpawn& unit) {
                       out.kind = AURASIM_UNIT_SPAWN;
                       out.owner = unit.owner;
                       out.id = unit.type.value();
                       out.is_scenery = unit.scenery ? 1 : 0;
                       out.x = in_game_units(unit.at.x);
                       out.y = in_game_units(unit.at.y);
                   },
                   [&](const event::UnitRemove& /*unit*/) { out.kind = AURASIM_UNIT_REMOVE; },
                   [&](const event::UnitDeath& /*unit*/) { out.kind = AURASIM_UNIT_DEATH; },
                   [&](const event::UnitRevive& /*unit*/) { out.kind = AURASIM_UNIT_REVIVE; },
                   [&](const event::OwnerChange& change) {
                       out.kind = AURASIM_UNIT_CHANGE;
                       out.owner = change.owner;
                       out.id = change.type.value();
                   },
                   [](const event::Combat& /*combat*/) {},
                   [&](const event::BuffAdd& buff) { set_buff(AURASIM_BUFF_ADD, buff); },
                   [&](const event::BuffRemove& buff) { set_buff(AURASIM_BUFF_REMOVE, buff); },
                   [&](const event::EffectSpawn& effect) { set_effect(AURASIM_EFFECT_SPAWN, effect); },
                   [&](const event::EffectDestroy& effect) { set_effect(AURASIM_EFFECT_DESTROY, effect); },
               },
               happened);
    return out;
}

/// The events that would make the world, as it was at the start of the coming tick, from nothing.
std::shared_ptr<const FrameContent> events_from_nothing(const World& world) {
    Picture picture = world.picture();
    picture.undo(world.events());
    std::vector<Event> events;
    for (const UnitSummary& unit : picture.units) {
        events.emplace_back(event::UnitSpawn{unit});
        if (unit.dead) events.emplace_back(event::UnitDeath{unit.unit});
    }
    for (const UnitBuff& buff : picture.buffs) events.emplace_back(event::BuffAdd{buff});
    for (const UnitEffect& effect : picture.effects) events.emplace_back(event::EffectSpawn{effect});
    return std::make_shared<const FrameContent>(FrameContent{world.tick(), std::move(events)});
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
    return with_client(client, "aurasim_observe", [&] {
        const World& world = client->connection.match().world();
        const std::vector<UnitId> ids = observed_units(world, {}, {});
        require_room(units, capacity, ids.size(), count);
        world.observe(ids, [&](const UnitObservation& unit) { *units++ = to_c(unit); });
    });
}

aurasim_status aurasim_events(aurasim_client* client, aurasim_event* events, size_t capacity, size_t* count) {
    return with_client(client, "aurasim_events", [&] {
        Match& match = client->connection.match();
        const Feed& feed = match.feed();
        const bool resets =
            client->cursor.epoch != feed.epoch() || !feed.reaches_back_to(client->cursor.next_tick);
        std::vector<std::shared_ptr<const FrameContent>> frames;
        if (resets) frames.push_back(events_from_nothing(match.world()));
        for (Tick tick = client->cursor.next_tick; !resets && tick < feed.next_tick(); ++tick)
            frames.push_back(feed.content(tick));

        std::size_t needed = resets ? 1 : 0;
        for (const auto& frame : frames) needed += frame->events.size();
        require_room(events, capacity, needed, count);
        client->cursor = {feed.epoch(), feed.next_tick(), match.world().rules()};
        if (resets) *events++ = blank_event(AURASIM_RESET, feed.next_tick(), 0);
        for (const auto& frame : frames) {
            for (const Event& happened : frame->events)
                *events++ = to_c(*client->cursor.rules, frame->tick, happened);
        }
    });
}
