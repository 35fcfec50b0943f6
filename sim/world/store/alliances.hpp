#pragma once

#include <array>
#include <vector>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// Who is allied to whom, and the relation that follows for each pair of slots.
class Alliances {
public:
    static constexpr std::size_t most_slots = 28;

    /// For each provider's owner, the relation traits of one recipient that is not the provider.
    using Relations = std::array<Traits, most_slots>;

    explicit Alliances(const Switches& switches)
        : switches_(switches), allies_(static_cast<std::size_t>(slots())) {
        allies_.back() = (1U << static_cast<unsigned>(slots())) - 1;  // Neutral Passive
        for (int provider = 0; provider < slots(); ++provider) {
            for (int recipient = 0; recipient < slots(); ++recipient) relate(provider, recipient);
        }
    }

    [[nodiscard]] int slots() const { return switches_.slots(); }
    [[nodiscard]] bool has_slot(int slot) const { return slot >= 0 && slot < slots(); }

    void set(int player, int other, bool allied) {
        std::uint32_t& bits = allies_[static_cast<std::size_t>(player)];
        bits = allied ? bits | bit(other) : bits & ~bit(other);
        relate(player, other);
    }

    [[nodiscard]] const Relations& towards(std::uint8_t recipient) const { return relations_[recipient]; }
    [[nodiscard]] const std::vector<std::uint32_t>& bits() const { return allies_; }
    static std::uint32_t bit(int slot) { return 1U << static_cast<unsigned>(slot); }

private:
    [[nodiscard]] Traits relation(int provider, int recipient) const {
        if (provider == recipient) return trait::own;
        const int first_neutral = switches_.players + (switches_.creeps_are_enemies ? 1 : 0);
        if (recipient >= first_neutral) return trait::neutral;
        return (allies_[static_cast<std::size_t>(provider)] & bit(recipient)) != 0 ? trait::ally
                                                                                   : trait::enemy;
    }
    void relate(int provider, int recipient) {
        relations_[static_cast<std::size_t>(recipient)][static_cast<std::size_t>(provider)] =
            relation(provider, recipient) | trait::not_self;
    }

    Switches switches_;
    std::vector<std::uint32_t> allies_;
    std::array<Relations, most_slots> relations_{};
};

}  // namespace aurasim
