#include "sim/rules/passives.hpp"

#include <algorithm>

namespace aurasim {
namespace {

template <Amount Passives::*bonus, DataSlot slot = data_a>
void add_data(Passives& sum, const Rank& rank) {
    sum.*bonus += rank.data[slot];
}

template <bool Passives::*flag>
void raise(Passives& sum, const Rank& /*rank*/) {
    sum.*flag = true;
}

template <std::optional<Amount> Passives::*bonus>
void keep_greatest_a(Passives& sum, const Rank& rank) {
    sum.*bonus = std::max((sum.*bonus).value_or(rank.data[data_a]), rank.data[data_a]);
}

void add_speed(Passives& sum, const Rank& rank) {
    add_data<&Passives::speed_of_all>(sum, rank);
    keep_greatest_a<&Passives::best_speed>(sum, rank);
}

/// For a passive that changes the ground and not its unit.
void add_nothing(Passives& /*sum*/, const Rank& /*rank*/) {}

void add_attributes(Passives& sum, const Rank& rank) {
    sum.agility += rank.data[data_a];
    sum.intelligence += rank.data[data_b];
    sum.strength += rank.data[data_c];
}

void add_moon_well(Passives& sum, const Rank& rank) {
    if (rank.data[data_e]) sum.mana_only_at_night = true;
}

void add_fade(Passives& sum, const Rank& rank) {
    if (rank.duration >= zero) sum.fade_delay = std::min(sum.fade_delay, seconds_to_ticks(rank.duration));
}

void add_meld(Passives& sum, const Rank& rank) {
    const Tick delay = seconds_to_ticks(rank.data[data_a]);
    sum.meld_delay_at_night = std::min(sum.meld_delay_at_night, delay);
    if (rank.data[data_d]) sum.meld_delay_by_day = std::min(sum.meld_delay_by_day, delay);
}

template <Statuses statuses>
void add_statuses(Passives& sum, const Rank& /*rank*/) {
    sum.statuses |= statuses;
}

template <Amount Passives::*bonus, DataSlot slot>
void keep_greatest(Passives& sum, const Rank& rank) {
    sum.*bonus = std::max(sum.*bonus, rank.data[slot]);
}

void add_orb(Passives& sum, const Rank& rank) {
    sum.damage += rank.data[data_a];
    sum.more_weapons |= static_cast<unsigned>(rank.data[data_e].floor() & 3);
}

void add_carapace(Passives& sum, const Rank& rank) {
    sum.thorns += rank.data[data_a];
    sum.melee_factor = sum.melee_factor * std::max(rank.data[data_b], zero);
    sum.armor += rank.data[data_c];
}

void add_skin(Passives& sum, const Rank& rank) {
    if (rank.data[data_c] <= sum.skin.reduction) return;
    sum.skin = {rank.data[data_a].scaled(one, Amount::whole(100)), rank.data[data_b], rank.data[data_c],
                static_cast<bool>(rank.data[data_d]), static_cast<bool>(rank.data[data_e])};
}

void add_shield(Passives& sum, const Rank& rank) {
    if (rank.data[data_a] <= sum.shield_rate) return;
    sum.shield_rate = rank.data[data_a];
    sum.shield_share = std::clamp(rank.data[data_b], zero, one);
}

constexpr std::string_view orb_words =
    "DataA more damage on each blow, and it enables weapon DataE (0 is none, and 3 is both)";

constexpr auto passive_rows = std::to_array<Passive>({
    {"Arel"_id, "life regeneration bonus", add_data<&Passives::life_regen>},
    {"AIrm"_id, "mana regeneration bonus", add_data<&Passives::mana_regen_fraction>},
    {"AIml"_id, "maximum life bonus", add_data<&Passives::max_life>},
    {"AImm"_id, "maximum mana bonus", add_data<&Passives::max_mana>},
    {"AIde"_id, "armor bonus", add_data<&Passives::armor>},
    {"AIab"_id, "attribute bonus", add_attributes},
    {"Ambt"_id, "Moon Well", add_moon_well},
    {"Avul"_id, "invulnerability", raise<&Passives::invulnerable>},
    {"Agho"_id, "Ghost", raise<&Passives::ghost>},
    {"Apiv"_id, "Permanent Invisibility", add_fade},
    {"Ashm"_id, "Shadow Meld", add_meld},
    {"Ahid"_id, "Shadow Meld", add_meld},
    {"Aamk"_id, "attribute bonus", add_attributes},
    {"AIas"_id, "attack speed bonus", add_data<&Passives::attack_speed>},
    {"AIat"_id, "damage bonus", add_data<&Passives::damage>},
    {"AIva"_id, "lifesteal", keep_greatest_a<&Passives::lifesteal>},
    {"AIms"_id, "move speed bonus", add_speed},
    {blight_code, "blight around it when it spawns", add_nothing},
    {"Amim"_id, "Spell Immunity", add_statuses<status::immune>},
    {"Aloc"_id, "Locust", add_statuses<status::invulnerable | status::unpickable>},
    {"AEev"_id, "evasion, with the chance DataA", keep_greatest<&Passives::evasion, data_a>},
    {"AIsr"_id, "less damage from spells, by the share DataB",
     keep_greatest<&Passives::spell_resistance, data_b>},
    {"AUts"_id, "Spiked Carapace", add_carapace},
    {"Aspi"_id, "Spiked Barricades", raise<&Passives::has_barricades>},
    {"Assk"_id, "Hardened Skin", add_skin},
    // These also have a row in the table of abilities.
    {"AOcr"_id, "evasion, with the chance DataD", keep_greatest<&Passives::evasion, data_d>},
    {"AHbh"_id, "evasion, with the chance DataD", keep_greatest<&Passives::evasion, data_d>},
    {"AIfb"_id, orb_words, add_orb},
    {"AIob"_id, orb_words, add_orb},
    {"AIcb"_id, orb_words, add_orb},
    {"ANms"_id, "mana absorbs the share DataB of damage, at DataA damage for each mana", add_shield},
    {"Abur"_id, "invisible while in the form", add_statuses<status::invisible>, true},
    {"Astn"_id, "DataE life a second while in the form", add_data<&Passives::life_regen, data_e>, true},
    {"AEme"_id, "DataE extra life while in the form", add_data<&Passives::form_life, data_e>, true},
});

}  // namespace

std::span<const Passive> passives() {
    return passive_rows;
}

const Passive* find_passive(Rawcode code) {
    const auto* found = std::ranges::find(passive_rows, code, &Passive::code);
    return found == passive_rows.end() ? nullptr : found;
}

}  // namespace aurasim
