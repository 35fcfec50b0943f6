#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

constexpr int passive_alliance = 0;

Value player_in_slot(const Call& c) {
    const auto slot = static_cast<std::size_t>(c.integer(0));
    return handle_of(slot < c.stage.players.size() ? c.stage.players[slot] : nullptr);
}

Value local_player(const Call& c) {
    const auto user = std::ranges::find(c.stage.players, Player::user, &Player::controller);
    return (user == c.stage.players.end() ? c.stage.players.front() : *user)->handle;
}

Value race_of(const Call& c) {
    Player& player = c.player();
    // Each race's number, after the bit by which it is preferred.
    for (const auto& [bit, race] : {std::pair(1, 1), {2, 2}, {4, 4}, {8, 3}}) {
        if (player.race == 0 && (player.race_preference & bit) != 0) player.race = race;
    }
    if (player.race == 0 && player.is_playing) player.race = c.stage.random_integer(1, 4);
    return Value::constant(player.race);
}

void set_alliance(const Call& c) {
    Player& player = c.player();
    const std::pair alliance(c.player(1).slot, std::clamp(c.integer(2), 0, 99));
    const bool has_changed =
        c.truth(3) ? player.alliances.insert(alliance).second : player.alliances.erase(alliance) != 0;
    if (has_changed && alliance.second == passive_alliance && alliance.first != player.slot)
        c.stage.apply(command::Ally{player.slot, alliance.first, c.truth(3)});
}

/// Of a player's living units.
template <class Test>
std::int32_t count_units(const Call& c, Test test) {
    const Player* owner = &c.player();
    c.stage.budget.spend(c.stage.units.size());
    return static_cast<std::int32_t>(std::ranges::count_if(c.stage.units, [&](const Unit* unit) {
        return unit->owner == owner && !unit->is_destroyed && test(*unit) && !c.stage.glance(*unit).dead;
    }));
}

std::int32_t count_of_type(const Call& c, Rawcode type) {
    return count_units(c, [&](const Unit& unit) { return unit.type == type; });
}

/// The level of an upgrade, or the number of units of a type.
std::int32_t tech_count(const Call& c) {
    return c.stage.rules.upgrade(c.id(1)) != nullptr ? c.player().research[c.id(1)]
                                                     : count_of_type(c, c.id(1));
}

void set_research(const Call& c, std::int64_t level) {
    const Upgrade* upgrade = c.stage.rules.upgrade(c.id(1));
    if (upgrade == nullptr) return;
    const auto held = static_cast<int>(std::clamp<std::int64_t>(level, 0, upgrade->max_level));
    if (std::exchange(c.player().research[upgrade->id], held) != held)
        c.stage.apply(command::Research{c.player().slot, upgrade->id, held});
}

void set_handicap(const Call& c) {
    if (c.real(1) != c.player().handicap &&
        c.stage.apply(command::Handicap{c.player().slot, Stage::amount_of(c.real(1))}))
        c.player().handicap = c.real(1);
}

Spot start_location(const Call& c) {
    const auto found = c.stage.start_locations.find(c.integer(0));
    return found == c.stage.start_locations.end() ? Spot() : found->second;
}

void define_start_location(const Call& c, Spot at) {
    if (c.integer(0) >= 0 && c.integer(0) < c.stage.rules.switches().slots())
        c.stage.start_locations[c.integer(0)] = at;
}

constexpr auto player_rows = std::to_array<Native>({
{"Player", player_in_slot},
{"GetPlayerId", [](const Call& c) { return c.player().slot; }},
{"GetLocalPlayer", local_player},
{"GetBJMaxPlayers", [](const Call& c) { return c.stage.rules.switches().players; }},
{"GetPlayerNeutralAggressive", [](const Call& c) { return c.stage.rules.switches().players; }},
{"GetBJPlayerNeutralVictim", [](const Call& c) { return c.stage.rules.switches().players + 1; }},
{"GetBJPlayerNeutralExtra", [](const Call& c) { return c.stage.rules.switches().players + 2; }},
{"GetPlayerNeutralPassive", [](const Call& c) { return c.stage.rules.switches().players + 3; }},
{"GetBJMaxPlayerSlots", [](const Call& c) { return c.stage.rules.switches().slots(); }},
// What `config` sets up
{"SetPlayers", [](const Call& c) { c.stage.keep(*c.stage.players.front(), Property::player_count, 0, c[0]); }},
{"GetPlayers", [](const Call& c) { return c.stage.recall(*c.stage.players.front(), Property::player_count, 0, Value::of(0)); }},
{"SetPlayerController", [](const Call& c) { c.player().controller = c.integer(1); c.player().is_playing = c.player().is_playing || c.stage.is_in_config; }},
{"GetPlayerController", [](const Call& c) { return Value::constant(c.player().controller); }},
{"GetPlayerSlotState", [](const Call& c) { return Value::constant(c.player().is_playing ? 1 : 0); }},
{"SetPlayerRacePreference", [](const Call& c) { c.player().race_preference = c.integer(1); }},
{"IsPlayerRacePrefSet", [](const Call& c) { return (c.player().race_preference & c.integer(1)) != 0; }},
{"GetPlayerRace", race_of},
{"SetPlayerTeam", keeps<Property::team>},
{"GetPlayerTeam", recalls<Property::team>},
{"SetPlayerName", keeps<Property::name>},
{"GetPlayerName", [](const Call& c) { return c.stage.recall(c.player(), Property::name, 0, c.string("Player " + std::to_string(c.player().slot + 1))); }},
{"DefineStartLocation", [](const Call& c) { define_start_location(c, c.spot(1)); }},
{"DefineStartLocationLoc", [](const Call& c) { define_start_location(c, c.location(1)); }},
{"SetPlayerStartLocation", keeps<Property::start_location>},
{"ForcePlayerStartLocation", keeps<Property::start_location>},
{"GetPlayerStartLocation", [](const Call& c) { return c.stage.recall(c.player(), Property::start_location, 0, Value::of(-1)); }},
{"GetStartLocationX", [](const Call& c) { return start_location(c).x; }},
{"GetStartLocationY", [](const Call& c) { return start_location(c).y; }},
{"GetStartLocationLoc", [](const Call& c) { return c.new_location(start_location(c)); }},
// Alliances, research and states
{"SetPlayerAlliance", set_alliance},
{"GetPlayerAlliance", [](const Call& c) { return c.player().alliances.contains({c.player(1).slot, c.integer(2)}); }},
{"IsPlayerAlly", [](const Call& c) { return is_allied(c.player(), c.player(1)); }},
{"IsPlayerEnemy", [](const Call& c) { return is_enemy(c.stage, c.player(), c.player(1)); }},
{"SetPlayerTechResearched", [](const Call& c) { set_research(c, c.integer(2)); }},
{"AddPlayerTechResearched", [](const Call& c) { set_research(c, std::int64_t{tech_count(c)} + c.integer(2)); }},
{"BlzDecPlayerTechResearched", [](const Call& c) { set_research(c, std::int64_t{tech_count(c)} - c.integer(2)); }},
{"GetPlayerTechResearched", [](const Call& c) { return tech_count(c) > 0; }},
{"GetPlayerTechCount", tech_count},
{"SetPlayerTechMaxAllowed", [](const Call& c) { c.stage.keep(c.player(), Property::tech_limit, c.integer(1), c[2]); }},
{"GetPlayerTechMaxAllowed", [](const Call& c) { return c.stage.recall(c.player(), Property::tech_limit, c.integer(1), Value::of(-1)); }},
{"SetPlayerState", [](const Call& c) { c.stage.keep(c.player(), Property::state, c.integer(1), c[2]); }},
{"GetPlayerState", [](const Call& c) { return c.stage.recall(c.player(), Property::state, c.integer(1), Value::of(0)); }},
{"SetPlayerHandicap", set_handicap},
{"GetPlayerHandicap", [](const Call& c) { return c.player().handicap; }},
{"GetPlayerUnitCount", [](const Call& c) { return count_units(c, [](const Unit& unit) { return (unit.row->traits & trait::structure) == 0; }); }},
{"GetPlayerStructureCount", [](const Call& c) { return count_units(c, [](const Unit& unit) { return (unit.row->traits & trait::structure) != 0; }); }},
{"GetPlayerTypedUnitCount", [](const Call& c) { return count_of_type(c, unit_type_named(c.stage, c.text(1))); }},
});

}  // namespace

std::span<const Native> player_natives() {
    return player_rows;
}

bool is_allied(const Player& player, const Player& other) {
    return &player == &other || player.alliances.contains({other.slot, passive_alliance});
}

bool is_enemy(const Stage& stage, const Player& player, const Player& other) {
    return other.slot <= stage.rules.switches().players && !is_allied(player, other);
}

}  // namespace aurasim::script
