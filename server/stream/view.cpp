#include "server/stream/view.hpp"

#include <unordered_map>

namespace aurasim {
namespace {

std::vector<UnitId> admitted(const UnitFilter& filter, std::span<const UnitSummary> units) {
    std::vector<UnitId> ids;
    for (const UnitSummary& unit : units) {
        if (filter.admits(unit)) ids.push_back(unit.unit);
    }
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
    return ids;
}

std::vector<UnitId> without(std::span<const UnitId> ids, std::span<const UnitId> others) {
    std::vector<UnitId> rest;
    std::ranges::set_difference(ids, others, std::back_inserter(rest));
    return rest;
}

UnitSummary by_filter(UnitSummary unit) {
    unit.by_filter = true;
    return unit;
}

}  // namespace

std::size_t View::count_units(const World& world) const {
    std::vector<UnitSummary> units;
    world.list_units(units);
    return static_cast<std::size_t>(
        std::ranges::count_if(units, [&](const UnitSummary& unit) { return filter_.admits(unit); }));
}

Picture View::start(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    known_ = admitted(filter_, units);
    if (world.events().empty()) return world.picture(known_);

    // Some of the coming tick's commands are applied already. Before them, other units may have been in view.
    std::vector<UnitId> candidates = known_;
    for (const Event& pending : world.events()) candidates.push_back(unit_of(pending));
    const auto touched = candidates.begin() + std::ssize(known_);
    std::sort(touched, candidates.end());
    std::inplace_merge(candidates.begin(), touched, candidates.end());
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());

    Picture picture = world.picture(candidates);
    picture.undo(world.events());
    known_ = admitted(filter_, picture.units);
    const std::vector<UnitId> outside = without(candidates, known_);
    const auto is_outside = [&](const auto& each) { return std::ranges::binary_search(outside, each.unit); };
    std::erase_if(picture.units, is_outside);
    std::erase_if(picture.buffs, is_outside);
    std::erase_if(picture.effects, is_outside);
    return picture;
}

std::vector<Event> View::advance(const World& world, std::span<const UnitSummary> units) {
    std::vector<UnitId> inside = admitted(filter_, units);
    std::vector<UnitId> entered = without(inside, known_);
    const std::span<const Event> all = world.events();

    // A unit that was spawned inside the view needs no made-up events. Its real ones are passed on, from its
    // spawn.
    std::unordered_map<UnitId, std::size_t> spawned_at;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const auto* spawn = std::get_if<event::UnitSpawn>(&all[index]);
        if (spawn != nullptr && std::ranges::binary_search(entered, spawn->unit)) {
            spawned_at[spawn->unit] = index;
        }
    }
    std::vector<Event> events;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const UnitId unit = unit_of(all[index]);
        const auto spawned = spawned_at.find(unit);
        if (spawned == spawned_at.end() ? std::ranges::binary_search(known_, unit)
                                        : index >= spawned->second) {
            events.push_back(all[index]);
        }
    }
    std::erase_if(entered, [&](UnitId unit) { return spawned_at.contains(unit); });

    const Picture leaving = world.picture(without(known_, inside));
    for (const UnitBuff& buff : leaving.buffs) events.emplace_back(event::BuffRemove{buff});
    for (const UnitEffect& effect : leaving.effects) events.emplace_back(event::EffectDestroy{effect});
    for (const UnitSummary& unit : leaving.units) events.emplace_back(event::UnitRemove{by_filter(unit)});
    const Picture arriving = world.picture(entered);
    for (const UnitSummary& unit : arriving.units) events.emplace_back(event::UnitSpawn{by_filter(unit)});
    for (const UnitBuff& buff : arriving.buffs) events.emplace_back(event::BuffAdd{buff});
    for (const UnitEffect& effect : arriving.effects) events.emplace_back(event::EffectSpawn{effect});
    known_ = std::move(inside);
    return events;
}

}  // namespace aurasim
