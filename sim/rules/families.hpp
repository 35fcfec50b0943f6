#pragma once

#include <array>
#include <span>
#include <string_view>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// What auras and timed buffs can change. Files store these numbers, so a new one goes just before `none`.
enum class Stat : std::uint8_t {
    life_regen,
    natural_life_regen,  ///< Stopped by the regeneration gate.
    mana_regen,
    armor,
    move_speed,
    attack_speed,
    lifesteal,
    thorns,
    thorns_flat,
    damage_bonus,
    damage_flat,
    miss_chance,
    damage_taken,  ///< A fraction more, of every kind but direct damage.
    ambush,        ///< Added to the blow that ends the buff.
    extra_life,
    none,  ///< For a family that changes only one.
    count
};

/// Whether the stat changes how fast life or mana regenerates.
constexpr bool is_rate(Stat stat) {
    return stat == Stat::life_regen || stat == Stat::natural_life_regen || stat == Stat::mana_regen;
}

/// "life per second", "armor", ...
std::string_view stat_name(Stat stat);

/// What a percentage is a share of.
enum class Basis : std::uint8_t { flat, max_life, max_mana, base_armor, own_mana_regen, count };

/// A rank's authored value for one stat.
struct Term {
    Amount value;
    Basis basis = Basis::flat;
};

/// A family changes at most this many stats, so a unit keeps that many amounts for each group.
inline constexpr std::size_t stats_per_family = 2;

/// What a rank of a family gives, and to whom.
struct Gift {
    std::array<Term, stats_per_family> terms{};
    std::uint8_t lead_term = 0;  ///< The term that DataA stands for.
    Traits refused = 0;          ///< The family's own condition.
};

enum class FamilyArt : std::uint8_t { none, recipient, pair };

/// One kind of aura. To add one, add a row in families.cpp.
struct Family {
    Rawcode code;
    std::string_view name;
    std::array<Stat, stats_per_family> stats;
    Gift (*gift)(const Rank&);
    FamilyArt art = FamilyArt::none;
    bool live = false;  ///< Its amounts do not wait for a refresh. Only speeds can be live, and only where
                        ///< auras do not linger.
    Rawcode default_buff{};  ///< When neither the rank nor the code's own row names one.
    bool default_buff_is_roc_compat = false;
};

std::span<const Family> families();

/// Null when the code is no aura.
const Family* find_family(Rawcode code);

}  // namespace aurasim
