#pragma once

#include <array>
#include <bit>
#include <limits>

#include "sim/world/answers.hpp"

namespace aurasim {

/// Sorts after every aura, so that two lists of leads can be merged with no test for their ends.
inline constexpr Lead end_of_leads{std::numeric_limits<AuraId>::max(), 0};

/// The leads of a unit, by group, in one cache line. All the places after them hold `end_of_leads`, so rows
/// are compared and copied whole, with no branch on their length.
struct alignas(64) LeadRow {
    static constexpr std::size_t capacity = 7;

    std::array<Lead, capacity + 1> leads{end_of_leads, end_of_leads, end_of_leads, end_of_leads,
                                         end_of_leads, end_of_leads, end_of_leads, end_of_leads};

    template <class Visit>
    void for_each(Visit visit) const {
        for (const Lead* lead = leads.data(); lead->aura != end_of_leads.aura; ++lead) visit(*lead);
    }

    /// 0 if they are equal.
    [[nodiscard]] std::uint64_t difference_from(const LeadRow& other) const {
        std::uint64_t difference = 0;
        for (std::size_t index = 0; index < leads.size(); ++index) {
            difference |=
                std::bit_cast<std::uint64_t>(leads[index]) ^ std::bit_cast<std::uint64_t>(other.leads[index]);
        }
        return difference;
    }
};

}  // namespace aurasim
