#pragma once

#include <array>

#include "sim/world/units/lead_row.hpp"
#include "sim/world/units/unit_index.hpp"

namespace aurasim {

/// The units of one refresh phase. Each array has one entry for each of them, at the unit's Slot::index().
struct PhaseBucket {
    LargeArray<Body> bodies;
    LargeArray<LeadRow> leads;
    LargeArray<Vitals> vitals;
    LargeArray<Details> details;
    ListPool<HeldAura> aura_lists;
    ListPool<ShownEffect, 2> effects;
    std::vector<std::uint32_t> free;
};

/// All units, stored by refresh phase. The units that are due in a tick then lie side by side, and the tick
/// reads one contiguous twentieth of the world. Scenery has a bucket of its own, which is never due.
class UnitStore {
public:
    static constexpr std::uint32_t scenery_bucket = refresh_period;

    /// The id must be new.
    Slot add(UnitId id, bool scenery);

    /// The unit must hold no auras and no effects.
    void remove(Slot slot);

    [[nodiscard]] const UnitIndex& index() const { return index_; }
    [[nodiscard]] std::optional<Slot> find(UnitId id) const { return index_.find(id); }
    [[nodiscard]] std::size_t size() const { return index_.size(); }
    static bool is_scenery(Slot slot) { return slot.bucket() == scenery_bucket; }

    [[nodiscard]] const PhaseBucket& bucket(std::uint32_t number) const { return buckets_[number]; }
    [[nodiscard]] Body& body(Slot slot) { return home(slot).bodies[slot.index()]; }
    [[nodiscard]] const Body& body(Slot slot) const { return home(slot).bodies[slot.index()]; }
    [[nodiscard]] Vitals& vitals(Slot slot) { return home(slot).vitals[slot.index()]; }
    [[nodiscard]] const Vitals& vitals(Slot slot) const { return home(slot).vitals[slot.index()]; }
    [[nodiscard]] Details& details(Slot slot) { return home(slot).details[slot.index()]; }
    [[nodiscard]] const Details& details(Slot slot) const { return home(slot).details[slot.index()]; }

    /// A unit's auras are in its row or in its list, never in both. state/held_auras.hpp reads either.
    [[nodiscard]] LeadRow& leads(Slot slot) { return home(slot).leads[slot.index()]; }
    [[nodiscard]] const LeadRow& leads(Slot slot) const { return home(slot).leads[slot.index()]; }
    [[nodiscard]] std::span<const HeldAura> aura_list(Slot slot) const {
        return home(slot).aura_lists[details(slot).aura_list];
    }
    void set_aura_list(Slot slot, std::span<const HeldAura> auras) {
        home(slot).aura_lists.assign(details(slot).aura_list, auras);
        body(slot).uses_aura_list = !auras.empty();
    }

    /// Sorted by ShownEffect::slot().
    [[nodiscard]] std::span<const ShownEffect> effects(Slot slot) const {
        return home(slot).effects[details(slot).effects];
    }
    void set_effects(Slot slot, std::span<const ShownEffect> effects);
    [[nodiscard]] std::size_t effect_count() const { return effect_count_; }

    /// Visits in storage order. That order differs between equal worlds, so no result may depend on it.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t number = 0; number < buckets_.size(); ++number) {
            for (std::uint32_t index = 0; index < buckets_[number].bodies.size(); ++index) {
                if (buckets_[number].bodies[index].id != 0) visit(Slot::at(number, index));
            }
        }
    }

private:
    [[nodiscard]] PhaseBucket& home(Slot slot) { return buckets_[slot.bucket()]; }
    [[nodiscard]] const PhaseBucket& home(Slot slot) const { return buckets_[slot.bucket()]; }

    std::array<PhaseBucket, refresh_period + 1> buckets_;
    UnitIndex index_;
    std::size_t effect_count_ = 0;
};

}  // namespace aurasim
