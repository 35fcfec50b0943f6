#include "sim/world/commands/spell_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/model/pulses.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/words/ability_words.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/words/unknown_ids.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

std::string describe_shortage(const WorldState& state, Slot slot, const AbilityCopy& ability, Amount needed) {
    return fmt::format("{} has {} mana, and {} needs {}", describe_unit(state, slot),
                       mana_of(state, slot).text(5), name_of(*ability.ability), needed.text());
}

std::string describe_too_far(const WorldState& state, const Activation& cast, std::string_view what, Point at,
                             Distance edge) {
    const Amount distance = distance_between(state.position(state.units.body(cast.caster)), at);
    const std::string_view column =
        cast.row().find<part::Cast>()->range.column == &Rank::area ? "Area" : "Rng";
    return fmt::format("{} is out of range of {}: {}", what, name_of(*cast.ability.ability),
                       describe_range(distance, column, reach_of(cast.row(), cast.rank()), edge));
}

std::string describe_refused_target(const WorldState& state, const Activation& cast, Slot slot) {
    const SpellArea area = area_of(state, cast);
    const UnitFacts target = state.facts(state.units.body(slot));
    return fmt::format("{} cannot be cast on {}: {}", name_of(*cast.ability.ability),
                       describe_unit(state, slot),
                       describe_mask_refusal(mask_beside(area.side, cast.rank().mask),
                                             traits_seen_by(area.caster, target, state.alliances), "caster",
                                             area.caster.owner, target.owner));
}

std::string describe_needless(const WorldState& state, const Activation& cast) {
    const Slot slot =
        aim_of(cast.row(), cast.rank()) == Aim::unit ? target_of(state, cast).value() : cast.caster;
    const std::string unit = describe_unit(state, slot);
    const std::string spell = name_of(*cast.ability.ability);
    if (cast.row().has<part::If>())
        return fmt::format("{} would do nothing to {}: it gives {}", spell, unit,
                           describe_activity(*state.rules, *cast.ability.ability, cast.ability.rank));
    if (cast.row().has<part::TakeMana>()) return fmt::format("{} would take no mana from {}", spell, unit);
    return fmt::format("{} lacks nothing that {} gives", unit, spell);
}

std::string check_casting(WorldState& state, const Activation& cast) {
    const auto caster = [&] { return describe_unit(state, cast.caster); };
    const auto spell = [&] { return name_of(*cast.ability.ability); };
    const auto target = [&] { return target_of(state, cast).value(); };
    switch (find_obstacle(state, cast)) {
        case Obstacle::none: return {};
        case Obstacle::caster_hidden: return fmt::format("{} is hidden", caster());
        case Obstacle::caster_stunned: return fmt::format("{} is stunned", caster());
        case Obstacle::too_little_mana:
            return describe_shortage(state, cast.caster, cast.ability,
                                     mana_needed(*cast.row().find<part::Cast>(), cast.rank()));
        case Obstacle::cooling_down:
            return fmt::format(
                "{} of {} is cooling down; it can be cast again in tick {}", spell(), caster(),
                cooldown_of(extras_of(state, cast.caster).cooldowns, cast.ability.id())->last_tick + 1ULL);
        case Obstacle::item_cooling_down:
            return fmt::format(
                "{} shares its cooldown with an item that {} has used; it can be used in tick {}",
                name_of(*cast.item), caster(),
                cooldown_of(extras_of(state, cast.caster).item_cooldowns, cast.item->cooldown_group)
                        ->last_tick +
                    1ULL);
        case Obstacle::caster_refused:
            return fmt::format("{} is only for a {}, and {} is none", spell(),
                               fmt::join(words_of(cast.row().only_on), " "), caster());
        case Obstacle::not_in_need: return describe_needless(state, cast);
        case Obstacle::unknown_target: return unknown_unit(cast.target);
        case Obstacle::target_not_present:
            return fmt::format("the target, {}, {}", describe_unit(state, target()),
                               describe_absence(state, target()));
        case Obstacle::target_is_the_caster:
            return fmt::format("{} needs a target other than {}", spell(), caster());
        case Obstacle::target_out_of_range:
            return describe_too_far(state, cast, describe_unit(state, target()),
                                    state.position(state.units.body(target())),
                                    state.stats(cast.row().has<part::Tree>() ? cast.caster : target()).edge);
        case Obstacle::target_refused: return describe_refused_target(state, cast, target());
        case Obstacle::target_on_wrong_side:
            return fmt::format("{} is only for {}, and {} is none", spell(),
                               describe_side(area_of(state, cast).side), describe_unit(state, target()));
        case Obstacle::target_immune:
            return fmt::format("{} is immune to {}", describe_unit(state, target()), spell());
        case Obstacle::target_is_no_tree:
            return fmt::format("{} needs a tree as its target, and {} is none", spell(),
                               describe_unit(state, target()));
        case Obstacle::no_corpse:
            return fmt::format("{} finds no corpse that it can use within {} of {}", spell(),
                               cast.row().find<part::Corpses>()->radius.of(cast.rank()).text(), caster());
        case Obstacle::no_such_form:
            return fmt::format(
                R"({} cannot change {}: its DataA, "{}", and its UnitID, "{}", must be unit types, and heroes exactly if the caster is one)",
                spell(), caster(), cast.rank().base_form.text(), cast.rank().unit.text());
        case Obstacle::form_is_timed:
            return fmt::format("{} is in a form that only its time can end", caster());
        case Obstacle::point_outside_the_world: return outside_the_world();
        case Obstacle::point_out_of_range: return describe_too_far(state, cast, "the point", cast.at, 0);
        case Obstacle::nothing_to_summon:
            return fmt::format(
                "{} summons nothing: its UnitID, \"{}\", is no unit type; --set {}.UnitID{}=TYPE gives it "
                "one",
                spell(), cast.rank().unit.text(), cast.ability.id().text(), cast.ability.rank);
        case Obstacle::no_room_to_summon:
            return fmt::format("{} cannot summon: the world has no room or no id for another unit", spell());
    }
    return {};
}

/// Why a copy that the unit has does nothing when it is used.
std::string why_it_is_no_spell(const WorldState& state, Slot slot, const AbilityCopy& copy) {
    const Ruleset& rules = *state.rules;
    const std::string name = name_of(*copy.ability);
    if (copy.lacks != nullptr)
        return fmt::format("{} {}", name, describe_lack(rules, *copy.lacks, state.units.body(slot).owner));
    if (const std::string left_out = what_is_left_out(rules.definitions(), *copy.ability);
        !left_out.empty()) {
        return fmt::format("{} cannot be used: {}", name, left_out);
    }
    if (is_switchable(copy.ability->code)) return fmt::format("{} is not cast; switch it with toggle", name);
    if (is_simulated_code(copy.ability->code))
        return fmt::format("{} is {}, not a spell", name, describe_kind(copy.ability->code));
    return fmt::format("{} has the code {}, which is no spell that is simulated", name,
                       copy.ability->code.text());
}

std::string why_it_cannot_be_named(const WorldState& state, Slot slot, Rawcode alias) {
    const Ability* ability = state.rules->ability(alias);
    if (ability == nullptr) return unknown_id(*state.rules, IdKind::ability, alias.text());
    const std::vector<AbilityCopy>& owned = state.stats(slot).abilities;
    const auto on_item = std::ranges::find(owned, alias, &AbilityCopy::id);
    if (on_item == owned.end())
        return fmt::format("{} does not own {}", describe_unit(state, slot), name_of(*ability));
    return fmt::format("{} has {} only on the item {}; use_item uses an item", describe_unit(state, slot),
                       name_of(*ability), on_item->item.text());
}

std::string why_item_has_no_spell(const WorldState& state, Slot slot, const Item& item) {
    std::string reason = fmt::format("{} has no spell to use", name_of(item));
    for (const AbilityCopy& copy : state.stats(slot).abilities) {
        if (copy.item == item.id && !copy.book) reason += "; " + why_it_is_no_spell(state, slot, copy);
    }
    return reason;
}

}  // namespace

std::string check_cast(WorldState& state, Slot slot, const command::Cast& cast) {
    const AbilityCopy* copy = find_named_ability(state.stats(slot), cast.ability);
    if (copy == nullptr) return why_it_cannot_be_named(state, slot, cast.ability);
    if (!copy->works_with<part::Cast>()) return why_it_is_no_spell(state, slot, *copy);
    return check_casting(state, {slot, *copy, cast.target, cast.at});
}

std::string check_use_item(WorldState& state, Slot slot, const command::UseItem& use) {
    const Item* item = state.rules->item(use.item);
    if (item == nullptr) return unknown_id(*state.rules, IdKind::item, use.item.text());
    const CachedStats& stats = state.stats(slot);
    if (!std::ranges::binary_search(stats.loadout.items, use.item)) {
        return fmt::format("{} does not carry {}", describe_unit(state, slot), name_of(*item));
    }
    const AbilityCopy* copy = find_item_spell(stats, *item);
    if (copy == nullptr) return why_item_has_no_spell(state, slot, *item);
    if (item->uses > 0 &&
        charges_left(*item, stats.loadout, charges_spent(extras_of(state, slot), item->id)) <= 0) {
        return fmt::format("{} of {} has no charge left", name_of(*item), describe_unit(state, slot));
    }
    return check_casting(state, {slot, *copy, use.target, use.at, item});
}

std::string check_toggle(const WorldState& state, Slot slot, const command::Toggle& toggle) {
    const AbilityCopy* copy = find_named_ability(state.stats(slot), toggle.ability);
    if (copy == nullptr) return why_it_cannot_be_named(state, slot, toggle.ability);
    if (copy->lacks != nullptr || !what_is_left_out(state.rules->definitions(), *copy->ability).empty()) {
        return why_it_is_no_spell(state, slot, *copy);
    }
    if (!is_switchable(copy->ability->code)) {
        return fmt::format(
            "{} cannot be switched; only autocasts, such as Heal, and abilities that stay on, such as "
            "Immolation, can",
            name_of(*copy->ability));
    }
    if (!toggle.on || copy->row->has<part::Cast>() || is_switched_on(extras_of(state, slot), copy->id()))
        return {};
    const Amount needed = mana_needed_to_light(*copy);
    return can_afford(mana_of(state, slot), needed) ? std::string()
                                                    : describe_shortage(state, slot, *copy, needed);
}

}  // namespace aurasim
