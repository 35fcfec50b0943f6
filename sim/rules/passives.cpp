#include "sim/rules/passives.hpp"

#include <algorithm>

namespace aurasim {
namespace {

template <Amount Passives::*bonus>
void add_data_a(Passives& sum, const Rank& rank) {
    sum.*bonus += rank.data[data_a];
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
    add_data_a<&Passives::speed_of_all>(sum, rank);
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

constexpr auto passive_rows = std::to_array<Passive>({
    {"Arel"_id, "life regeneration bonus", add_data_a<&Passives::life_regen>},
    {"AIrm"_id, "mana regeneration bonus", add_data_a<&Passives::mana_regen_fraction>},
    {"AIml"_id, "maximum life bonus", add_data_a<&Passives::max_life>},
    {"AImm"_id, "maximum mana bonus", add_data_a<&Passives::max_mana>},
    {"AIde"_id, "armor bonus", add_data_a<&Passives::armor>},
    {"AIab"_id, "attribute bonus", add_attributes},
    {"Ambt"_id, "Moon Well", add_moon_well},
    {"Avul"_id, "invulnerability", raise<&Passives::invulnerable>},
    {"Agho"_id, "Ghost", raise<&Passives::ghost>},
    {"Apiv"_id, "Permanent Invisibility", add_fade},
    {"Ashm"_id, "Shadow Meld", add_meld},
    {"Ahid"_id, "Shadow Meld", add_meld},
    {"Aamk"_id, "attribute bonus", add_attributes},
    {"AIas"_id, "attack speed bonus", add_data_a<&Passives::attack_speed>},
    {"AIat"_id, "damage bonus", add_data_a<&Passives::damage>},
    {"AIva"_id, "lifesteal", keep_greatest_a<&Passives::lifesteal>},
    {"AIms"_id, "move speed bonus", add_speed},
    {blight_code, "blight around it when it spawns", add_nothing},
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
