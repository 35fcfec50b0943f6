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
    bool is_retail = true;  ///< `--retail` turns it on.

    /// A switch is on when its member differs from the default.
    [[nodiscard]] constexpr bool is_on(const Switches& switches) const {
        return switches.*member != Switches().*member;
    }
    constexpr void turn_on(Switches& switches) const { switches.*member = !(Switches().*member); }
};

/// To add a switch, add a member to Switches and a row here. CONTRIBUTING.md has the recipe.
inline constexpr auto switch_rows = std::to_array<SwitchRow>({
    {"no-roc-compat", &Switches::roc_compat, "No default buff for Devotion Aura on Reign of Chaos data",
     /*is_retail=*/false},
    {"creeps-are-enemies", &Switches::creeps_are_enemies,
     "Neutral Hostile is an ally or an enemy, not neutral"},
    {"all-aura-art", &Switches::all_aura_art, "Every family shows its art"},
    {"gate-base-only", &Switches::gate_base_only,
     "regenType stops only regenHP, not Strength or Unholy Aura"},
    {"invisible-receive", &Switches::invisible_receive, "Invisible units receive auras"},
    {"art-while-healing", &Switches::art_while_healing,
     "A fountain's art shows only on a unit that is not full"},
    {"heroes-start-full", &Switches::heroes_start_full,
     "Changes nothing, since every hero spawns with full mana", /*is_retail=*/false},
    {"retail", &Switches::retail, "Play by the retail game's rules, which is the default with --map"},
});

// `players` and `stacking` take a value, and so have no row.
static_assert(member_count<Switches>() == switch_rows.size() + 2, "each on/off switch needs a row");

/// Chooses the retail rules: every switch in which they differ from OpenRealm's, stacking by buff among them.
constexpr void turn_on_retail(Switches& switches) {
    switches.stacking = Stacking::buff;
    for (const SwitchRow& row : switch_rows) {
        if (row.is_retail) row.turn_on(switches);
    }
}

/// The name of the set of rules that is in force, with the switches that differ from it: "retail, with
/// --stacking family".
std::string describe_rules(const Switches& switches);

}  // namespace aurasim
