#pragma once

#include <array>
#include <bit>
#include <limits>
#include <span>

#include "sim/model/values.hpp"

namespace aurasim {

/// Marks the end of a list of leads. It sorts after every aura, so a merge needs no test for a list's end.
inline constexpr Lead end_of_leads{std::numeric_limits<AuraId>::max(), 0};

/// The leads of a unit, by group, in one cache line. The unused places hold `end_of_leads`, so rows can be
/// compared and copied whole, whatever their length.
struct alignas(64) LeadRow {
    static constexpr std::size_t capacity = 7;

    std::array<Lead, capacity + 1> leads{end_of_leads, end_of_leads, end_of_leads, end_of_leads,
                                         end_of_leads, end_of_leads, end_of_leads, end_of_leads};

    /// HeldAura::lingers_until of one lead. That tick is a multiple of refresh_period, and one of the three
    /// from the latest such multiple on. So two bits say which it is, and they fit where the last end marker
    /// has no provider.
    [[nodiscard]] Tick lingers_until(std::size_t index, Tick now) const {
        const std::uint32_t code = leads[capacity].provider >> (2 * index) & 3U;
        const Tick period = now / refresh_period;
        return code == 0 ? 0 : (period + (code + 2 - period % 3) % 3) * refresh_period;
    }

    /// The lead must have no such tick yet.
    void set_lingers_until(std::size_t index, Tick tick) {
        if (tick != 0) leads[capacity].provider |= (1 + tick / refresh_period % 3) << (2 * index);
    }

    [[nodiscard]] bool has_lingering() const { return leads[capacity].provider != 0; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const Lead* lead = leads.data(); lead->aura != end_of_leads.aura; ++lead) visit(*lead);
    }

    /// The leads, without the unused places.
    [[nodiscard]] std::span<const Lead> used() const {
        std::size_t count = 0;
        for (const Lead& lead : leads) count += lead.aura != end_of_leads.aura ? 1 : 0;
        return {leads.data(), count};
    }

    /// Compares all places, so that it needs no branch.
    [[nodiscard]] bool differs_from(const LeadRow& other) const {
        std::uint64_t difference = 0;
        for (std::size_t index = 0; index < leads.size(); ++index) {
            difference |=
                std::bit_cast<std::uint64_t>(leads[index]) ^ std::bit_cast<std::uint64_t>(other.leads[index]);
        }
        return difference != 0;
    }
};

}  // namespace aurasim
