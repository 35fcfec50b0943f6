#pragma once

#include <array>
#include <string_view>

#include "sim/base/member_count.hpp"
#include "sim/rules/definitions.hpp"

namespace aurasim {

/// One member of Corrections, which is a number or a flag.
struct CorrectionRow {
    std::string_view name;  ///< Files store this name, so it never changes.
    bool Corrections::*flag = nullptr;
    Amount Corrections::*number = nullptr;
    Amount
        before{};  ///< The value for a file that was written before the rule was corrected. A flag was off.

    [[nodiscard]] constexpr Amount value_in(const Corrections& all) const {
        if (number != nullptr) return all.*number;
        return all.*flag ? one : zero;
    }

    constexpr void set_in(Corrections& all, Amount value) const {
        if (number != nullptr)
            all.*number = value;
        else
            all.*flag = static_cast<bool>(value);
    }
};

inline constexpr auto correction_rows = std::to_array<CorrectionRow>({
    {"summon-decay", nullptr, &Corrections::summon_decay, zero},
    {"least-life", nullptr, &Corrections::least_life, Amount::from_raw(1)},
    {"slowest-attack", nullptr, &Corrections::slowest_attack, Amount::millionths(-900'000)},
    {"heroes-have-full-mana", &Corrections::heroes_have_full_mana},
    {"levels-add-to-pools", &Corrections::levels_add_to_pools},
    {"brilliance-shares-max-mana", &Corrections::brilliance_shares_max_mana},
    {"floor-lifts-units", &Corrections::floor_lifts_units},
    {"floor-lifts-structures", &Corrections::floor_lifts_structures},
    {"negative-armor-is-whole", &Corrections::negative_armor_is_whole},
    {"friends-give-no-leech", &Corrections::friends_give_no_leech},
    {"buffs-beat", &Corrections::buffs_beat},
    {"longer-buff-stays", &Corrections::longer_buff_stays},
    {"heals-need-a-need", &Corrections::heals_need_a_need},
    {"heal-takes-least-share", &Corrections::heal_takes_least_share},
    {"empty-cast-pays", &Corrections::empty_cast_pays},
    {"buffs-know-their-giver", &Corrections::buffs_know_their_giver},
});

static_assert(member_count<Corrections>() == correction_rows.size(), "each correction needs a row");

/// The values for a file that names no correction.
constexpr Corrections uncorrected() {
    Corrections values;
    for (const CorrectionRow& row : correction_rows) row.set_in(values, row.before);
    return values;
}

}  // namespace aurasim
