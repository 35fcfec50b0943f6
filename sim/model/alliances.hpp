#pragma once

#include <utility>
#include <vector>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// A set of player slots, one bit each.
using Owners = std::uint32_t;

/// Who is allied to whom, and the relation that follows. An alliance holds in one direction only.
class Alliances {
public:
    static constexpr std::size_t max_slots = 28;

    /// At the start Neutral Passive, the last slot, is allied to everyone, and nobody else to anyone.
    explicit Alliances(const Switches& switches)
        : switches_(switches), allies_(static_cast<std::size_t>(slots())) {
        allies_.back() = bit(slots()) - 1;
    }

    [[nodiscard]] int slots() const { return switches_.slots(); }
    [[nodiscard]] bool has_slot(int slot) const { return slot >= 0 && slot < slots(); }

    /// Returns true if that changed anything.
    bool set(int player, int other, bool allied) {
        Owners& bits = allies_[static_cast<std::size_t>(player)];
        const Owners before = std::exchange(bits, allied ? bits | bit(other) : bits & ~bit(other));
        return bits != before;
    }

    [[nodiscard]] bool is_allied(int player, int other) const {
        return (allies_[static_cast<std::size_t>(player)] & bit(other)) != 0;
    }

    /// How `player` sees a unit of `other`: as its own, a neutral, an ally or an enemy.
    [[nodiscard]] Traits relation(int player, int other) const {
        if (other == player) return trait::own;
        if (is_neutral(other)) return trait::neutral;
        return is_allied(player, other) ? trait::ally : trait::enemy;
    }

    [[nodiscard]] bool is_friend(int player, int other) const {
        return (relation(player, other) & (trait::own | trait::ally)) != 0;
    }

    /// A foe is an enemy, or Neutral Hostile where that counts as neutral.
    [[nodiscard]] bool is_foe(int player, int other) const {
        const Traits seen_as = relation(player, other);
        return seen_as == trait::enemy || (seen_as == trait::neutral && other == switches_.players);
    }

    [[nodiscard]] Owners foes_of(int player) const {
        const Owners players = bit(switches_.players) - 1;
        const Owners hostile = is_foe(player, switches_.players) ? bit(switches_.players) : 0;
        return (players & ~allies_[static_cast<std::size_t>(player)] & ~bit(player)) | hostile;
    }

    /// The slots for which relation() gives this.
    [[nodiscard]] Owners seen_as(int player, Traits relation) const {
        const Owners others = (bit(slots()) - 1) & ~bit(player);
        const Owners neutrals = ~(bit(switches_.players + (switches_.creeps_are_enemies ? 1 : 0)) - 1);
        const Owners allies = allies_[static_cast<std::size_t>(player)];
        if (relation == trait::own) return bit(player);
        if (relation == trait::neutral) return others & neutrals;
        return others & ~neutrals & (relation == trait::ally ? allies : ~allies);
    }

    /// For each slot, the slots that it is allied to.
    [[nodiscard]] const std::vector<Owners>& bits() const { return allies_; }
    static Owners bit(int slot) { return 1U << static_cast<unsigned>(slot); }

private:
    [[nodiscard]] bool is_neutral(int slot) const {
        const int neutral_hostile = switches_.players;
        return slot == neutral_hostile ? !switches_.creeps_are_enemies : slot > neutral_hostile;
    }

    Switches switches_;
    std::vector<Owners> allies_;
};

}  // namespace aurasim
