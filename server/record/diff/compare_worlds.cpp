#include "server/record/diff/compare_worlds.hpp"

#include <fmt/format.h>

#include "sim/rules/columns.hpp"
#include "sim/rules/definitions.hpp"
#include "sim/world/extras_fields.hpp"

namespace aurasim {
namespace {

using Fields = std::vector<std::pair<std::string_view, std::string>>;

constexpr int all_places = 9;

std::string text_of(Point at) {
    return fmt::format("({}, {})", to_amount(at.x).text(), to_amount(at.y).text());
}

template <class Items, class Describe>
std::string list_of(const Items& items, Describe describe) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(describe(item));
    return text.empty() ? "none" : text;
}

UnitExtras without_effect_ids(UnitExtras extras) {
    for (TimedBuff& buff : extras.timed) buff.effect = 0;
    extras.flame.effect = 0;
    return extras;
}

/// Causes come before their results, so that the first difference is the one that explains the others.
Fields fields_of(const World& world, const SavedUnit& unit) {
    const Ruleset& rules = *world.rules();
    const Point at = world.glance(unit.id)->at;
    Fields fields{
        {"type", unit.loadout.type.text()},
        {"scenery", fmt::to_string(unit.loadout.scenery)},
        {"owner", fmt::to_string(unit.owner)},
        {"alive", fmt::to_string(!unit.dead)},
        {"level", fmt::to_string(unit.loadout.level)},
        {"abilities", list_of(unit.loadout.abilities,
                              [](const OwnedAbility& it) {
                                  return fmt::format("{} rank {}", it.ability.text(), it.rank);
                              })},
        {"gains of life, mana, Strength, Agility and Intelligence",
         fmt::format("{}, {}, {}, {}, {}", unit.loadout.gains.life.text(), unit.loadout.gains.mana.text(),
                     unit.loadout.gains.strength.text(), unit.loadout.gains.agility.text(),
                     unit.loadout.gains.intelligence.text())},
        {"items", list_of(unit.loadout.items, [](Rawcode item) { return item.text(); })},
        {"hidden", fmt::to_string(unit.hidden)},
        {"invisible", fmt::to_string(unit.invisible)},
        {"invulnerable", fmt::to_string(unit.invulnerable)},
        {"x", to_amount(at.x).text()},
        {"y", to_amount(at.y).text()},
        {"order", unit.order ? fmt::format("{} along {} to {}", unit.order->travelled.text(all_places),
                                           text_of(unit.at), text_of(unit.order->goal))
                             : "none"},
        {"life", unit.life.text(all_places)},
        {"mana", unit.mana.text(all_places)},
        {"auras", list_of(unit.auras,
                          [&](const HeldAura& it) {
                              return fmt::format("{} rank {} of #{} giving {} and {}",
                                                 rules.aura(it.lead).ability.text(), rules.aura(it.lead).rank,
                                                 it.provider, it.amounts[0].text(all_places),
                                                 it.amounts[1].text(all_places));
                          })},
        {"on_blight", fmt::to_string(unit.on_blight)},
        {"struck_at", fmt::to_string(unit.struck_at)},
        {"still_since", fmt::to_string(unit.still_since)},
        {"fresh", fmt::to_string(unit.fresh)},
        {"ticks until which auras linger",
         list_of(unit.auras, [](const HeldAura& it) { return fmt::to_string(it.lingers_until); })},
        {"effects", list_of(unit.effects,
                            [&](const ShownEffect& it) {
                                const Art& art = rules.art(it.art);
                                return fmt::format("{} {} {} {} {}",
                                                   rules.group(it.group).family->code.text(),
                                                   it.role() == Role::source ? "source" : "recipient",
                                                   art.model, art.attach, art.sound);
                            })},
    };
    // Spells change life and mana, so they come before those.
    Fields extras;
    for (DescribedField& field : describe_extras(without_effect_ids(unit.extras)))
        extras.emplace_back(field.name, std::move(field.value));
    fields.insert(std::ranges::find(fields, "x", &Fields::value_type::first), extras.begin(), extras.end());
    return fields;
}

Fields effect_ids_of(const World& /*world*/, const SavedUnit& unit) {
    std::vector<EffectId> ids{unit.extras.flame.effect};
    for (const ShownEffect& effect : unit.effects) ids.push_back(effect.id);
    for (const TimedBuff& buff : unit.extras.timed) ids.push_back(buff.effect);
    std::erase(ids, 0);
    return {{"effect ids", list_of(ids, [](EffectId id) { return fmt::to_string(id); })}};
}

std::string describe_research(const SavedGlobals& globals) {
    return list_of(globals.research, [](const SavedResearch& it) {
        return fmt::format("player {} has {} level {}", it.player, it.upgrade.text(), it.level);
    });
}

Fields fields_of(const SavedGlobals& globals) {
    Fields fields{
        {"tick", fmt::to_string(globals.tick)},
        {"clock", fmt::format("hour {} at tick {}{}", globals.clock.hour.text(), globals.clock.tick,
                              globals.clock.frozen ? ", frozen" : "")},
        {"alliances", list_of(globals.allies, [](std::uint32_t bits) { return fmt::format("{:x}", bits); })},
        {"blight", list_of(globals.blight,
                           [](const BlightSpan& it) {
                               return fmt::format("row {}: {} to {}", it.row, it.first, it.last);
                           })},
        {"handicaps", list_of(globals.handicaps, [](Amount share) { return share.text(); })},
        {"highest unit id", fmt::to_string(globals.highest_unit)},
        {"last effect id", fmt::to_string(globals.last_effect)},
    };
    for (DescribedField& field : describe_fighting(globals.fighting))
        fields.emplace_back(field.name, std::move(field.value));
    return fields;
}

std::optional<Difference> first_of(Tick tick, UnitId unit, const Fields& a, const Fields& b) {
    const auto [left, right] = std::ranges::mismatch(a, b);
    if (left == a.end()) return std::nullopt;
    return Difference{tick, unit, std::string(left->first), left->second, right->second};
}

std::vector<SavedUnit> units_of(const World& world) {
    std::vector<SavedUnit> units;
    world.save_units([&](const SavedUnit& unit) { units.push_back(unit); });
    return units;
}

template <class Row>
std::string first_different_row(const std::vector<Row>& a, const std::vector<Row>& b, std::string_view noun) {
    const auto [left, right] = std::ranges::mismatch(a, b);
    if (left == a.end() && right == b.end()) return {};
    const bool left_first = right == b.end() || (left != a.end() && left->id < right->id);
    return fmt::format("{} {}", noun, (left_first ? left->id : right->id).text());
}

/// For rules that two releases have compiled. It compares only what every release has read: the numbers of
/// unit types, and those of the ranks that the older rules have.
std::string first_difference_in_age(const Definitions& older, const Definitions& newer) {
    constexpr std::size_t first_unit_columns = 15;
    const auto is_same_rank = [](const Rank& old, const Rank& now) {
        return (!old.area || old.area == now.area) &&
               std::equal(old.data.begin(), old.data.begin() + aura_data_slots, now.data.begin());
    };
    for (const Ability& old : older.abilities) {
        const Ability* now = find_by_id(newer.abilities, old.id);
        if (now == nullptr || now->code != old.code ||
            (!old.ranks.empty() && !std::ranges::equal(old.ranks, now->ranks, is_same_rank)))
            return "ability " + old.id.text();
    }
    for (const UnitType& old : older.units) {
        const UnitType* now = find_by_id(newer.units, old.id);
        const auto is_same = [&](const auto& column) { return old.*column.member == now->*column.member; };
        if (now == nullptr ||
            !std::ranges::all_of(std::span(unit_columns).first(first_unit_columns), is_same))
            return "unit type " + old.id.text();
    }
    return {};
}

}  // namespace

std::optional<Difference> compare_worlds(const World& a, const World& b) {
    const Tick next = std::min(a.tick(), b.tick());
    const Tick tick = next - std::min<Tick>(next, 1);
    if (a.tick() != b.tick()) {
        return Difference{tick, 0, "ticks played", fmt::to_string(a.tick()), fmt::to_string(b.tick())};
    }
    // Research and the seed change many units at once, so they are named before any of them.
    const SavedGlobals globals_a = a.save_globals();
    const SavedGlobals globals_b = b.save_globals();
    if (globals_a.research != globals_b.research) {
        return Difference{tick, 0, "research", describe_research(globals_a), describe_research(globals_b)};
    }
    if (globals_a.fighting.seed != globals_b.fighting.seed)
        return Difference{tick, 0, "seed", fmt::to_string(globals_a.fighting.seed),
                          fmt::to_string(globals_b.fighting.seed)};
    const std::vector<SavedUnit> left = units_of(a);
    const std::vector<SavedUnit> right = units_of(b);
    const bool same_indexes = a.rules()->definitions() == b.rules()->definitions();

    // One more effect anywhere shifts the ids of all later ones, so those are compared last.
    using Describe = Fields (*)(const World&, const SavedUnit&);
    for (const Describe describe : {Describe{fields_of}, Describe{effect_ids_of}}) {
        for (std::size_t index = 0; index < std::max(left.size(), right.size()); ++index) {
            const bool only_left =
                index >= right.size() || (index < left.size() && left[index].id < right[index].id);
            if (only_left) return Difference{tick, left[index].id, "exists", "true", "false"};
            if (index >= left.size() || right[index].id < left[index].id) {
                return Difference{tick, right[index].id, "exists", "false", "true"};
            }
            if (same_indexes && left[index] == right[index]) continue;
            if (auto found =
                    first_of(tick, left[index].id, describe(a, left[index]), describe(b, right[index]))) {
                return found;
            }
        }
    }
    return first_of(tick, 0, fields_of(globals_a), fields_of(globals_b));
}

std::string first_difference(const Definitions& a, const Definitions& b) {
    if (a.revision != b.revision)
        return a.revision < b.revision ? first_difference_in_age(a, b) : first_difference_in_age(b, a);
    if (a.switches != b.switches) return "the switches";
    for (std::string row :
         {first_different_row(a.abilities, b.abilities, "ability"),
          first_different_row(a.units, b.units, "unit type"), first_different_row(a.buffs, b.buffs, "buff"),
          first_different_row(a.items, b.items, "item"),
          first_different_row(a.upgrades, b.upgrades, "upgrade")}) {
        if (!row.empty()) return row;
    }
    if (a.constants != b.constants || a.corrections != b.corrections) return "the constants";
    return a.scenery != b.scenery || a.trees != b.trees ? "the scenery types" : "";
}

}  // namespace aurasim
