#pragma once

#include <array>
#include <string_view>

#include "sim/base/member_count.hpp"
#include "sim/rules/definitions.hpp"

namespace aurasim {

/// An on/off member of Switches. The command line, saved files and the tests all go through these rows.
struct SwitchRow {
    std::string_view name;  ///< Its flag, without the dashes. Files store this name, so it never changes.
    bool Switches::*member;
    std::string_view help;

    /// A switch is on when its member differs from the default.
    [[nodiscard]] constexpr bool is_on(const Switches& switches) const {
        return switches.*member != Switches().*member;
    }
    constexpr void turn_on(Switches& switches) const { switches.*member = !(Switches().*member); }
};

/// To add a switch, add a member to Switches and a row here. docs/architecture.md has the recipe.
inline constexpr auto switch_rows = std::to_array<SwitchRow>({
    {"no-roc-compat", &Switches::roc_compat, "No default buff for Devotion Aura on Reign of Chaos data"},
    {"creeps-are-enemies", &Switches::creeps_are_enemies,
     "Neutral Hostile is an ally or an enemy, not neutral"},
    {"all-aura-art", &Switches::all_aura_art, "Every family shows its art"},
});

// `players` and `stacking` take a value, and so have no row.
static_assert(member_count<Switches>() == switch_rows.size() + 2, "each on/off switch needs a row");

}  // namespace aurasim
