#include "sim/rules/spells.hpp"

#include <algorithm>

namespace aurasim {
namespace {

constexpr BuffStat plus(Stat stat, DataSlot slot) {
    return {stat, slot, false};
}

constexpr BuffStat minus(Stat stat, DataSlot slot) {
    return {stat, slot, true};
}

constexpr Spell timed(Rawcode code, std::string_view name, Aim aim, std::array<BuffStat, 4> stats) {
    return {.code = code, .name = name, .aim = aim, .action = Action::buff, .stats = stats};
}

constexpr Spell autocast(Spell spell) {
    spell.autocasts = true;
    return spell;
}

using enum Stat;
constexpr std::nullopt_t nothing = std::nullopt;

// clang-format off
constexpr auto spell_rows = std::to_array<Spell>({
    timed("Ablo"_id, "Bloodlust", Aim::target, {plus(attack_speed, data_a), plus(move_speed, data_b)}),
    timed("Aslo"_id, "Slow", Aim::target, {minus(move_speed, data_a), minus(attack_speed, data_b)}),
    timed("Acri"_id, "Cripple", Aim::target,
          {minus(move_speed, data_a), minus(attack_speed, data_b), minus(damage_bonus, data_c)}),
    timed("Ainf"_id, "Inner Fire", Aim::target,
          {plus(damage_bonus, data_a), plus(armor, data_b), plus(life_regen, data_d)}),
    timed("Afae"_id, "Faerie Fire", Aim::target, {minus(armor, data_a)}),
    timed("Auhf"_id, "Unholy Frenzy", Aim::target, {plus(attack_speed, data_a), minus(life_regen, data_b)}),
    timed("Aroa"_id, "Roar", Aim::around,
          {plus(damage_bonus, data_a), plus(armor, data_b), plus(life_regen, data_c), plus(mana_regen, data_d)}),

    // code, name, aim, action, life, mana
    {"Arej"_id, "Rejuvenation", Aim::target_or_around, Action::over_time, data_a, data_b},
    {"AIrg"_id, "Item Regeneration", Aim::target_or_around, Action::over_time, data_a, data_b},
    {"AIhe"_id, "Item Healing", Aim::around, Action::restore, data_a, nothing},
    {"AIha"_id, "Item Area Healing", Aim::around, Action::restore, data_a, nothing},
    {"AIma"_id, "Item Mana", Aim::around, Action::restore, nothing, data_a},
    {"AImr"_id, "Item Area Mana", Aim::around, Action::restore, nothing, data_a},
    {"AIre"_id, "Item Restoration", Aim::around, Action::restore, data_a, data_b},
    {"AIra"_id, "Item Area Restoration", Aim::around, Action::restore, data_a, data_b},
    {"Ahwd"_id, "Healing Ward", Aim::point, Action::summon},
    autocast({"Ahea"_id, "Heal", Aim::target, Action::restore, data_a, nothing}),
    autocast({"Anhe"_id, "Heal", Aim::target, Action::restore, data_a, nothing}),
    autocast({"Ambt"_id, "Moon Well", Aim::other_in_area, Action::well, data_b, data_a}),
    autocast({"Arpl"_id, "Essence of Blight", Aim::neediest, Action::statue, data_a, nothing}),
    autocast({"Arpm"_id, "Spirit Touch", Aim::neediest, Action::statue, nothing, data_b}),
    autocast({"Arpb"_id, "Replenish", Aim::neediest, Action::statue, data_a, data_b}),
});
// clang-format on

}  // namespace

std::span<const Spell> spells() {
    return spell_rows;
}

const Spell* find_spell(Rawcode code) {
    const auto* found = std::ranges::find(spell_rows, code, &Spell::code);
    return found == spell_rows.end() ? nullptr : found;
}

}  // namespace aurasim
