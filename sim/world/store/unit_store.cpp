#include "sim/world/store/unit_store.hpp"

namespace aurasim {

Slot UnitStore::add(UnitId id, bool scenery) {
    const std::uint32_t number = scenery ? scenery_shelf : id % refresh_period;
    Shelf& home = shelves_[number];
    if (home.free.empty()) {
        home.free.push_back(static_cast<std::uint32_t>(home.bodies.size()));
        home.bodies.emplace_back();
        home.leads.emplace_back();
        home.vitals.emplace_back();
        home.details.emplace_back();
    }
    const Slot slot = Slot::at(number, home.free.back());
    home.free.pop_back();
    body(slot).id = id;
    index_.insert(id, slot);
    return slot;
}

void UnitStore::remove(Slot slot) {
    index_.erase(body(slot).id);
    body(slot) = {};
    vitals(slot) = {};
    details(slot) = {};
    shelves_[slot.shelf()].free.push_back(slot.index());
}

void UnitStore::set_effects(Slot slot, std::span<const ShownEffect> effects) {
    ListRef& list = details(slot).effects;
    effect_count_ = effect_count_ + effects.size() - list.size;
    shelves_[slot.shelf()].effects.assign(list, effects);
}

}  // namespace aurasim
