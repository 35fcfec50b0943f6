#include "sim/model/abilities.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

constexpr std::size_t member_bytes = 48;

bool add_member(Stage& stage, Collection& collection, Object& member) {
    if (!collection.lookup.insert(&member).second) return false;
    stage.budget.take_memory(member_bytes);
    collection.members.push_back(&member);
    return true;
}

bool remove_member(Stage& stage, Collection& collection, const Object& member) {
    if (collection.lookup.erase(&member) == 0) return false;
    stage.budget.spend(collection.members.size() / 32);
    stage.budget.give_back_memory(member_bytes);
    collection.members.erase(std::ranges::find(collection.members, &member));
    return true;
}

void clear_members(const Call& c) {
    auto& collection = c.get<Collection>(0);
    c.stage.budget.give_back_memory(member_bytes * collection.members.size());
    collection.members = std::vector<Object*>();
    collection.lookup = std::unordered_set<const Object*>();
}

/// A copy without the units that have been removed.
std::vector<Object*> members_of(const Call& c) {
    std::vector<Object*> members = c.get<Collection>(0).members;
    c.stage.budget.spend(members.size() / 2);
    std::erase_if(members, [](const Object* member) { return member->is_destroyed; });
    return members;
}

Value member_at(const Call& c) {
    const std::vector<Object*>& members = c.get<Collection>(0).members;
    const auto index = static_cast<std::size_t>(c.integer(1));
    return handle_of(index < members.size() && !members[index]->is_destroyed ? members[index] : nullptr);
}

Value first_member(const Call& c) {
    for (const Object* member : c.get<Collection>(0).members) {
        if (!member->is_destroyed) return member->handle;
        c.stage.budget.spend(1);
    }
    return {};
}

template <Value Responses::*response>
void for_each_member(const Call& c) {
    for (const Object* member : members_of(c)) {
        if (!member->is_destroyed)
            c.stage.threads.with(response, *member, [&] { return c.stage.threads.run(c[1]); });
    }
}

/// Does to the second group, with each unit of the first, what `change` does.
template <auto change>
std::int32_t changes_all(const Call& c) {
    std::int32_t changed = 0;
    for (Object* member : members_of(c)) changed += change(c.stage, c.get<Collection>(1), *member) ? 1 : 0;
    return changed;
}

/// Fills the collection with those of `all` that pass the test and the filter. In a Counted native, the most
/// that it may take follows the filter.
template <class Member, class Test>
void enumerate(const Call& c, const std::vector<Member*>& all, Value Responses::*response, std::size_t filter,
               Test test) {
    clear_members(c);
    auto& collection = c.get<Collection>(0);
    c.stage.budget.spend(all.size() / 2);
    std::vector<Member*> found;
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const Member* member) { return !member->is_destroyed && test(*member); });
    for (Member* member : found) {
        if (c.arguments.size() > filter + 1 && std::ssize(collection.members) >= c.integer(filter + 1))
            return;
        if (!member->is_destroyed && c.stage.threads.passes(c[filter], response, *member))
            add_member(c.stage, collection, *member);
    }
}

template <class Test>
void enumerate_units(const Call& c, std::size_t filter, Test test) {
    enumerate(c, c.stage.units, &Responses::filter_unit, filter, test);
}

template <class Test>
void enumerate_players(const Call& c, std::size_t filter, Test test) {
    enumerate(c, c.stage.players, &Responses::filter_player, filter,
              [&](const Player& player) { return player.is_playing && test(player); });
}

bool can_be_found_by_place(const Unit& unit) {
    return !unit.is_hidden && rank_owned(unit.loadout, "Aloc"_id) == 0;
}

void enumerate_in_rect(const Call& c) {
    enumerate_units(c, 2, [box = c.box(1)](const Unit& unit) {
        return box.holds(unit.at) && can_be_found_by_place(unit);
    });
}

/// The filter follows the radius.
void enumerate_in_range(const Call& c, Spot centre, std::size_t radius) {
    enumerate_units(c, radius + 1, [&, most = c.real(radius)](const Unit& unit) {
        return std::hypot(unit.at.x - centre.x, unit.at.y - centre.y) <= most && can_be_found_by_place(unit);
    });
}

void enumerate_of_type(const Call& c) {
    enumerate_units(
        c, 2, [type = unit_type_named(c.stage, c.text(1))](const Unit& unit) { return unit.type == type; });
}

bool contains(const Call& c, std::size_t collection, const Object& member) {
    return c.get<Collection>(collection).lookup.contains(&member);
}

constexpr auto group_rows = std::to_array<Native>({
    {"CreateGroup", creates<Collection>},
    {"CreateForce", creates<Collection>},
    {"DestroyGroup",
     [](const Call& c) {
         clear_members(c);
         destroys<Collection>(c);
     }},
    {"DestroyForce",
     [](const Call& c) {
         clear_members(c);
         destroys<Collection>(c);
     }},
    {"GroupClear", clear_members},
    {"ForceClear", clear_members},
    {"GroupAddUnit",
     [](const Call& c) { return add_member(c.stage, c.get<Collection>(0), c.get<Object>(1)); }},
    {"ForceAddPlayer",
     [](const Call& c) { return add_member(c.stage, c.get<Collection>(0), c.get<Object>(1)); }},
    {"GroupRemoveUnit",
     [](const Call& c) { return remove_member(c.stage, c.get<Collection>(0), c.get<Object>(1)); }},
    {"ForceRemovePlayer",
     [](const Call& c) { return remove_member(c.stage, c.get<Collection>(0), c.get<Object>(1)); }},
    {"BlzGroupAddGroupFast", changes_all<add_member>},
    {"BlzGroupRemoveGroupFast", changes_all<remove_member>},
    {"BlzGroupGetSize",
     [](const Call& c) { return static_cast<std::int32_t>(c.get<Collection>(0).members.size()); }},
    {"BlzGroupUnitAt", member_at},
    {"FirstOfGroup", first_member},
    {"IsUnitInGroup", [](const Call& c) { return contains(c, 1, c.get<Object>(0)); }},
    {"IsPlayerInForce", [](const Call& c) { return contains(c, 1, c.get<Object>(0)); }},
    {"IsUnitInForce", [](const Call& c) { return contains(c, 1, *c.unit().owner); }},
    {"BlzForceHasPlayer", [](const Call& c) { return contains(c, 0, c.player(1)); }},
    {"ForGroup", for_each_member<&Responses::enum_unit>},
    {"ForForce", for_each_member<&Responses::enum_player>},
    {"GetEnumUnit", responds<&Responses::enum_unit>},
    {"GetEnumPlayer", responds<&Responses::enum_player>},
    {"GetFilterUnit", responds<&Responses::filter_unit>},
    {"GetFilterPlayer", responds<&Responses::filter_player>},
    {"GroupEnumUnitsOfPlayer",
     [](const Call& c) {
         enumerate_units(c, 2, [owner = &c.player(1)](const Unit& unit) { return unit.owner == owner; });
     }},
    {"GroupEnumUnitsOfType", enumerate_of_type},
    {"GroupEnumUnitsOfTypeCounted", enumerate_of_type},
    {"GroupEnumUnitsInRect", enumerate_in_rect},
    {"GroupEnumUnitsInRectCounted", enumerate_in_rect},
    {"GroupEnumUnitsInRange", [](const Call& c) { enumerate_in_range(c, c.spot(1), 3); }},
    {"GroupEnumUnitsInRangeCounted", [](const Call& c) { enumerate_in_range(c, c.spot(1), 3); }},
    {"GroupEnumUnitsInRangeOfLoc", [](const Call& c) { enumerate_in_range(c, c.location(1), 2); }},
    {"GroupEnumUnitsInRangeOfLocCounted", [](const Call& c) { enumerate_in_range(c, c.location(1), 2); }},
    {"GroupEnumUnitsSelected", clear_members},
    {"ForceEnumPlayers",
     [](const Call& c) { enumerate_players(c, 1, [](const Player& /*any*/) { return true; }); }},
    {"ForceEnumPlayersCounted",
     [](const Call& c) { enumerate_players(c, 1, [](const Player& /*any*/) { return true; }); }},
    {"ForceEnumAllies",
     [](const Call& c) {
         enumerate_players(c, 2, [&](const Player& other) { return is_allied(c.player(1), other); });
     }},
    {"ForceEnumEnemies",
     [](const Call& c) {
         enumerate_players(c, 2, [&](const Player& other) { return is_enemy(c.stage, c.player(1), other); });
     }},
});

}  // namespace

std::span<const Native> group_natives() {
    return group_rows;
}

}  // namespace aurasim::script
