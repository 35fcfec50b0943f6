#include "server/cli/inputs.hpp"
#include "server/cli/subcommands.hpp"
#include "server/output/narrator.hpp"
#include "server/output/output.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/catalog.hpp"
#include "server/wire/events.hpp"
#include "server/wire/json/json_printer.hpp"
#include "sim/base/text.hpp"

#include <aurasim/v1/report.pb.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aurasim {
namespace {

void add_unit(const Ruleset& rules, const UnitState& state, pb::MapReport::Unit& unit) {
    unit.set_unit(state.unit);
    unit.set_type(state.type.text());
    unit.set_name(rules.unit(state.type)->name);
    unit.set_owner(state.owner);
    unit.set_x(in_game_units(state.at.x));
    unit.set_y(in_game_units(state.at.y));
    unit.set_level(state.loadout.level);
    unit.set_alive(!state.dead);
    unit.set_hidden(state.hidden);
    unit.set_invulnerable(state.invulnerable);
    unit.set_life(state.life.to_double());
    unit.set_max_life(state.max_life.to_double());
    unit.set_mana(state.mana.to_double());
    unit.set_max_mana(state.max_mana.to_double());
    for (const OwnedAbility& owned : state.loadout.abilities) {
        pb::AbilityRank& entry = *unit.add_abilities();
        entry.set_ability(owned.ability.text());
        entry.set_rank(owned.rank);
    }
    for (const Rawcode item : state.loadout.items) unit.add_items(item.text());
}

pb::MapReport report_of(const MapWorld& map, const World& world) {
    pb::MapReport report;
    report.set_name(map.name);
    report.set_hour(world.time_of_day().hour.to_double());
    report.set_frozen(world.time_of_day().frozen);
    *report.mutable_players() = list_players(world).players();
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::ranges::sort(units, {}, &UnitSummary::unit);
    for (const UnitSummary& unit : units) {
        if (!unit.scenery) add_unit(*world.rules(), world.inspect(unit.unit).value(), *report.add_units());
    }
    for (const std::string& phrase : map.left_out) report.add_left_out(phrase);
    pb::MapReport::Script& script = *report.mutable_script();
    script.set_ran(map.script.ran);
    if (!map.script.ran)
        script.set_why_not(map.script.why_not.empty() ? "--no-script was given" : map.script.why_not);
    for (const std::string& error : map.script.errors) script.add_errors(error);
    for (const auto& [native, calls] : map.script.skipped) {
        pb::MapReport::Skipped& entry = *script.add_skipped();
        entry.set_native(native);
        entry.set_calls(static_cast<std::uint32_t>(calls));
    }
    return report;
}

/// "4 Footman, 1 Priest", the most common first.
template <class Test>
std::string count_by_name(const pb::MapReport& report, Test test) {
    std::map<std::string, int> counts;
    for (const pb::MapReport::Unit& unit : report.units()) {
        if (test(unit)) ++counts[unit.name().empty() ? unit.type() : unit.name()];
    }
    std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, int>::second);
    std::vector<std::string> parts;
    parts.reserve(sorted.size());
    for (const auto& [name, count] : sorted) parts.push_back(fmt::format("{} {}", count, name));
    return first_of(parts, 8);
}

void print_units(const pb::MapReport& report, const Narrator& narrator) {
    print_line("Units");
    for (const pb::PlayerState& player : report.players()) {
        const auto those = [&](bool alive, bool hidden) {
            return count_by_name(report, [&](const pb::MapReport::Unit& unit) {
                return unit.owner() == player.player() && unit.alive() == alive &&
                       (!alive || unit.hidden() == hidden);
            });
        };
        for (const auto& [label, list] : {std::pair("", those(true, false)),
                                          {", hidden by the script", those(true, true)},
                                          {", dead", those(false, false)}}) {
            if (!list.empty())
                print_line(fmt::format("  {}{}: {}", narrator.player(player.player()), label, list));
        }
    }
}

void print_heroes(const World& world, const pb::MapReport& report, const Narrator& narrator) {
    const Ruleset& rules = *world.rules();
    bool is_first = true;
    for (const pb::MapReport::Unit& unit : report.units()) {
        const Loadout hero = world.inspect(unit.unit()).value().loadout;
        const UnitType& type = *rules.unit(hero.type);
        if (!type.is_hero()) continue;
        if (std::exchange(is_first, false)) print_line("Heroes");
        print_line(fmt::format("  {} #{} of {}, level {}{}{}", name_of(type), unit.unit(),
                               narrator.player(unit.owner()), unit.level(), unit.alive() ? "" : ", dead",
                               unit.hidden() ? ", hidden by the script" : ""));
        std::vector<std::string> skills;
        std::vector<std::string> items;
        for (const auto& [id, rank] : hero.abilities) {
            if (std::ranges::count(type.abilities, id) == 0)
                skills.push_back(fmt::format("{} {}", name_of(*rules.ability(id)), rank));
        }
        items.reserve(hero.items.size());
        for (const Rawcode id : hero.items) items.push_back(name_of(*rules.item(id)));
        if (!skills.empty()) print_line(fmt::format("    knows {}", fmt::join(skills, ", ")));
        if (!items.empty()) print_line(fmt::format("    carries {}", fmt::join(items, ", ")));
    }
}

/// Whether the game would let it move, hurt or change a unit.
bool would_act_on_units(std::string_view native) {
    constexpr auto starts = std::to_array<std::string_view>({"Issue",
                                                             "SetItemCharges",
                                                             "UnitAddType",
                                                             "UnitRemoveType",
                                                             "GroupPoint",
                                                             "GroupTarget",
                                                             "GroupImmediate",
                                                             "PauseUnit",
                                                             "BlzPauseUnit",
                                                             "SetUnitMoveSpeed",
                                                             "SetUnitAcquireRange",
                                                             "UnitDamage",
                                                             "UnitUseItem",
                                                             "UnitAddSleep",
                                                             "UnitRemoveBuffs",
                                                             "SetPlayerAbilityAvailable",
                                                             "SetPlayerHandicapDamage",
                                                             "SetTimeOfDayScale",
                                                             "BlzSetUnitArmor",
                                                             "BlzSetUnitBaseDamage",
                                                             "BlzSetUnitDice",
                                                             "BlzSetUnitAttack",
                                                             "BlzSetUnitWeapon",
                                                             "BlzSetUnitRealField",
                                                             "BlzSetUnitIntegerField",
                                                             "BlzSetUnitAbility",
                                                             "BlzSetAbilityReal",
                                                             "BlzSetAbilityInteger",
                                                             "BlzUnitDisableAbility",
                                                             "BlzItemAddAbility",
                                                             "StartMeleeAI",
                                                             "StartCampaignAI"});
    return std::ranges::any_of(starts, [&](std::string_view start) { return native.starts_with(start); });
}

void print_script(const pb::MapReport::Script& script) {
    if (!script.ran()) return;
    std::vector<pb::MapReport::Skipped> skipped(script.skipped().begin(), script.skipped().end());
    std::ranges::stable_sort(skipped, std::greater(), &pb::MapReport::Skipped::calls);
    std::vector<std::string> acting;
    std::vector<std::string> others;
    for (const auto& each : skipped)
        (would_act_on_units(each.native()) ? acting : others)
            .push_back(fmt::format("{} ({})", each.native(), each.calls()));
    if (!skipped.empty()) print_line("What the script did that has no effect here, with the number of calls");
    if (!acting.empty())
        print_line(fmt::format("  on units, which may differ in the game: {}", fmt::join(acting, ", ")));
    if (!others.empty())
        print_line("  sound, camera, interface and the like: " + first_of(others, 6) + "; --json has all");
    if (!script.errors().empty()) print_line("Errors, each of which ended one thread of the script");
    for (const std::string& error : script.errors()) print_line("  " + error);
}

}  // namespace

Exit describe_map(const CommonOptions& common) {
    if (common.map.empty()) throw InputError("name the map with --map, and the game's folder with --data");
    const Game game = open_game(common);
    World world(game.rules);
    world.apply(game.opening_commands(), {});
    const pb::MapReport report = report_of(game.map.value(), world);
    if (common.json) {
        write_output(to_json(report) + '\n');
        return Exit::done;
    }

    if (!report.script().ran())
        print_line("The script is not run, so this is the editor's view: " + report.script().why_not());
    print_line(summarise_map(game.map.value()));
    const auto minutes = static_cast<int>(report.hour() * 60);
    print_line(fmt::format("It is {}:{:02}, {}{}", minutes / 60, minutes % 60,
                           world.time_of_day().day ? "day" : "night",
                           report.frozen() ? ", and the script froze the clock" : ""));
    const Narrator narrator(catalog_of(*game.rules));
    print_line("Players");
    for (const std::string& line : narrator.describe(list_players(world))) print_line("  " + line);
    print_units(report, narrator);
    print_heroes(world, report, narrator);
    print_script(report.script());
    return Exit::done;
}

}  // namespace aurasim
