#include "sim/rules/ability_table.hpp"

#include <algorithm>

namespace aurasim {
namespace part {
namespace {

// Each row is a code, a name, a trigger, a selector and a list of outcomes. A to I stand for DataA to DataI.
// clang-format off
std::vector<AbilityRow> make_rows() {
    using enum Stat;
    const Cast heal{.only_in_need = true, .autocasts = true, .autocasts_by_share = true};
    const Cast potion{.only_in_need = true};
    const Cast statue{.paid_targets = E, .autocasts = true};
    const Gain attributes{.agility = A, .intelligence = B, .strength = C};
    const Periodic flame{.period = Dur, .flame_strength = A};
    return {
        // Timed buffs
        {"Ablo"_id, "Bloodlust", Cast{}, Target{}, {GiveBuff{{{attack_speed, A}, {move_speed, B}}}}},
        {"Aslo"_id, "Slow", Cast{}, Target{}, {GiveBuff{{{move_speed, -A}, {attack_speed, -B}}}}},
        {"Acri"_id, "Cripple", Cast{}, Target{}, {GiveBuff{{{move_speed, -A}, {attack_speed, -B}, {damage_bonus, -C}}}}},
        {"Ainf"_id, "Inner Fire", Cast{}, Target{}, {GiveBuff{{{damage_bonus, A}, {armor, B}, {life_regen, D}}}}},
        {"Afae"_id, "Faerie Fire", Cast{}, Target{}, {GiveBuff{{{armor, -A}}}}},
        {"Auhf"_id, "Unholy Frenzy", Cast{}, Target{}, {GiveBuff{.stats = {{attack_speed, A}}, .damage = B, .from_the_start = true}}},
        {"Aroa"_id, "Roar", Cast{}, Around{}, {GiveBuff{{{damage_bonus, A}, {armor, B}, {life_regen, C}, {mana_regen, D}}}}},

        // Life and mana
        {"Arej"_id, "Rejuvenation", Cast{}, Target{.around_if = D}, {GiveBuff{.life = A, .mana = B, .fragile = E}}},
        {"AIrg"_id, "Item Regeneration", Cast{}, Target{.around_if = D}, {GiveBuff{.life = A, .mana = B, .fragile = E}}},
        {"AIhe"_id, "Item Healing", potion, Around{}, {Restore{.life = A}}},
        {"AIha"_id, "Item Area Healing", potion, Around{}, {Restore{.life = A}}},
        {"AIma"_id, "Item Mana", potion, Around{}, {Restore{.mana = A}}},
        {"AImr"_id, "Item Area Mana", potion, Around{}, {Restore{.mana = A}}},
        {"AIre"_id, "Item Restoration", potion, Around{}, {Restore{.life = A, .mana = B}}},
        {"AIra"_id, "Item Area Restoration", potion, Around{}, {Restore{.life = A, .mana = B}}},
        {"Ahwd"_id, "Healing Ward", Cast{}, Spot{}, {Summon{}}},
        {"Ahea"_id, "Heal", heal, Target{}, {Restore{.life = A}}},
        {"Anhe"_id, "Heal", heal, Target{}, {Restore{.life = A}}},
        {"Ambt"_id, "Moon Well", Cast{.range = Area, .autocasts = true, .autocast_above = C}, Target{.not_caster = true},
         {Transfer{.life_price = B, .mana_price = A}}},
        {"Arpl"_id, "Essence of Blight", statue, Neediest{CastColumn}, {Restore{.life = A}, GiveBuff{}}},
        {"Arpm"_id, "Spirit Touch", statue, Neediest{CastColumn}, {Restore{.mana = B}, GiveBuff{}}},
        {"Arpb"_id, "Replenish", statue, Neediest{CastColumn}, {Restore{.life = A, .mana = B}, GiveBuff{}}},

        // Tomes
        {"AImi"_id, "Manual of Health", Cast{}, Self{}, {Gain{.life = A}}},
        {"AIsm"_id, "Tome of Strength", Cast{}, Self{}, {attributes}, {}, trait::hero},
        {"AIam"_id, "Tome of Agility", Cast{}, Self{}, {attributes}, {}, trait::hero},
        {"AIim"_id, "Tome of Intelligence", Cast{}, Self{}, {attributes}, {}, trait::hero},
        {"AIxm"_id, "Tome of Knowledge", Cast{}, Self{}, {attributes}, {}, trait::hero},

        // Pulses. After its flame, a unit's pulses act in the order of these rows.
        {"ANpi"_id, "Permanent Immolation", flame, Victims{}, {Damage{A}}},
        {"Apig"_id, "Permanent Immolation", flame, Victims{}, {Damage{A}}},
        {"AIcf"_id, "Item Immolation", flame, Victims{}, {Damage{A}}},
        {"AEim"_id, "Immolation", Periodic{.period = Dur, .flame_strength = A, .upkeep = B, .reserve = C}, Victims{}, {Damage{A}}},
        {"Atdg"_id, "Tornado", Periodic{}, Victims{}, {Damage{.amount = A, .rings = {{B, C}, {D, E}}}}},
        {"Aapl"_id, "Disease Cloud", Periodic{}, Victims{}, {GiveBuff{.seconds = A, .damage = B}}, "Bapl"_id, trait::not_undead},
    };
}
// clang-format on

}  // namespace
}  // namespace part

std::span<const AbilityRow> ability_rows() {
    static const std::vector<AbilityRow> rows = part::make_rows();
    return rows;
}

const AbilityRow* find_ability_row(Rawcode code) {
    const std::span<const AbilityRow> rows = ability_rows();
    const auto found = std::ranges::find(rows, code, &AbilityRow::code);
    return found == rows.end() ? nullptr : &*found;
}

}  // namespace aurasim
