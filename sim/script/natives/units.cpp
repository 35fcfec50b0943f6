#include "sim/base/text.hpp"
#include "sim/model/abilities.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

float real_of(Amount amount) {
    return static_cast<float>(amount.to_double());
}

bool lists_word(const Stage& stage, Rawcode type, std::string_view column, std::string_view word) {
    return std::ranges::any_of(split_list(stage.input.data->cell(ObjectKind::unit, type, column).text),
                               [&](std::string_view each) { return same_ignoring_case(each, word); });
}

const std::map<Rawcode, std::string>& unit_names(Stage& stage) {
    if (!stage.unit_names) stage.unit_names = stage.input.read_unit_names();
    return *stage.unit_names;
}

Value create_unit(const Call& c, Rawcode type, Spot at, float facing, bool is_dead = false) {
    Stage& stage = c.stage;
    Player& owner = c.player();
    const UnitType* row = stage.rules.unit(type);
    if (row == nullptr) {
        if (type && stage.result.unknown_types.size() < limits::list_items)
            ++stage.result.unknown_types[type];
        return {};
    }
    if (stage.units.size() >= limits::script_units)
        Budget::refuse("makes more than " + std::to_string(limits::script_units) + " units");
    const UnitId id = stage.id_for(type, owner.slot, at);
    if (!stage.apply(command::Spawn{.unit = id,
                                    .type = type,
                                    .owner = owner.slot,
                                    .at = Stage::point_of(at),
                                    .life = is_dead ? std::optional(zero) : std::nullopt}))
        return {};
    Unit& unit = *stage.units.emplace_back(&stage.make<Unit>());
    unit.id = id;
    unit.type = type;
    unit.row = row;
    unit.owner = &owner;
    unit.at = at;
    set_native_loadout(*row, 1, unit.loadout);
    stage.keep(unit, Property::facing, 0, Value::of(facing));
    note_move(stage, unit, std::nullopt);
    return unit.handle;
}

Value create_at_spot(const Call& c) {
    return create_unit(c, c.id(1), c.spot(2), c.real(4));
}

void remove_unit(const Call& c) {
    Unit& unit = c.unit();
    c.stage.apply(command::Remove{unit.id});
    for (ItemCopy* item : unit.items) {
        if (item != nullptr) c.stage.destroy(*item);
    }
    c.stage.destroy(unit);
}

void place_unit(const Call& c, Spot at) {
    Unit& unit = c.unit();
    c.stage.apply(unit, command::Place{unit.id, Stage::point_of(at)});
    note_move(c.stage, unit, std::exchange(unit.at, at));
}

bool revive_hero(const Call& c, Spot at) {
    if (!c.unit().row->is_hero() || !c.stage.apply(command::Revive{c.unit().id})) return false;
    place_unit(c, at);
    return true;
}

void show_unit(const Call& c) {
    Unit& unit = c.unit();
    if (std::exchange(unit.is_hidden, !c.truth(1)) == c.truth(1))
        c.stage.apply(unit, command::Set{.unit = unit.id, .hidden = unit.is_hidden});
}

void set_owner(const Call& c) {
    Unit& unit = c.unit();
    const Player& previous = *std::exchange(unit.owner, &c.player(1));
    if (&previous == unit.owner) return;
    c.stage.apply(unit, command::Set{.unit = unit.id, .owner = unit.owner->slot});
    c.stage.threads.announce(unit, previous, {EventId::new_owner}, EventId::player_new_owner,
                             {.previous_owner = previous.handle});
}

/// Rank 0 takes the ability away.
bool change_rank(Stage& stage, Unit& unit, Rawcode ability, int rank) {
    if (rank == rank_owned(unit.loadout, ability)) return false;
    // Each ability makes the unit's stats slower to derive.
    stage.budget.spend(20 * unit.loadout.abilities.size());
    if (!stage.apply(unit, rank == 0 ? Command(command::RemoveAbility{unit.id, ability})
                                     : command::AddAbility{unit.id, ability, rank}))
        return false;
    set_rank(unit.loadout, ability, rank);
    return true;
}

std::int32_t set_ability_level(const Call& c, std::int64_t rank) {
    if (rank_owned(c.unit().loadout, c.id(1)) == 0) return 0;
    const auto held =
        static_cast<int>(std::clamp<std::int64_t>(rank, 1, c.stage.rules.ability(c.id(1))->levels));
    change_rank(c.stage, c.unit(), c.id(1), held);
    return held;
}

/// The abilities of its items and spellbooks count too.
std::int32_t ability_level(const Call& c) {
    if (const int own = rank_owned(c.unit().loadout, c.id(1))) return own;
    Loadout loadout = c.unit().loadout;
    for (const ItemCopy* item : c.unit().items) {
        if (item != nullptr) add_item(loadout, item->type);
    }
    const std::vector<AbilityCopy> all = all_abilities(c.stage.rules, loadout, {});
    c.stage.budget.spend(10 * all.size());
    const auto found = std::ranges::find(all, c.id(1), &AbilityCopy::id);
    return found == all.end() ? 0 : found->rank;
}

void set_invulnerable(const Call& c) {
    c.stage.apply(c.unit(), command::Set{.unit = c.unit().id, .invulnerable = c.truth(1)});
    if (!c.truth(1)) change_rank(c.stage, c.unit(), "Avul"_id, 0);
}

UnitObservation observed(const Call& c) {
    UnitObservation seen;
    c.stage.budget.spend(50);
    c.stage.world.observe(std::array{c.unit().id}, [&](const UnitObservation& unit) { seen = unit; });
    return seen;
}

enum UnitState : std::uint8_t { life, max_life, mana, max_mana };

float unit_state(const Call& c) {
    const UnitGlance unit = c.stage.glance(c.unit());
    const std::array states{unit.life, unit.max_life, unit.mana, unit.max_mana};
    return c.integer(1) >= life && c.integer(1) <= max_mana
               ? real_of(states.at(static_cast<std::size_t>(c.integer(1))))
               : 0;
}

/// As in the game, it cannot set a maximum.
void set_unit_state(const Call& c) {
    if (c.integer(1) == life) set_unit_life(c.stage, c.unit(), c.real(2));
    if (c.integer(1) == mana)
        c.stage.apply(command::Set{.unit = c.unit().id, .mana = std::max(Stage::amount_of(c.real(2)), zero)});
}

/// The unit keeps the life and the mana that it has, as far as they fit.
template <UnitState maximum>
void sets_maximum(const Call& c) {
    Unit& unit = c.unit();
    const UnitGlance before = c.stage.glance(unit);
    const Amount wanted = Amount::whole(std::max(c.integer(1), maximum == max_life ? 1 : 0));
    command::Gain gain{unit.id};
    if (maximum == max_life)
        gain.life = (wanted - before.max_life)
                        .scaled(one, std::max(Stage::amount_of(unit.owner->handicap), Amount::millionths(1)));
    else
        gain.mana = wanted - before.max_mana;
    c.stage.apply(unit, gain);
    c.stage.apply(command::Set{.unit = unit.id, .life = before.life, .mana = before.mana});
}

/// `kind` is the number of a `unittype` of Common.j.
bool type_is(const Stage& stage, const UnitType& row, std::int32_t kind) {
    const auto attacks = [&](Traits target) {
        return row.weapon != Weapon::none && std::ranges::any_of(row.weapons, [&](const WeaponType& weapon) {
                   return (weapon.targets & target) != 0;
               });
    };
    constexpr auto classes = std::to_array<std::pair<int, std::string_view>>({{9, "giant"},
                                                                              {10, "summoned"},
                                                                              {14, "undead"},
                                                                              {15, "mechanical"},
                                                                              {16, "peon"},
                                                                              {17, "sapper"},
                                                                              {18, "townhall"},
                                                                              {19, "ancient"},
                                                                              {20, "tauren"}});
    switch (kind) {
        case 0: return row.is_hero();
        case 2:
            return stage.input.data->cell(ObjectKind::unit, row.id, "isbldg")
                       ? number_in(stage, ObjectKind::unit, row.id, "isbldg") != 0
                       : (row.traits & trait::structure) != 0;
        case 3: return lists_word(stage, row.id, "movetp", "fly");
        case 4: return !lists_word(stage, row.id, "movetp", "fly");
        case 5: return attacks(trait::air);
        case 6: return attacks(trait::ground);
        case 7: return row.weapon == Weapon::melee || row.has_both_weapons;
        case 8: return row.weapon == Weapon::ranged || row.has_both_weapons;
        default:
            return std::ranges::any_of(classes, [&](const auto& each) {
                return each.first == kind && lists_word(stage, row.id, "type", each.second);
            });
    }
}

bool is_unit_type(const Call& c) {
    constexpr std::int32_t dead = 1;
    constexpr std::int32_t magic_immune = 26;
    c.stage.budget.spend(30);
    if (c.integer(1) == dead) return c.stage.glance(c.unit()).dead;
    if (c.integer(1) == magic_immune)
        return (c.stage.world.inspect(c.unit().id).value().statuses & status::immune) != 0;
    return c.stage
               .recall(c.unit(), Property::unit_type, c.integer(1),
                       Value::of(type_is(c.stage, *c.unit().row, c.integer(1))))
               .bits != 0;
}

template <bool has>
bool sets_unit_type(const Call& c) {
    c.stage.keep(c.unit(), Property::unit_type, c.integer(1), Value::of(has));
    return true;
}

Value unit_race(const Call& c) {
    std::int32_t race = 0;
    for (const char* name : {"human", "orc", "undead", "nightelf", "demon"}) {
        if (++race; lists_word(c.stage, c.unit().type, "race", name)) return Value::constant(race);
    }
    return Value::constant(7);
}

Value object_name(const Call& c) {
    const Ruleset& rules = c.stage.rules;
    if (const UnitType* row = rules.unit(c.id(0))) return c.string(row->name);
    if (const Item* row = rules.item(c.id(0))) return c.string(row->name);
    if (const Ability* row = rules.ability(c.id(0))) return c.string(row->name);
    return c.string(rules.upgrade(c.id(0)) != nullptr ? rules.upgrade(c.id(0))->name : "");
}

Value name_of_type(const Call& c) {
    const auto found = unit_names(c.stage).find(c.id(0));
    return found == unit_names(c.stage).end() ? Value() : c.string(found->second);
}

std::int32_t column_of(const Call& c, Rawcode type, std::string_view column) {
    return Value::of(number_in(c.stage, ObjectKind::unit, type, column)).integer();
}

bool is_in_range(const Call& c, Spot from, float range) {
    return std::hypot(c.unit().at.x - from.x, c.unit().at.y - from.y) <=
           range + real_of(c.unit().row->collision);
}

constexpr auto unit_rows = std::to_array<Native>({
{"CreateUnit", create_at_spot},
{"BlzCreateUnitWithSkin", create_at_spot},
{"CreateUnitAtLoc", [](const Call& c) { return create_unit(c, c.id(1), c.location(2), c.real(3)); }},
{"CreateUnitByName", [](const Call& c) { return create_unit(c, unit_type_named(c.stage, c.text(1)), c.spot(2), c.real(4)); }},
{"CreateUnitAtLocByName", [](const Call& c) { return create_unit(c, unit_type_named(c.stage, c.text(1)), c.location(2), c.real(3)); }},
{"CreateCorpse", [](const Call& c) { return create_unit(c, c.id(1), c.spot(2), c.real(4), true); }},
{"CreateBlightedGoldmine", [](const Call& c) { return create_unit(c, "ugol"_id, c.spot(1), c.real(3)); }},
{"KillUnit", [](const Call& c) { set_unit_life(c.stage, c.unit(), 0); }},
{"RemoveUnit", remove_unit},
{"ReviveHero", [](const Call& c) { return revive_hero(c, c.spot(1)); }},
{"ReviveHeroLoc", [](const Call& c) { return revive_hero(c, c.location(1)); }},
{"UnitAlive", [](const Call& c) { return !c.stage.glance(c.unit()).dead; }},
{"ShowUnit", show_unit},
{"IsUnitHidden", [](const Call& c) { return c.unit().is_hidden; }},
{"SetUnitOwner", set_owner},
{"GetOwningPlayer", [](const Call& c) { return c.unit().owner->handle; }},
{"IsUnitOwnedByPlayer", [](const Call& c) { return c.unit().owner == &c.player(1); }},
{"IsUnitAlly", [](const Call& c) { return is_allied(c.player(1), *c.unit().owner); }},
{"IsUnitEnemy", [](const Call& c) { return is_enemy(c.stage, c.player(1), *c.unit().owner); }},
{"IsUnit", [](const Call& c) { return &c.unit() == &c.unit(1); }},
// Its place
{"SetUnitPosition", [](const Call& c) { place_unit(c, c.spot(1)); }},
{"SetUnitPositionLoc", [](const Call& c) { place_unit(c, c.location(1)); }},
{"SetUnitX", [](const Call& c) { place_unit(c, {c.spot(1).x, c.unit().at.y}); }},
{"SetUnitY", [](const Call& c) { place_unit(c, {c.unit().at.x, c.spot(1).x}); }},
{"GetUnitLoc", [](const Call& c) { return c.new_location(c.unit().at); }},
{"SetUnitFacing", keeps<Property::facing>},
{"SetUnitFacingTimed", keeps<Property::facing>},
{"BlzSetUnitFacingEx", keeps<Property::facing>},
{"GetUnitFacing", recalls<Property::facing>},
{"IsUnitInRange", [](const Call& c) { return is_in_range(c, c.unit(1).at, c.real(2)); }},
{"IsUnitInRangeXY", [](const Call& c) { return is_in_range(c, c.spot(1), c.real(3)); }},
{"IsUnitInRangeLoc", [](const Call& c) { return is_in_range(c, c.location(1), c.real(2)); }},
// Life, mana and other numbers
{"GetUnitState", unit_state},
{"SetUnitState", set_unit_state},
{"BlzGetUnitMaxHP", [](const Call& c) { return Value::of(real_of(c.stage.glance(c.unit()).max_life)).integer(); }},
{"BlzGetUnitMaxMana", [](const Call& c) { return Value::of(real_of(c.stage.glance(c.unit()).max_mana)).integer(); }},
{"BlzSetUnitMaxHP", sets_maximum<max_life>},
{"BlzSetUnitMaxMana", sets_maximum<max_mana>},
{"UnitApplyTimedLife", [](const Call& c) { c.stage.apply(command::Set{.unit = c.unit().id, .lifetime = std::max(Stage::amount_of(c.real(2)), one.per_tick())}); }},
{"SetUnitInvulnerable", set_invulnerable},
{"BlzIsUnitInvulnerable", [](const Call& c) { return observed(c).invulnerable; }},
{"BlzGetUnitArmor", [](const Call& c) { return real_of(observed(c).armor); }},
{"GetUnitMoveSpeed", [](const Call& c) { return real_of(observed(c).move_speed); }},
{"GetUnitDefaultMoveSpeed", [](const Call& c) { return real_of(c.unit().row->speed); }},
{"GetUnitAcquireRange", [](const Call& c) { return real_of(c.unit().row->acquire_range); }},
{"GetUnitDefaultAcquireRange", [](const Call& c) { return real_of(c.unit().row->acquire_range); }},
{"BlzGetUnitCollisionSize", [](const Call& c) { return real_of(c.unit().row->collision); }},
{"SetUnitUserData", keeps<Property::user_data>},
{"GetUnitUserData", recalls<Property::user_data>},
{"SetResourceAmount", keeps<Property::resources>},
{"GetResourceAmount", recalls<Property::resources>},
// Abilities
{"UnitAddAbility", [](const Call& c) { return rank_owned(c.unit().loadout, c.id(1)) == 0 && change_rank(c.stage, c.unit(), c.id(1), 1); }},
{"UnitRemoveAbility", [](const Call& c) { return change_rank(c.stage, c.unit(), c.id(1), 0); }},
{"GetUnitAbilityLevel", ability_level},
{"SetUnitAbilityLevel", [](const Call& c) { return set_ability_level(c, c.integer(2)); }},
{"IncUnitAbilityLevel", [](const Call& c) { return set_ability_level(c, ability_level(c) + 1); }},
{"DecUnitAbilityLevel", [](const Call& c) { return set_ability_level(c, ability_level(c) - 1); }},
// Its type
{"UnitId", [](const Call& c) { return id_value(unit_type_named(c.stage, c.text(0))); }},
{"UnitId2String", name_of_type},
{"GetUnitName", [](const Call& c) { return c.string(c.unit().row->name); }},
{"GetObjectName", object_name},
{"IsUnitType", is_unit_type},
{"IsUnitIdType", [](const Call& c) { return c.stage.rules.unit(c.id(0)) != nullptr && type_is(c.stage, *c.stage.rules.unit(c.id(0)), c.integer(1)); }},
{"IsHeroUnitId", [](const Call& c) { return c.stage.rules.unit(c.id(0)) != nullptr && c.stage.rules.unit(c.id(0))->is_hero(); }},
// Only IsUnitType sees these two, so they count as skipped.
{"UnitAddType", [](const Call& c) { return ++c.stage.result.skipped["UnitAddType"], sets_unit_type<true>(c); }},
{"UnitRemoveType", [](const Call& c) { return ++c.stage.result.skipped["UnitRemoveType"], sets_unit_type<false>(c); }},
{"GetUnitRace", unit_race},
{"IsUnitRace", [](const Call& c) { return unit_race(c).bits == c.integer(1); }},
{"GetUnitLevel", [](const Call& c) { return c.unit().row->is_hero() ? c.unit().loadout.level : column_of(c, c.unit().type, "level"); }},
{"GetUnitPointValue", [](const Call& c) { return column_of(c, c.unit().type, "points"); }},
{"GetUnitPointValueByType", [](const Call& c) { return column_of(c, c.id(0), "points"); }},
{"GetUnitFoodUsed", [](const Call& c) { return column_of(c, c.unit().type, "fused"); }},
{"GetUnitFoodMade", [](const Call& c) { return column_of(c, c.unit().type, "fmade"); }},
{"GetFoodUsed", [](const Call& c) { return column_of(c, c.id(0), "fused"); }},
{"GetFoodMade", [](const Call& c) { return column_of(c, c.id(0), "fmade"); }},
});

}  // namespace

std::span<const Native> unit_natives() {
    return unit_rows;
}

float number_in(const Stage& stage, ObjectKind kind, Rawcode id, std::string_view column) {
    return real_of(Amount::parse(trim(stage.input.data->cell(kind, id, column).text)).value_or(zero));
}

Rawcode unit_type_named(Stage& stage, const std::string& name) {
    stage.budget.spend(unit_names(stage).size());
    for (const auto& [type, its_name] : unit_names(stage)) {
        if (same_ignoring_case(its_name, name)) return type;
    }
    return {};
}

void set_unit_life(Stage& stage, Unit& unit, float life) {
    constexpr float deadly = 0.405F;
    if (!stage.apply(command::Set{.unit = unit.id, .life = life <= deadly ? zero : Stage::amount_of(life)}))
        return;
    if (stage.glance(unit).dead)
        stage.threads.announce(unit, *unit.owner, {EventId::death, EventId::widget_death},
                               EventId::player_death, {});
}

}  // namespace aurasim::script
