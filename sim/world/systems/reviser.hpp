#pragma once

#include "sim/world/systems/workspace.hpp"

namespace aurasim {

/// Units that are being refreshed together, in columns.
struct RefreshBlock {
    static constexpr std::size_t capacity = Survey::most_sites;
    static constexpr std::size_t rows_ahead = 12;  ///< How early a row is fetched.

    std::array<Slot, capacity> slots;
    std::array<Body*, capacity> bodies{};
    std::array<LeadRow*, capacity + rows_ahead> rows{};
    std::array<Point, capacity> places;
    std::array<unsigned, capacity> changes{};  ///< Of Changes.
};

using Sites = Picked<RefreshBlock::capacity>;

/// Brings units to what was derived for them, as far as that writes only the unit itself. It leaves the rest
/// in its Share, as Revisions.
class Reviser {
public:
    Reviser(Core& core, Share& share) : core_(core), share_(share) {}

    /// For units that have a LeadRow, and keep one.
    void take_leads(RefreshBlock& block, const Sites& changed, const Survey& survey);

    /// For any unit. It derives its auras, with their amounts.
    void take_in_full(const RefreshBlock& block, std::size_t site);

    /// New rates wait a block, while their Vitals are fetched. Call after the last.
    void renew_waiting_rates();

private:
    void take_new_speed(Body& body, const LeadRow& row) const;
    [[nodiscard]] bool holds_just(Slot slot, std::span<const HeldAura> auras) const;

    Core& core_;
    Share& share_;
    std::array<Slot, RefreshBlock::capacity> waiting_;
    std::size_t waiting_count_ = 0;
};

}  // namespace aurasim
