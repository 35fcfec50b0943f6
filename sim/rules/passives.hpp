#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/rules/definitions.hpp"
#include "sim/rules/statuses.hpp"

namespace aurasim {

/// Hardened Skin: by `chance`, a blow is less by `reduction`, but not to below `least`.
struct Skin {
    Amount chance, least, reduction;
    bool against_ranged = false, against_melee = false;
};

/// The sum of what a unit's passive abilities do for it.
struct Passives {
    Amount life_regen;
    Amount mana_regen_fraction;
    Amount max_life;
    Amount max_mana;
    Amount armor;
    Amount strength;
    Amount agility;
    Amount intelligence;
    Amount attack_speed;
    Amount damage;
    Amount speed_of_all;               ///< The sum of the speed bonuses.
    std::optional<Amount> best_speed;  ///< The greatest of them.
    std::optional<Amount> lifesteal;   ///< Only the greatest copy counts.
    bool invulnerable = false;
    bool ghost = false;
    bool mana_only_at_night = false;
    Tick fade_delay = never;           ///< Permanent Invisibility, from the last strike.
    Tick meld_delay_at_night = never;  ///< Shadow Meld, from when the unit came to rest.
    Tick meld_delay_by_day = never;

    Statuses statuses = 0;
    Amount form_life;  ///< The extra life of the form that it is in.
    Amount evasion;    ///< Only the greatest counts, and so it is for the next two.
    Amount spell_resistance;
    Skin skin;
    Amount thorns;
    Amount melee_factor = one;  ///< Melee blows on it are multiplied by this.
    bool has_barricades = false;
    Amount shield_share,
        shield_rate;  ///< The share of damage that its Mana Shield takes, and the damage for each mana.
    unsigned more_weapons = 0;  ///< As the bits of `weapsOn`.
};

/// One kind of passive ability. To add one, add a row in passives.cpp.
struct Passive {
    Rawcode code;
    std::string_view name;  ///< It may name Data columns. Where a rank is known, their values replace them.
    void (*add)(Passives&, const Rank&);
    bool only_in_form = false;  ///< It acts only while the unit is in the ability's form.
};

/// A building with this code spreads or clears blight when it spawns.
inline constexpr Rawcode blight_code = "Abli"_id;

std::span<const Passive> passives();

/// Null when the code is no passive.
const Passive* find_passive(Rawcode code);

}  // namespace aurasim
