#include "server/stream/view.hpp"

#include <unordered_map>

namespace aurasim {
namespace {

using Ids = std::span<const UnitId>;  // Ascending.

std::vector<UnitId> without(Ids ids, Ids others) {
    std::vector<UnitId> rest;
    std::ranges::set_difference(ids, others, std::back_inserter(rest));
    return rest;
}

void sort_and_unique(std::vector<UnitId>& ids) {
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void keep_only(Ids ids, Picture& picture) {
    const auto is_other = [&](const auto& each) { return !std::ranges::binary_search(ids, each.unit); };
    std::erase_if(picture.units, is_other);
    std::erase_if(picture.buffs, is_other);
    std::erase_if(picture.effects, is_other);
}

/// These units as they were before this tick's events.
Picture picture_before_events(const World& world, Ids ids) {
    if (ids.empty()) return {};
    std::vector<Event> theirs;
    std::ranges::copy_if(world.events(), std::back_inserter(theirs), [&](const Event& happened) {
        return std::ranges::binary_search(ids, unit_of(happened));
    });
    Picture picture = world.picture(ids);
    picture.undo(theirs);
    return picture;
}

UnitSummary by_filter(UnitSummary unit) {
    unit.by_filter = true;
    return unit;
}

void add_leaving(const Picture& leaving, std::vector<Event>& events) {
    for (const UnitBuff& buff : leaving.buffs) events.emplace_back(event::BuffRemove{buff});
    for (const UnitEffect& effect : leaving.effects) events.emplace_back(event::EffectDestroy{effect});
    for (const UnitSummary& unit : leaving.units) events.emplace_back(event::UnitRemove{by_filter(unit)});
}

void add_entering(const Picture& entering, std::vector<Event>& events) {
    for (const UnitSummary& unit : entering.units) events.emplace_back(event::UnitSpawn{by_filter(unit)});
    for (const UnitBuff& buff : entering.buffs) events.emplace_back(event::BuffAdd{buff});
    for (const UnitEffect& effect : entering.effects) events.emplace_back(event::EffectSpawn{effect});
}

/// Passes on the events of the `known` units. A unit that was spawned inside the view needs no made-up
/// events: its real ones are passed on from its spawn, and it is taken out of `entered`.
std::vector<Event> pass_on(std::span<const Event> all, Ids known, std::vector<UnitId>& entered) {
    std::unordered_map<UnitId, std::size_t> spawned_at;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const auto* spawn = std::get_if<event::UnitSpawn>(&all[index]);
        if (spawn != nullptr && std::ranges::binary_search(entered, spawn->unit))
            spawned_at[spawn->unit] = index;
    }
    std::vector<Event> events;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const UnitId unit = unit_of(all[index]);
        const auto spawned = spawned_at.find(unit);
        if (spawned == spawned_at.end() ? std::ranges::binary_search(known, unit) : index >= spawned->second)
            events.push_back(all[index]);
    }
    std::erase_if(entered, [&](UnitId unit) { return spawned_at.contains(unit); });
    return events;
}

/// A unit may have been unseen where it spawned, and have been placed and shown later in the tick. So the
/// viewer is told only where the units of others are now.
void hide_spawn_points(const World& world, Viewer viewer, std::vector<Event>& events) {
    for (Event& happened : events) {
        auto* spawn = std::get_if<event::UnitSpawn>(&happened);
        if (spawn == nullptr || world.is_allied_to(spawn->unit, viewer)) continue;
        if (const std::optional<UnitGlance> unit = world.glance(spawn->unit)) spawn->at = unit->at;
    }
}

/// A viewer feels the blows of units that it does not see, but learns neither who they are nor what they
/// carry.
void hide_sources(const World& world, Viewer viewer, std::vector<Event>& events) {
    for (Event& happened : events) {
        auto* combat = std::get_if<event::Combat>(&happened);
        if (combat == nullptr || world.is_allied_to(combat->source, viewer)) continue;
        if (world.rules()->may_be_on_an_item(combat->ability)) combat->ability = {};
        if (!world.is_seen_by(combat->source, viewer)) combat->source = 0;
    }
}

/// The units that have such an event in this tick so far.
template <class Kind>
std::vector<UnitId> units_with(const World& world) {
    std::vector<UnitId> ids;
    for (const Event& happened : world.events()) {
        if (const auto* found = std::get_if<Kind>(&happened)) ids.push_back(found->unit);
    }
    sort_and_unique(ids);
    return ids;
}

}  // namespace

std::vector<UnitId> View::admitted(const World& world, std::span<const UnitSummary> units) const {
    std::vector<UnitId> ids;
    for (const UnitSummary& unit : units) {
        if (filter_.admits(unit) && (!viewer_ || world.is_seen_by(unit.unit, viewer_)))
            ids.push_back(unit.unit);
    }
    sort_and_unique(ids);
    return ids;
}

std::size_t View::count_units(const World& world) const {
    std::vector<UnitSummary> units;
    world.list_units(units);
    return static_cast<std::size_t>(std::ranges::count_if(units, [&](const UnitSummary& unit) {
        return filter_.admits(unit) && (!viewer_ || world.is_seen_by(unit.unit, viewer_));
    }));
}

Picture View::start(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    known_ = admitted(world, units);
    Picture picture;
    if (world.events().empty()) {
        picture = world.picture(known_);
    } else {
        // Some of the coming tick's commands are applied already. Before them, other units may have been in
        // view.
        std::vector<UnitId> candidates = known_;
        for (const Event& pending : world.events()) candidates.push_back(unit_of(pending));
        sort_and_unique(candidates);
        picture = picture_before_events(world, candidates);
        known_ = admitted(world, picture.units);
        // Whether a unit that is gone could be seen is no longer known.
        if (viewer_) known_ = without(known_, units_with<event::UnitRemove>(world));
        keep_only(known_, picture);
    }
    history_.restart(world.tick(), known_);
    return picture;
}

std::vector<UnitId> View::lost_from_sight(const World& world, std::span<const UnitId> left) const {
    if (!viewer_ || left.empty()) return {};
    // A unit that was only removed keeps its real events. One that came back under its id may have been
    // unseen.
    const std::vector<UnitId> spawned = units_with<event::UnitSpawn>(world);
    std::vector<UnitId> lost;
    std::ranges::copy_if(left, std::back_inserter(lost), [&](UnitId unit) {
        return !world.is_seen_by(unit, viewer_) &&
               (world.glance(unit) || std::ranges::binary_search(spawned, unit));
    });
    return lost;
}

std::shared_ptr<const FrameContent> View::advance(const World& world, std::span<const UnitSummary> units,
                                                  Tick kept_ticks) {
    std::vector<UnitId> inside = admitted(world, units);
    std::vector<UnitId> entered = without(inside, known_);
    const std::vector<UnitId> left = without(known_, inside);
    const std::vector<UnitId> lost = lost_from_sight(world, left);
    if (!lost.empty()) known_ = without(known_, lost);

    std::vector<Event> events = pass_on(world.events(), known_, entered);
    if (viewer_) hide_spawn_points(world, viewer_, events);
    if (!tells_combat_) std::erase_if(events, is_combat);
    if (tells_combat_ && viewer_) hide_sources(world, viewer_, events);
    add_leaving(picture_before_events(world, lost), events);
    add_leaving(world.picture(without(left, lost)), events);
    add_entering(world.picture(entered), events);
    known_ = std::move(inside);
    auto frame = std::make_shared<const FrameContent>(FrameContent{world.tick(), std::move(events)});
    history_.add(frame, known_, kept_ticks);
    return frame;
}

std::vector<Event> View::refilter(const World& world, UnitFilter filter) {
    const std::vector<UnitId> before = known_;
    filter_ = std::move(filter);
    Picture entering = start(world);
    keep_only(without(known_, before), entering);
    std::vector<Event> events;
    add_leaving(picture_before_events(world, without(before, known_)), events);
    add_entering(entering, events);
    return events;
}

}  // namespace aurasim
