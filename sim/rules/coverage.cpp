#include "sim/rules/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/rules/ability_table.hpp"
#include "sim/rules/passives.hpp"

namespace aurasim {
namespace {

// An entry stops counting once its code is simulated.
constexpr auto unsimulated_rows = std::to_array<UnsimulatedCode>({
    // Damage and healing over time, and channelled spells
    {"AOeq"_id, "Earthquake", "life and speed"},
    {"ANmo"_id, "Monsoon", "life"},
    {"ANst"_id, "Stampede", "life"},
    {"ANvc"_id, "Volcano", "life and speed"},
    {"AUls"_id, "Locust Swarm", "life"},
    {"ANcs"_id, "Cluster Rockets", "life and speed"},
    {"Amls"_id, "Aerial Shackles", "life and speed"},
    {"Amfl"_id, "Mana Flare", "life and armor"},
    {"ANto"_id, "Tornado (the summoning spell)", "life and speed"},
    {"Atsp"_id, "Tornado Spin", "speed"},
    {"Apts"_id, "Disease Cloud left by attacks", "life"},
    {"Abof"_id, "Burning Oil", "life"},
    {"Aliq"_id, "Liquid Fire", "life and speed"},
    {"ANdo"_id, "Doom", "life"},
    {"ANso"_id, "Soul Burn", "life"},
    {"ANpa"_id, "Parasite", "life"},
    {"Adev"_id, "Devour", "life"},
    {"ACdv"_id, "Devour", "life"},
    {"Advc"_id, "Devour (the digestion)", "life"},
    {"ANmr"_id, "Mind Rot", "mana"},
    {"Arep"_id, "Repair", "life"},
    {"Aren"_id, "Renew", "life"},
    {"Arst"_id, "Restore", "life"},
    {"Auns"_id, "Unsummon", "life"},
    {"AIdg"_id, "Ritual Dagger", "life"},

    // Poisons, and other things that an attack carries
    {"Apoi"_id, "Poison Sting", "life and speed"},
    {"Apo2"_id, "Poison Sting", "life and speed"},
    {"AEpa"_id, "Poison Arrows", "life and speed"},
    {"AIpb"_id, "Orb of Venom", "life"},
    {"Acor"_id, "Corrosive Breath", "life"},
    {"Afra"_id, "Frost Attack", "speed"},
    {"Afrz"_id, "Freezing Breath", "speed"},
    {"AIzb"_id, "Freeze Damage Bonus", "life and speed"},
    {"AIhu"_id, "Orb of Fire", "life"},
    {"AIlb"_id, "Orb of Lightning", "life"},
    {"AIsb"_id, "Orb of Slow", "life and speed"},
    {"ANbs"_id, "Orb of Darkness", "life"},
    {"AHca"_id, "Cold Arrows", "life and speed"},
    {"AHfa"_id, "Searing Arrows", "life"},
    {"ANba"_id, "Black Arrow", "life"},
    {"ANia"_id, "Incinerate", "life"},
    {"ANic"_id, "Incinerate", "life"},
    {"Afak"_id, "Orb of Annihilation", "life"},
    {"ANdb"_id, "Drunken Brawler", "life"},
    {"ANde"_id, "Demolish", "life"},
    {"Aaab"_id, "Sundering Blades", "life"},
    {"Aroc"_id, "Barrage", "life"},
    {"Aflk"_id, "Flak Cannons", "life"},
    {"Afsh"_id, "Fragmentation Shards", "life"},
    {"Amgl"_id, "Moon Glaive", "life"},
    {"Asth"_id, "Storm Hammers", "life"},
    {"Aimp"_id, "Impaling Bolt", "life"},
    {"Agra"_id, "War Club", "life"},
    {"AIaa"_id, "Tome of Damage", "life"},

    // Defences
    {"Arbr"_id, "Reinforced Burrows", "armor"},
    {"Aspl"_id, "Spirit Link", "life"},
    {"Adef"_id, "Defend", "life and speed"},
    {"AIdd"_id, "Defend (from an item)", "life"},
    {"Amdf"_id, "Magic Defense", "life and speed"},
    {"Aams"_id, "Anti-magic Shell", "life"},
    {"Aami"_id, "Anti-magic Shell", "life"},
    {"AOvd"_id, "Big Bad Voodoo", "life"},
    {"Apsh"_id, "Phase Shift", "life"},
    {"Aetl"_id, "Ethereal", "life"},
    {"AUfa"_id, "Frost Armor", "armor and speed"},
    {"AIgl"_id, "Glyph of Fortification", "life and armor"},

    // Instant damage, healing and mana
    {"ANfl"_id, "Forked Lightning", "life"},
    {"ANfd"_id, "Finger of Death", "life"},
    {"ANbf"_id, "Breath of Fire", "life"},
    {"ACbf"_id, "Breath of Frost", "life"},
    {"AEfk"_id, "Fan of Knives", "life"},
    {"AUim"_id, "Impale", "life and speed"},
    {"AUin"_id, "Inferno", "life and speed"},
    {"ANin"_id, "Inferno", "life and speed"},
    {"Alam"_id, "Sacrifice", "life"},
    {"Asac"_id, "Sacrifice", "life"},
    {"Adtn"_id, "Detonate", "life and mana"},
    {"Adda"_id, "Damage on death", "life"},
    {"Amin"_id, "Land Mine", "life"},
    {"Asds"_id, "Kaboom!", "life"},
    {"Auco"_id, "Unstable Concoction", "life"},
    {"AIdm"_id, "Area damage to trees and walls", "life"},
    {"ANtm"_id, "Transmute", "life"},
    {"ANdc"_id, "Dark Conversion", "life"},

    // Dispels, which end timed buffs and hurt summoned units
    {"Adch"_id, "Disenchant", "life and timed buffs"},
    {"AIdc"_id, "Chain Dispel", "life and timed buffs"},
    {"Asps"_id, "Spell Steal", "timed buffs"},
    {"AIlp"_id, "Purge (from an item)", "speed and timed buffs"},

    // Speed and control
    {"Afzy"_id, "Frenzy", "speed"},
    {"Auuf"_id, "Incite Unholy Frenzy", "life and speed"},
    {"AIsp"_id, "Potion of Speed", "speed"},
    {"ANbr"_id, "Battle Roar", "armor and damage"},
    {"ANdh"_id, "Drunken Haze", "speed"},
    {"Aclf"_id, "Cloud", "speed"},
    {"ANsi"_id, "Silence", "speed"},
    {"AHbn"_id, "Banish", "speed"},
    {"Aweb"_id, "Web", "speed"},
    {"AIwb"_id, "Web (from an item)", "speed"},
    {"ACsp"_id, "Creep Sleep", "speed"},
    {"Acyc"_id, "Cyclone", "speed"},
    {"AOhx"_id, "Hex", "speed"},
    {"Aply"_id, "Polymorph", "speed"},
    {"Asta"_id, "Stasis Trap", "speed"},

    // Changes of form, and permanent gains
    {"ANrg"_id, "Robo-Goblin", "life and armor"},
    {"ANeg"_id, "Engineering Upgrade", "speed"},
    {"ANsu"_id, "Submerge", "speed"},
    {"Aave"_id, "Destroyer Form", "life and mana"},
    {"Aphx"_id, "Phoenix Egg", "life"},
    {"Acpf"_id, "Corporeal Form", "life"},
    {"Aetf"_id, "Ethereal Form", "life"},
    {"Amil"_id, "Call to Arms", "armor and speed"},
    {"Amic"_id, "Call to Arms", "armor and speed"},
    {"Aroo"_id, "Root", "armor and speed"},
    {"Acha"_id, "Chaos", "life and armor"},
    {"AIem"_id, "Tome of Experience", "life, mana and armor"},
    {"AIlm"_id, "Tome of Power", "life, mana and armor"},

    // Coming back to life
    {"AIrb"_id, "Rune of Rebirth", "life"},
});

}  // namespace

bool is_simulated_code(Rawcode code) {
    return find_family(code) != nullptr || find_passive(code) != nullptr || code == spellbook_code ||
           find_ability_row(code) != nullptr;
}

std::span<const UnsimulatedCode> unsimulated_codes() {
    return unsimulated_rows;
}

const UnsimulatedCode* find_unsimulated(Rawcode code) {
    const auto* found = std::ranges::find(unsimulated_rows, code, &UnsimulatedCode::code);
    return found == unsimulated_rows.end() || is_simulated_code(code) ? nullptr : found;
}

std::string what_is_left_out(const Definitions& rules, const Ability& ability) {
    if (const UnsimulatedCode* row = find_unsimulated(ability.code)) {
        return fmt::format("{} is not simulated; in the game it affects {}", row->name, row->changes);
    }
    const bool lacks_its_numbers =
        ability.ranks.empty() || (code_has<part::Cast>(ability.code) && !can_act(rules, ability));
    if (!lacks_its_numbers || !is_simulated_code(ability.code)) return {};
    return "this world carries rules from before that was simulated; start a new one from the game data";
}

}  // namespace aurasim
