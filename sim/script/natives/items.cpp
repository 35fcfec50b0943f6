#include "sim/base/text.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

ItemCopy* create_item(const Call& c, Rawcode type, Spot at) {
    const Item* row = c.stage.rules.item(type);
    if (row == nullptr) return nullptr;
    ItemCopy& item = *c.stage.items.emplace_back(&c.stage.make<ItemCopy>());
    item.type = type;
    item.at = at;
    item.life = item.max_life = std::max(number_in(c.stage, ObjectKind::item, type, "HP"), 1.0F);
    c.stage.keep(item, Property::charges, 0, Value::of(row->uses));
    return &item;
}

std::int32_t inventory_size(const Stage& stage, const Unit& unit) {
    constexpr auto most = static_cast<std::int64_t>(limits::items_carried);
    std::int64_t size = unit.row->is_hero() ? most : 0;
    for (const auto& [id, rank] : unit.loadout.abilities) {
        if (stage.rules.ability(id)->code == inventory_code)
            size = std::max(size, Amount::parse(trim(stage.input.data->rank_cell(id, "DataA", rank).text))
                                      .value_or(zero)
                                      .floor());
    }
    return static_cast<std::int32_t>(std::min(size, most));
}

/// Puts it on the ground where its carrier stands.
void drop(Stage& stage, ItemCopy& item) {
    Unit* carrier = std::exchange(item.carrier, nullptr);
    if (carrier == nullptr) return;
    item.at = carrier->at;
    std::ranges::replace(carrier->items, &item, nullptr);
    stage.apply(*carrier, command::RemoveItem{carrier->id, item.type});
}

/// Into that slot, or else the first that is free.
bool give(Stage& stage, Unit& unit, ItemCopy& item, std::optional<std::int32_t> slot = {}) {
    const std::span<ItemCopy*> slots =
        std::span(unit.items).first(static_cast<std::size_t>(inventory_size(stage, unit)));
    const auto place = slot ? slots.begin() + std::clamp<std::ptrdiff_t>(*slot, 0, std::ssize(slots))
                            : std::ranges::find(slots, nullptr);
    const bool is_powerup = stage.rules.item(item.type)->is_powerup;
    if (slots.empty() || item.carrier == &unit ||
        (!is_powerup && (place == slots.end() || *place != nullptr)))
        return false;
    drop(stage, item);
    if (!stage.apply(unit, command::AddItem{unit.id, item.type})) return false;
    if (!is_powerup) (*place = &item)->carrier = &unit;
    stage.threads.announce(unit, *unit.owner, {EventId::pickup}, EventId::player_pickup,
                           {.item = item.handle});
    if (is_powerup) stage.destroy(item);
    return true;
}

Value give_new(const Call& c) {
    ItemCopy* item = create_item(c, c.id(1), c.unit().at);
    if (item != nullptr) give(c.stage, c.unit(), *item);
    return handle_of(item);
}

bool give_new_into_slot(const Call& c) {
    ItemCopy* item = create_item(c, c.id(1), c.unit().at);
    return item != nullptr && give(c.stage, c.unit(), *item, c.integer(2));
}

ItemCopy& item_in_slot(const Call& c) {
    const auto slot = static_cast<std::size_t>(c.integer(1));
    if (slot >= c.unit().items.size() || c.unit().items.at(slot) == nullptr) throw MissingHandle();
    return *c.unit().items.at(slot);
}

bool carries(const Call& c) {
    return c.get<ItemCopy>(1).carrier == &c.unit();
}

void place_item(Stage& stage, ItemCopy& item, Spot at) {
    drop(stage, item);
    item.at = at;
}

bool is_powerup(const Call& c, Rawcode type) {
    return c.stage.rules.item(type) != nullptr && c.stage.rules.item(type)->is_powerup;
}

Value item_class(const Call& c) {
    // In the order of Common.j's itemtype. The next number is for an unknown class.
    constexpr auto names = std::to_array<std::string_view>(
        {"permanent", "charged", "powerup", "artifact", "purchasable", "campaign", "miscellaneous"});
    const Field field = c.stage.input.data->cell(ObjectKind::item, c.get<ItemCopy>(0).type, "class");
    return Value::constant(
        static_cast<std::int32_t>(std::ranges::find(names, lower(trim(field.text))) - names.begin()));
}

Destructable* create_destructable(Stage& stage, Rawcode type, Spot at, bool is_alive) {
    if (!stage.input.data->has(ObjectKind::destructable, type)) return nullptr;
    Destructable& made = *stage.destructables.emplace_back(&stage.make<Destructable>());
    made.type = type;
    made.at = at;
    made.max_life = std::max(number_in(stage, ObjectKind::destructable, type, "HP"), 1.0F);
    made.life = is_alive ? made.max_life : 0;
    return &made;
}

template <bool is_alive>
Value creates_destructable(const Call& c) {
    return handle_of(create_destructable(c.stage, c.id(0), c.spot(1), is_alive));
}

/// The placed ones get their handles only now, since few scripts ask. Those that the script has made itself
/// are among the placements too.
const std::vector<Destructable*>& all_destructables(Stage& stage) {
    if (std::exchange(stage.has_placed_destructables, true)) return stage.destructables;
    std::set<std::tuple<Rawcode, float, float>> made;
    for (const Destructable* each : stage.destructables)
        made.emplace(each->type, std::round(each->at.x), std::round(each->at.y));
    for (const Placement& placed : stage.input.destructables) {
        if (!made.contains({placed.type, std::round(placed.at.x), std::round(placed.at.y)}))
            create_destructable(stage, placed.type, placed.at, true);
    }
    return stage.destructables;
}

template <class Member>
void for_each_in_rect(const Call& c, const std::vector<Member*>& all, Value Responses::*filtered,
                      Value Responses::*visited) {
    const Box box = c.box();
    c.stage.budget.spend(all.size() / 2);
    for (const Member* each : std::vector(all)) {
        if constexpr (std::is_same_v<Member, ItemCopy>) {
            if (each->carrier != nullptr) continue;
        }
        if (!each->is_destroyed && box.holds(each->at) && c.stage.threads.passes(c[1], filtered, *each))
            c.stage.threads.with(visited, *each, [&] { return c.stage.threads.run(c[2]); });
    }
}

float widget_life(const Call& c) {
    const Unit* unit = c.stage.find<Unit>(c[0]);
    return unit != nullptr ? static_cast<float>(c.stage.glance(*unit).life.to_double())
                           : c.get<Widget>(0).life;
}

void set_widget_life(const Call& c, float life) {
    if (Unit* unit = c.stage.find<Unit>(c[0])) return set_unit_life(c.stage, *unit, life);
    auto& widget = c.get<Widget>(0);
    if (std::exchange(widget.life, std::max(std::min(life, widget.max_life), 0.0F)) <= 0 || life > 0) return;
    for (const Registration& each : c.stage.threads.listeners(EventId::widget_death, widget.handle.bits))
        c.stage.threads.fire(*each.trigger, {.event = EventId::widget_death, .subject = widget.handle});
}

constexpr auto item_rows = std::to_array<Native>({
// Units, items and destructables alike
{"GetWidgetX", [](const Call& c) { return c.get<Widget>(0).at.x; }},
{"GetUnitX", [](const Call& c) { return c.get<Widget>(0).at.x; }},
{"GetItemX", [](const Call& c) { return c.get<Widget>(0).at.x; }},
{"GetDestructableX", [](const Call& c) { return c.get<Widget>(0).at.x; }},
{"GetWidgetY", [](const Call& c) { return c.get<Widget>(0).at.y; }},
{"GetUnitY", [](const Call& c) { return c.get<Widget>(0).at.y; }},
{"GetItemY", [](const Call& c) { return c.get<Widget>(0).at.y; }},
{"GetDestructableY", [](const Call& c) { return c.get<Widget>(0).at.y; }},
{"GetUnitTypeId", [](const Call& c) { return id_value(c.get<Widget>(0).type); }},
{"GetItemTypeId", [](const Call& c) { return id_value(c.get<Widget>(0).type); }},
{"GetDestructableTypeId", [](const Call& c) { return id_value(c.get<Widget>(0).type); }},
{"GetWidgetLife", widget_life},
{"GetDestructableLife", widget_life},
{"SetWidgetLife", [](const Call& c) { set_widget_life(c, c.real(1)); }},
{"SetDestructableLife", [](const Call& c) { set_widget_life(c, c.real(1)); }},
{"DestructableRestoreLife", [](const Call& c) { set_widget_life(c, c.real(1)); }},
{"SetItemInvulnerable", keeps<Property::invulnerable>},
{"SetDestructableInvulnerable", keeps<Property::invulnerable>},
{"IsItemInvulnerable", recalls<Property::invulnerable>},
{"IsDestructableInvulnerable", recalls<Property::invulnerable>},
// Items
{"CreateItem", [](const Call& c) { return handle_of(create_item(c, c.id(0), c.spot(1))); }},
{"BlzCreateItemWithSkin", [](const Call& c) { return handle_of(create_item(c, c.id(0), c.spot(1))); }},
{"RemoveItem", [](const Call& c) { drop(c.stage, c.get<ItemCopy>(0)); destroys<ItemCopy>(c); }},
{"SetItemPosition", [](const Call& c) { place_item(c.stage, c.get<ItemCopy>(0), c.spot(1)); }},
{"SetItemVisible", [](const Call& c) { c.get<ItemCopy>(0).is_hidden = !c.truth(1); }},
{"IsItemVisible", [](const Call& c) { return !c.get<ItemCopy>(0).is_hidden; }},
{"IsItemOwned", [](const Call& c) { return c.get<ItemCopy>(0).carrier != nullptr; }},
{"IsItemPowerup", [](const Call& c) { return is_powerup(c, c.get<ItemCopy>(0).type); }},
{"IsItemIdPowerup", [](const Call& c) { return is_powerup(c, c.id(0)); }},
{"GetItemName", [](const Call& c) { return c.string(c.stage.rules.item(c.get<ItemCopy>(0).type)->name); }},
{"GetItemLevel", [](const Call& c) { return number_in(c.stage, ObjectKind::item, c.get<ItemCopy>(0).type, "Level"); }},
{"GetItemType", item_class},
{"SetItemCharges", [](const Call& c) {
// Only the script sees them. In the world, an item starts with the charges of its type.
if (recalls<Property::charges>(c).bits != c.integer(1)) ++c.stage.result.skipped["SetItemCharges"];
keeps<Property::charges>(c); }},
{"GetItemCharges", recalls<Property::charges>},
{"SetItemUserData", keeps<Property::user_data>},
{"GetItemUserData", recalls<Property::user_data>},
{"EnumItemsInRect", [](const Call& c) { for_each_in_rect(c, c.stage.items, &Responses::filter_item, &Responses::enum_item); }},
{"GetFilterItem", responds<&Responses::filter_item>},
{"GetEnumItem", responds<&Responses::enum_item>},
{"UnitInventorySize", [](const Call& c) { return inventory_size(c.stage, c.unit()); }},
{"UnitAddItem", [](const Call& c) { return give(c.stage, c.unit(), c.get<ItemCopy>(1)); }},
{"UnitAddItemById", give_new},
{"UnitAddItemToSlotById", give_new_into_slot},
{"UnitHasItem", carries},
{"UnitItemInSlot", [](const Call& c) { return item_in_slot(c).handle; }},
{"UnitRemoveItem", [](const Call& c) { if (carries(c)) drop(c.stage, c.get<ItemCopy>(1)); }},
{"UnitRemoveItemFromSlot", [](const Call& c) { ItemCopy& item = item_in_slot(c); drop(c.stage, item); return item.handle; }},
// Destructables
{"CreateDestructable", creates_destructable<true>},
{"CreateDestructableZ", creates_destructable<true>},
{"BlzCreateDestructableWithSkin", creates_destructable<true>},
{"BlzCreateDestructableZWithSkin", creates_destructable<true>},
{"CreateDeadDestructable", creates_destructable<false>},
{"CreateDeadDestructableZ", creates_destructable<false>},
{"BlzCreateDeadDestructableWithSkin", creates_destructable<false>},
{"BlzCreateDeadDestructableZWithSkin", creates_destructable<false>},
{"RemoveDestructable", destroys<Destructable>},
{"KillDestructable", [](const Call& c) { set_widget_life(c, 0); }},
{"SetDestructableMaxLife", [](const Call& c) { c.get<Destructable>(0).max_life = c.real(1); }},
{"GetDestructableMaxLife", [](const Call& c) { return c.get<Destructable>(0).max_life; }},
{"EnumDestructablesInRect", [](const Call& c) { for_each_in_rect(c, all_destructables(c.stage), &Responses::filter_destructable, &Responses::enum_destructable); }},
{"GetFilterDestructable", responds<&Responses::filter_destructable>},
{"GetEnumDestructable", responds<&Responses::enum_destructable>},
});

}  // namespace

std::span<const Native> item_natives() {
    return item_rows;
}

}  // namespace aurasim::script
