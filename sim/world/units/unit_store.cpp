#include "sim/world/units/unit_store.hpp"

#include "sim/model/cadence.hpp"

namespace aurasim {

Slot UnitStore::add(UnitId id, bool scenery) {
    const std::uint32_t number = scenery ? scenery_bucket : refresh_phase(id);
    PhaseBucket& bucket = buckets_[number];
    if (bucket.free.empty()) {
        bucket.free.push_back(static_cast<std::uint32_t>(bucket.bodies.size()));
        bucket.bodies.emplace_back();
        bucket.leads.emplace_back();
        bucket.vitals.emplace_back();
        bucket.details.emplace_back();
    }
    const Slot slot = Slot::at(number, bucket.free.back());
    bucket.free.pop_back();
    body(slot).id = id;
    index_.insert(id, slot);
    return slot;
}

void UnitStore::remove(Slot slot) {
    index_.erase(body(slot).id);
    body(slot) = {};
    vitals(slot) = {};
    details(slot) = {};
    home(slot).free.push_back(slot.index());
}

void UnitStore::set_effects(Slot slot, std::span<const ShownEffect> effects) {
    ListRef& list = details(slot).effects;
    effect_count_ = effect_count_ + effects.size() - list.size;
    home(slot).effects.assign(list, effects);
}

}  // namespace aurasim
