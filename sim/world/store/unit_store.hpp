#pragma once

#include <array>

#include "sim/world/saved_state.hpp"
#include "sim/world/store/lead_row.hpp"
#include "sim/world/store/unit_index.hpp"

namespace aurasim {

/// The units that are due in the same tick, side by side.
struct Shelf {
    LargeArray<Body> bodies;
    LargeArray<LeadRow> leads;
    LargeArray<Vitals> vitals;
    LargeArray<Details> details;
    ListPool<HeldAura> itemised_auras;
    ListPool<ShownEffect, 2> effects;
    std::vector<std::uint32_t> free;
};

/// Units by refresh phase, so that a tick reads one contiguous twentieth. Scenery has a shelf of its own
/// that is never due.
class UnitStore {
public:
    static constexpr std::uint32_t scenery_shelf = refresh_period;

    /// The id must be new.
    Slot add(UnitId id, bool scenery);

    /// The unit must hold no auras and no effects.
    void remove(Slot slot);

    [[nodiscard]] const UnitIndex& index() const { return index_; }
    [[nodiscard]] std::optional<Slot> find(UnitId id) const { return index_.find(id); }
    [[nodiscard]] std::size_t size() const { return index_.size(); }
    static bool is_scenery(Slot slot) { return slot.shelf() == scenery_shelf; }

    [[nodiscard]] const Shelf& shelf(std::uint32_t number) const { return shelves_[number]; }
    [[nodiscard]] Body& body(Slot slot) { return shelves_[slot.shelf()].bodies[slot.index()]; }
    [[nodiscard]] const Body& body(Slot slot) const { return shelves_[slot.shelf()].bodies[slot.index()]; }
    [[nodiscard]] Vitals& vitals(Slot slot) { return shelves_[slot.shelf()].vitals[slot.index()]; }
    [[nodiscard]] const Vitals& vitals(Slot slot) const {
        return shelves_[slot.shelf()].vitals[slot.index()];
    }
    [[nodiscard]] Details& details(Slot slot) { return shelves_[slot.shelf()].details[slot.index()]; }
    [[nodiscard]] const Details& details(Slot slot) const {
        return shelves_[slot.shelf()].details[slot.index()];
    }

    /// One of these two is empty; holdings.hpp reads whichever is not.
    [[nodiscard]] LeadRow& leads(Slot slot) { return shelves_[slot.shelf()].leads[slot.index()]; }
    [[nodiscard]] const LeadRow& leads(Slot slot) const { return shelves_[slot.shelf()].leads[slot.index()]; }
    [[nodiscard]] std::span<const HeldAura> itemised_auras(Slot slot) const {
        return shelves_[slot.shelf()].itemised_auras[details(slot).itemised_auras];
    }
    void set_itemised_auras(Slot slot, std::span<const HeldAura> auras) {
        shelves_[slot.shelf()].itemised_auras.assign(details(slot).itemised_auras, auras);
        body(slot).itemised = !auras.empty();
    }

    /// By ShownEffect::slot().
    [[nodiscard]] std::span<const ShownEffect> effects(Slot slot) const {
        return shelves_[slot.shelf()].effects[details(slot).effects];
    }
    void set_effects(Slot slot, std::span<const ShownEffect> effects);
    [[nodiscard]] std::size_t effect_count() const { return effect_count_; }

    /// In storage order, which differs between equal worlds: no result may depend on it.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t number = 0; number < shelves_.size(); ++number) {
            for (std::uint32_t index = 0; index < shelves_[number].bodies.size(); ++index) {
                if (shelves_[number].bodies[index].id != 0) visit(Slot::at(number, index));
            }
        }
    }

private:
    std::array<Shelf, refresh_period + 1> shelves_;
    UnitIndex index_;
    std::size_t effect_count_ = 0;
};

}  // namespace aurasim
