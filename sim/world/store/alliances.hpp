#pragma once

#include <array>
#include <utility>
#include <vector>

#include "sim/rules/definitions.hpp"
#include "sim/rules/target_mask.hpp"

namespace aurasim {

/// A bit for each player slot.
using Owners = std::uint32_t;

/// Who is allied to whom, and the relation that follows for each pair of slots.
class Alliances {
public:
    static constexpr std::size_t most_slots = 28;

    explicit Alliances(const Switches& switches)
        : switches_(switches), allies_(static_cast<std::size_t>(slots())) {
        allies_.back() = bit(slots()) - 1;  // Neutral Passive
    }

    [[nodiscard]] int slots() const { return switches_.slots(); }
    [[nodiscard]] bool has_slot(int slot) const { return slot >= 0 && slot < slots(); }

    /// True if that is a change.
    bool set(int player, int other, bool allied) {
        Owners& bits = allies_[static_cast<std::size_t>(player)];
        const Owners before = std::exchange(bits, allied ? bits | bit(other) : bits & ~bit(other));
        return bits != before;
    }

    /// The relation traits of a recipient that is not the provider.
    [[nodiscard]] Traits relation(int provider, int recipient) const {
        for (const Camp& camp : camps(provider)) {
            if ((camp.owners & bit(recipient)) != 0) return camp.relation | trait::not_self;
        }
        return 0;
    }

    /// Whose units, the provider itself apart, an aura of this player admits by their relation.
    [[nodiscard]] Owners audience(int provider, const TargetFilter& filter) const {
        Owners owners = 0;
        for (const Camp& camp : camps(provider)) {
            owners |= filter.admits_relation(camp.relation | trait::not_self) ? camp.owners : 0;
        }
        return owners;
    }

    [[nodiscard]] const std::vector<Owners>& bits() const { return allies_; }
    static Owners bit(int slot) { return 1U << static_cast<unsigned>(slot); }

private:
    struct Camp {
        Traits relation = 0;
        Owners owners = 0;
    };

    /// Each slot is in one.
    [[nodiscard]] std::array<Camp, 4> camps(int provider) const {
        const Owners others = (bit(slots()) - 1) & ~bit(provider);
        const Owners players = others & (bit(switches_.players + (switches_.creeps_are_enemies ? 1 : 0)) - 1);
        const Owners allies = allies_[static_cast<std::size_t>(provider)];
        return {{{trait::own, bit(provider)},
                 {trait::neutral, others & ~players},
                 {trait::ally, players & allies},
                 {trait::enemy, players & ~allies}}};
    }

    Switches switches_;
    std::vector<Owners> allies_;
};

}  // namespace aurasim
