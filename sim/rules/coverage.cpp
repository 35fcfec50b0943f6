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
    {"Apxf"_id, "Phoenix Fire", "life"},
    {"AEtq"_id, "Tranquility", "life"},
    {"Acan"_id, "Cannibalize", "life"},
    {"Aeat"_id, "Eat Tree", "life"},
    {"AEsf"_id, "Starfall", "life"},
    {"AHbz"_id, "Blizzard", "life"},
    {"ANrf"_id, "Rain of Fire", "life"},
    {"AHfs"_id, "Flame Strike", "life"},
    {"AUdd"_id, "Death and Decay", "life"},
    {"AOeq"_id, "Earthquake", "life and speed"},
    {"ANmo"_id, "Monsoon", "life"},
    {"ANst"_id, "Stampede", "life"},
    {"ANvc"_id, "Volcano", "life and speed"},
    {"AOww"_id, "Bladestorm", "life"},
    {"AUls"_id, "Locust Swarm", "life"},
    {"ANhs"_id, "Healing Spray", "life"},
    {"ANcs"_id, "Cluster Rockets", "life and speed"},
    {"AHdr"_id, "Life Drain or Siphon Mana", "life and mana"},
    {"Amls"_id, "Aerial Shackles", "life and speed"},
    {"Alsh"_id, "Lightning Shield", "life"},
    {"Amfl"_id, "Mana Flare", "life and armor"},
    {"ANto"_id, "Tornado (the summoning spell)", "life and speed"},
    {"Atsp"_id, "Tornado Spin", "speed"},
    {"Apts"_id, "Disease Cloud left by attacks", "life"},
    {"Abof"_id, "Burning Oil", "life"},
    {"Aliq"_id, "Liquid Fire", "life and speed"},
    {"ANdo"_id, "Doom", "life"},
    {"ANso"_id, "Soul Burn", "life"},
    {"ANab"_id, "Acid Bomb", "life and armor"},
    {"ANpa"_id, "Parasite", "life"},
    {"AEsh"_id, "Shadow Strike", "life and speed"},
    {"AEer"_id, "Entangling Roots", "life and speed"},
    {"Adev"_id, "Devour", "life"},
    {"ACdv"_id, "Devour", "life"},
    {"Advc"_id, "Devour (the digestion)", "life"},
    {"ANsa"_id, "Staff of Sanctuary", "life"},
    {"ANmr"_id, "Mind Rot", "mana"},
    {"Arep"_id, "Repair", "life"},
    {"Aren"_id, "Renew", "life"},
    {"Arst"_id, "Restore", "life"},
    {"Auns"_id, "Unsummon", "life"},
    {"AIdg"_id, "Ritual Dagger", "life"},

    // Poisons, and other things that an attack carries
    {"Aven"_id, "Envenomed Spears", "life"},
    {"Apoi"_id, "Poison Sting", "life and speed"},
    {"Apo2"_id, "Poison Sting", "life and speed"},
    {"Aspo"_id, "Slow Poison", "life and speed"},
    {"AEpa"_id, "Poison Arrows", "life and speed"},
    {"AIpb"_id, "Orb of Venom", "life"},
    {"Acor"_id, "Corrosive Breath", "life"},
    {"Afra"_id, "Frost Attack", "speed"},
    {"Afrb"_id, "Frost Breath", "speed"},
    {"Afrz"_id, "Freezing Breath", "speed"},
    {"AIob"_id, "Orb of Frost", "life and speed"},
    {"AIzb"_id, "Freeze Damage Bonus", "life and speed"},
    {"AIfb"_id, "Orb of Fire", "life"},
    {"AIhu"_id, "Orb of Fire", "life"},
    {"AIlb"_id, "Orb of Lightning", "life"},
    {"AIsb"_id, "Orb of Slow", "life and speed"},
    {"AIcb"_id, "Orb of Corruption", "life and armor"},
    {"ANbs"_id, "Orb of Darkness", "life"},
    {"AHca"_id, "Cold Arrows", "life and speed"},
    {"AHfa"_id, "Searing Arrows", "life"},
    {"ANba"_id, "Black Arrow", "life"},
    {"ANia"_id, "Incinerate", "life"},
    {"ANic"_id, "Incinerate", "life"},
    {"Afak"_id, "Orb of Annihilation", "life"},
    {"Afbk"_id, "Feedback", "life and mana"},
    {"AHbh"_id, "Bash", "life and speed"},
    {"AOcr"_id, "Critical Strike", "life"},
    {"ANdb"_id, "Drunken Brawler", "life"},
    {"ANca"_id, "Cleaving Attack", "life"},
    {"Awar"_id, "Pulverize", "life"},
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
    {"AIpv"_id, "Vampiric Potion", "life"},

    // Defences
    {"AEev"_id, "Evasion", "life"},
    {"Acrs"_id, "Curse", "life"},
    {"Arbr"_id, "Reinforced Burrows", "armor"},
    {"Assk"_id, "Hardened Skin", "life"},
    {"AUts"_id, "Spiked Carapace", "life and armor"},
    {"Aspi"_id, "Spiked Barricades", "life"},
    {"ANms"_id, "Mana Shield", "life and mana"},
    {"Aspl"_id, "Spirit Link", "life"},
    {"Adef"_id, "Defend", "life and speed"},
    {"AIdd"_id, "Defend (from an item)", "life"},
    {"Amdf"_id, "Magic Defense", "life and speed"},
    {"AIsr"_id, "Spell Damage Reduction", "life"},
    {"Amim"_id, "Spell Immunity", "life"},
    {"Aams"_id, "Anti-magic Shell", "life"},
    {"Aami"_id, "Anti-magic Shell", "life"},
    {"AHds"_id, "Divine Shield", "life"},
    {"AIvu"_id, "Potion of Invulnerability", "life"},
    {"AOvd"_id, "Big Bad Voodoo", "life"},
    {"Apsh"_id, "Phase Shift", "life"},
    {"Aetl"_id, "Ethereal", "life"},
    {"AUfa"_id, "Frost Armor", "armor and speed"},
    {"AUfu"_id, "Frost Armor", "armor and speed"},
    {"AIda"_id, "Scroll of Protection", "armor"},
    {"AIgl"_id, "Glyph of Fortification", "life and armor"},

    // Instant damage, healing and mana
    {"AHhb"_id, "Holy Light", "life"},
    {"AUdc"_id, "Death Coil", "life"},
    {"AUdp"_id, "Death Pact", "life"},
    {"AUdr"_id, "Dark Ritual", "mana"},
    {"AOhw"_id, "Healing Wave", "life"},
    {"AOcl"_id, "Chain Lightning", "life"},
    {"ANfl"_id, "Forked Lightning", "life"},
    {"ANfd"_id, "Finger of Death", "life"},
    {"AOsh"_id, "Shockwave", "life"},
    {"AUcs"_id, "Carrion Swarm", "life"},
    {"ANbf"_id, "Breath of Fire", "life"},
    {"ACbf"_id, "Breath of Frost", "life"},
    {"AEfk"_id, "Fan of Knives", "life"},
    {"AEmb"_id, "Mana Burn", "life and mana"},
    {"AHtb"_id, "Storm Bolt", "life and speed"},
    {"ANfb"_id, "Firebolt", "life and speed"},
    {"ACtb"_id, "Hurl Boulder", "life and speed"},
    {"AHtc"_id, "Thunder Clap", "life and speed"},
    {"ACtc"_id, "Slam", "life and speed"},
    {"AOws"_id, "War Stomp", "life and speed"},
    {"AUfn"_id, "Frost Nova", "life and speed"},
    {"AUim"_id, "Impale", "life and speed"},
    {"AUin"_id, "Inferno", "life and speed"},
    {"ANin"_id, "Inferno", "life and speed"},
    {"Aste"_id, "Mana Steal", "mana"},
    {"Alam"_id, "Sacrifice", "life"},
    {"Asac"_id, "Sacrifice", "life"},
    {"Aabs"_id, "Absorb Mana", "mana"},
    {"Advm"_id, "Devour Magic", "life and mana"},
    {"Adtn"_id, "Detonate", "life and mana"},
    {"Adda"_id, "Damage on death", "life"},
    {"Amin"_id, "Land Mine", "life"},
    {"Asds"_id, "Kaboom!", "life"},
    {"Auco"_id, "Unstable Concoction", "life"},
    {"AIdm"_id, "Area damage to trees and walls", "life"},
    {"ANtm"_id, "Transmute", "life"},
    {"ANdc"_id, "Dark Conversion", "life"},

    // Dispels, which end timed buffs and hurt summoned units
    {"Adis"_id, "Dispel Magic", "life and timed buffs"},
    {"Aadm"_id, "Abolish Magic", "life and timed buffs"},
    {"Adch"_id, "Disenchant", "life and timed buffs"},
    {"AIdi"_id, "Dispel (from an item)", "life and timed buffs"},
    {"AIdc"_id, "Chain Dispel", "life and timed buffs"},
    {"Asps"_id, "Spell Steal", "timed buffs"},
    {"Aprg"_id, "Purge", "speed and timed buffs"},
    {"AIlp"_id, "Purge (from an item)", "speed and timed buffs"},

    // Speed and control
    {"Absk"_id, "Berserk", "life and speed"},
    {"Afzy"_id, "Frenzy", "speed"},
    {"Auuf"_id, "Incite Unholy Frenzy", "life and speed"},
    {"AOwk"_id, "Wind Walk", "speed"},
    {"AIsa"_id, "Scroll of Speed", "speed"},
    {"AIsp"_id, "Potion of Speed", "speed"},
    {"ANbr"_id, "Battle Roar", "armor and damage"},
    {"ANht"_id, "Howl of Terror", "armor and damage"},
    {"ANdh"_id, "Drunken Haze", "speed"},
    {"Aclf"_id, "Cloud", "speed"},
    {"ANsi"_id, "Silence", "speed"},
    {"AHbn"_id, "Banish", "speed"},
    {"Aens"_id, "Ensnare", "speed"},
    {"Aweb"_id, "Web", "speed"},
    {"AIwb"_id, "Web (from an item)", "speed"},
    {"AUsl"_id, "Sleep", "speed"},
    {"ACsp"_id, "Creep Sleep", "speed"},
    {"Acyc"_id, "Cyclone", "speed"},
    {"AOhx"_id, "Hex", "speed"},
    {"Aply"_id, "Polymorph", "speed"},
    {"Asta"_id, "Stasis Trap", "speed"},

    // Changes of form, and permanent gains
    {"AHav"_id, "Avatar", "life and armor"},
    {"AEme"_id, "Metamorphosis", "life and armor"},
    {"ANcr"_id, "Chemical Rage", "speed"},
    {"ANrg"_id, "Robo-Goblin", "life and armor"},
    {"ANeg"_id, "Engineering Upgrade", "speed"},
    {"Abrf"_id, "Bear Form", "life and armor"},
    {"Arav"_id, "Storm Crow Form", "armor and speed"},
    {"Astn"_id, "Stone Form", "life, armor and speed"},
    {"Abur"_id, "Burrow", "life and speed"},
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
    {"AOre"_id, "Reincarnation", "life"},
    {"ACrn"_id, "Reincarnation", "life"},
    {"AIrc"_id, "Ankh of Reincarnation", "life"},
    {"AHre"_id, "Resurrection", "life"},
    {"AIrs"_id, "Scroll of Resurrection", "life"},
    {"AIrb"_id, "Rune of Rebirth", "life"},
    {"Aast"_id, "Ancestral Spirit", "life"},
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
