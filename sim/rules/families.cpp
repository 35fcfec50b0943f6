#include "sim/rules/families.hpp"

#include <algorithm>

namespace aurasim {
namespace {

/// The value in one slot, as a share of `basis` when the other slot is set.
constexpr Term share(const Rank& rank, DataSlot value, DataSlot flag, Basis basis) {
    return {rank.data.at(value), rank.data.at(flag) ? basis : Basis::flat};
}

template <Basis basis, Traits refused = 0>
Gift flat_or_share(const Rank& rank) {
    return {.terms = {share(rank, data_a, data_b, basis)}, .refused = refused};
}

Gift unholy(const Rank& rank) {
    return {.terms = {Term{rank.data[data_a]}, share(rank, data_b, data_c, Basis::max_life)}};
}

Gift speeds(const Rank& rank) {
    return {.terms = {Term{rank.data[data_a]}, Term{rank.data[data_b]}}};
}

Gift vampiric(const Rank& rank) {
    return {.terms = {Term{rank.data[data_a]}},
            .refused = trait::ranged | trait::ranged_first | trait::weaponless};
}

/// DataA goes to the family's first stat, a fraction, or to its second, a flat amount.
Gift fraction_or_flat(const Rank& rank, bool flat) {
    Gift gift{.lead_term = static_cast<std::uint8_t>(flat ? 1 : 0)};
    gift.terms.at(gift.lead_term).value = rank.data[data_a];
    return gift;
}

Gift returned_damage(const Rank& rank) {
    return fraction_or_flat(rank, !rank.data[data_b]);
}

template <Traits by_default>
Gift damage(const Rank& rank) {
    const Traits named = (rank.data[data_b] ? trait::melee : 0) | (rank.data[data_c] ? trait::ranged : 0);
    Gift gift = fraction_or_flat(rank, static_cast<bool>(rank.data[data_d]));
    gift.refused = (trait::melee | trait::ranged | trait::weaponless) & ~(named != 0 ? named : by_default);
    return gift;
}

using enum Stat;
constexpr Traits any_weapon = trait::melee | trait::ranged;

// clang-format off
constexpr auto family_rows = std::to_array<Family>({
    {"Aoar"_id, "Life Regeneration", {life_regen, none}, flat_or_share<Basis::max_life>, FamilyArt::recipient},
    {"Aabr"_id, "Aura of Blight", {life_regen, none}, flat_or_share<Basis::max_life>, FamilyArt::recipient},
    {"Aarm"_id, "Mana Regeneration", {mana_regen, none}, flat_or_share<Basis::max_mana, trait::no_mana>,
     FamilyArt::recipient, /*live=*/false, "Barm"_id},
    {"AHad"_id, "Devotion", {armor, none}, flat_or_share<Basis::base_armor>,
     FamilyArt::pair, /*live=*/false, "BHad"_id, /*default_buff_is_roc_compat=*/true},
    {"AUau"_id, "Unholy", {move_speed, natural_life_regen}, unholy, FamilyArt::pair},
    {"AOae"_id, "Endurance", {move_speed, attack_speed}, speeds, FamilyArt::none, /*live=*/true},
    {"AHab"_id, "Brilliance", {mana_regen, none}, flat_or_share<Basis::max_mana, trait::no_mana>},
    {"Aasl"_id, "Slow", {move_speed, attack_speed}, speeds},
    {"AUav"_id, "Vampiric", {lifesteal, none}, vampiric},
    {"AEah"_id, "Thorns", {thorns, thorns_flat}, returned_damage},
    {"AEar"_id, "Trueshot", {damage_bonus, damage_flat}, damage<trait::ranged>},
    {"AOac"_id, "Command", {damage_bonus, damage_flat}, damage<any_weapon>},
    {"Aakb"_id, "War Drums", {damage_bonus, damage_flat}, damage<any_weapon>},
});
// clang-format on

}  // namespace

std::string_view stat_name(Stat stat) {
    constexpr std::array<std::string_view, static_cast<std::size_t>(count)> names{"life per second",
                                                                                  "natural life per second",
                                                                                  "mana per second",
                                                                                  "armor",
                                                                                  "move speed",
                                                                                  "attack speed",
                                                                                  "lifesteal",
                                                                                  "thorns",
                                                                                  "flat thorns",
                                                                                  "damage",
                                                                                  "flat damage",
                                                                                  "chance to miss",
                                                                                  "damage taken",
                                                                                  "damage for its next blow",
                                                                                  "life",
                                                                                  "nothing"};
    return names.at(static_cast<std::size_t>(stat));
}

std::span<const Family> families() {
    return family_rows;
}

const Family* find_family(Rawcode code) {
    const auto* found = std::ranges::find(family_rows, code, &Family::code);
    return found == family_rows.end() ? nullptr : found;
}

}  // namespace aurasim
