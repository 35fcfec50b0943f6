#include "server/stream/view.hpp"

#include <unordered_map>

namespace aurasim {
namespace {

std::vector<UnitId> admitted(const UnitFilter& filter, std::span<const UnitSummary> units) {
    std::vector<UnitId> ids;
    for (const UnitSummary& unit : units) {
        if (filter.admits(unit)) ids.push_back(unit.unit);
    }
    std::ranges::sort(ids);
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

Picture View::start(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::vector<UnitId> candidates = admitted(filter_, units);
    for (const Event& pending : world.events()) candidates.push_back(unit_of(pending));
    std::ranges::sort(candidates);
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());

    Picture picture = world.picture(candidates);
    picture.undo(world.events());
    known_ = admitted(filter_, picture.units);
    const auto is_outside = [&](const auto& each) { return !std::ranges::binary_search(known_, each.unit); };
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
