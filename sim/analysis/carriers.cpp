#include "sim/analysis/carriers.hpp"

#include <fmt/format.h>

#include <set>

#include "sim/base/text.hpp"
#include "sim/formats/map/script.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

std::map<Rawcode, std::size_t> count_placed(const MapWorld& map) {
    std::map<Rawcode, std::size_t> placed;
    for (const Rawcode item : map.ground_items) ++placed[item];
    std::map<UnitId, Rawcode> types;
    for (const Command& command : map.commands) {
        const auto* spawn = std::get_if<command::Spawn>(&command);
        if (spawn != nullptr && !spawn->scenery) ++placed[types[spawn->unit] = spawn->type];
        if (const auto* removed = std::get_if<command::Remove>(&command)) --placed[types[removed->unit]];
        if (const auto* given = std::get_if<command::AddItem>(&command)) ++placed[given->item];
        if (const auto* taken = std::get_if<command::RemoveItem>(&command)) --placed[taken->item];
    }
    return placed;
}

/// For each ability that the map gives to single units, how many units of each type have it.
std::map<std::pair<Rawcode, Rawcode>, std::size_t> count_given(const Game& game) {
    std::map<UnitId, std::pair<Rawcode, std::set<Rawcode>>> units;
    for (const Command& command : game.map.value().commands) {
        if (const auto* spawn = std::get_if<command::Spawn>(&command); spawn != nullptr && !spawn->scenery)
            units[spawn->unit].first = spawn->type;
        if (const auto* given = std::get_if<command::AddAbility>(&command))
            units[given->unit].second.insert(given->ability);
        if (const auto* taken = std::get_if<command::RemoveAbility>(&command))
            units[taken->unit].second.erase(taken->ability);
        if (const auto* removed = std::get_if<command::Remove>(&command)) units.erase(removed->unit);
    }
    std::map<std::pair<Rawcode, Rawcode>, std::size_t> counts;
    for (const auto& [id, unit] : units) {
        for (const Rawcode ability : unit.second) ++counts[{ability, unit.first}];
    }
    return counts;
}

std::string describe_carrier(const Ruleset& rules, const Carrier& carrier) {
    std::string text = (carrier.is_item ? "the item " : "") + name_and_id(carrier.name, carrier.type);
    if (carrier.via == Carrier::Via::skill) text += " as a skill";
    if (carrier.via == Carrier::Via::script) text += " from the script";
    if (carrier.via == Carrier::Via::book) text += " in " + name_of(*rules.ability(carrier.book));
    return carrier.placed == 0 ? text : fmt::format("{} [{} placed]", text, carrier.placed);
}

}  // namespace

Carriers::Carriers(const Game& game) {
    std::map<Rawcode, std::size_t> placed;
    if (game.map) {
        placed = count_placed(*game.map);
        try {
            if (game.map->files) script_ids_ = read_script_ids(*game.map->files);
            if (!script_ids_) script_fault_ = "the map has no war3map.j or war3map.lua";
        } catch (const InputError& error) {
            script_fault_ = error.what();
            script_is_unreadable_ = true;
        }
    }
    const auto add = [&](const std::vector<Rawcode>& list, Carrier carrier) {
        carrier.placed = placed[carrier.type];
        for (const Rawcode ability : std::set(list.begin(), list.end()))
            listed_by_[ability].push_back(carrier);
    };
    const Definitions& all = game.rules->definitions();
    for (const UnitType& type : all.units) {
        add(type.abilities, {type.id, type.name});
        if (type.is_hero())
            add(type.hero_abilities, {.type = type.id, .name = type.name, .via = Carrier::Via::skill});
    }
    for (const Item& item : all.items)
        add(item.abilities, {.type = item.id, .name = item.name, .is_item = true});
    for (const auto& [pair, count] : game.map ? count_given(game) : decltype(count_given(game))()) {
        const auto [ability, type] = pair;
        std::vector<Carrier>& carriers = listed_by_[ability];
        if (std::ranges::count(carriers, type, &Carrier::type) == 0)
            carriers.push_back({.type = type,
                                .name = game.rules->unit(type)->name,
                                .via = Carrier::Via::script,
                                .placed = count});
    }
    for (const Ability& book : all.abilities) {
        std::set<Rawcode> held;
        for (const Rank& rank : book.ranks) held.insert(rank.holds.begin(), rank.holds.end());
        for (const Rawcode ability : held) held_in_[ability].push_back(book.id);
    }
}

Carriage Carriers::of(Rawcode ability) const {
    Carriage carriage;
    carriage.script_is_unreadable = script_is_unreadable_;
    if (script_ids_) carriage.in_script = is_in_script(ability);
    if (const auto direct = listed_by_.find(ability); direct != listed_by_.end())
        carriage.carriers = direct->second;

    std::set<Rawcode> seen{ability};
    for (std::vector<Rawcode> waiting{ability}; !waiting.empty();) {
        const auto holders = held_in_.find(waiting.back());
        waiting.pop_back();
        if (holders == held_in_.end()) continue;
        for (const Rawcode book : holders->second) {
            if (!seen.insert(book).second) continue;
            waiting.push_back(book);
            carriage.books.push_back(book);
        }
    }
    for (const Rawcode book : carriage.books) {
        if (is_in_script(book)) carriage.in_script = true;
        const auto listed = listed_by_.find(book);
        if (listed == listed_by_.end()) continue;
        for (Carrier carrier : listed->second) {
            carrier.via = Carrier::Via::book;
            carrier.book = book;
            carriage.carriers.push_back(std::move(carrier));
        }
    }
    std::ranges::stable_sort(carriage.carriers, std::greater(), &Carrier::placed);
    return carriage;
}

std::string describe_carriage(const Ruleset& rules, const Carriage& carriage, std::size_t most) {
    std::vector<std::string> parts;
    parts.reserve(carriage.carriers.size());
    for (const Carrier& carrier : carriage.carriers) parts.push_back(describe_carrier(rules, carrier));
    if (!parts.empty())
        return first_of(parts, most) +
               (carriage.in_script.value_or(false) ? "; the script names it too" : "");

    for (const Rawcode book : carriage.books) parts.push_back(name_of(*rules.ability(book)));
    const std::string text =
        parts.empty() ? "NOTHING: no unit, item or spellbook has it"
                      : fmt::format("NOTHING: it is in {}, which no unit or item has", first_of(parts, most));
    if (!carriage.in_script)
        return carriage.script_is_unreadable ? text + ", and the script cannot be read" : text;
    const std::string_view named = parts.empty() ? "it" : "it or a book of it";
    return fmt::format(fmt::runtime(*carriage.in_script ? "{}, but the script names {}"
                                                        : "{}, and the script does not name {}"),
                       text, named);
}

}  // namespace aurasim
