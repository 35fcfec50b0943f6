#pragma once

#include <span>

#include "sim/model/values.hpp"

/// Which aura wins. Auras of one group do not add: for each stat, the group gives the strongest amount among
/// the auras that reach the unit. Different groups add.
namespace aurasim {

/// What a percentage is a share of, for one recipient. It is indexed by Basis.
using Bases = std::array<Amount, static_cast<std::size_t>(Basis::count)>;

/// The amount that an authored value gives a recipient.
inline Amount amount_of(const Term& term, const Bases& bases) {
    return term.basis == Basis::flat ? term.value : term.value * bases[static_cast<std::size_t>(term.basis)];
}

/// One amount for each stat of a family.
using FamilyAmounts = std::array<Amount, stats_per_family>;

inline FamilyAmounts amounts_of(const Aura& aura, const Bases& bases) {
    return {amount_of(aura.gift.terms[0], bases), amount_of(aura.gift.terms[1], bases)};
}

/// One aura's amount for one stat.
struct Offer {
    Lead by;
    Amount amount;
};

/// By OpenRealm's rules the greater magnitude wins, and by the retail rules the greater value. Ties go to the
/// positive amount, then the lower provider id, then the lower alias and the higher rank, which is the order
/// of aura ids.
inline bool beats(const Offer& offer, const Offer& rival, const Switches& switches) {
    if (!switches.greatest_value_wins() && offer.amount.magnitude() != rival.amount.magnitude()) {
        return offer.amount.magnitude() > rival.amount.magnitude();
    }
    if (offer.amount != rival.amount) return offer.amount > rival.amount;
    if (offer.by.provider != rival.by.provider) return offer.by.provider < rival.by.provider;
    return offer.by.aura < rival.by.aura;
}

/// The winners of one group on one recipient.
struct GroupWinners {
    GroupId group = 0;
    Offer lead;  ///< The winner by the amount that DataA stands for. It supplies the buff and the art.
    std::array<Offer, stats_per_family> stats;

    [[nodiscard]] FamilyAmounts amounts() const { return {stats[0].amount, stats[1].amount}; }

    /// Whether that aura leads the group, or gives an amount.
    [[nodiscard]] bool include(Lead aura) const {
        const auto gives = [&](const Offer& winner) { return winner.by == aura && winner.amount; };
        return lead.by == aura || gives(stats[0]) || gives(stats[1]);
    }
};

/// The winners while only one aura of its group reaches the unit.
inline GroupWinners sole_winner(const Ruleset& rules, Lead only, const Bases& bases) {
    const Aura& aura = rules.aura(only.aura);
    const auto [first, second] = amounts_of(aura, bases);
    return {.group = aura.group,
            .lead = {only, aura.gift.lead_term == 0 ? first : second},
            .stats = {Offer{only, first}, Offer{only, second}}};
}

/// Lets another aura of the same group compete.
inline void add_rival(GroupWinners& winners, const GroupWinners& rival, const Switches& switches) {
    if (beats(rival.lead, winners.lead, switches)) winners.lead = rival.lead;
    for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
        if (beats(rival.stats[stat], winners.stats[stat], switches)) winners.stats[stat] = rival.stats[stat];
    }
}

/// Calls `visit` with the winners of each group among `reaching`, which is sorted by group.
template <class Visit>
void for_each_group(const Ruleset& rules, std::span<const Lead> reaching, const Bases& bases, Visit visit) {
    for (std::size_t next = 0; next < reaching.size();) {
        GroupWinners winners = sole_winner(rules, reaching[next++], bases);
        while (next < reaching.size() && rules.aura(reaching[next].aura).group == winners.group) {
            add_rival(winners, sole_winner(rules, reaching[next++], bases), rules.switches());
        }
        visit(winners);
    }
}

/// What a unit keeps of a group until its next refresh. It keeps no amounts of a live family, since those are
/// derived whenever they are used.
inline HeldAura kept_of(const Ruleset& rules, Lead lead, const FamilyAmounts& amounts) {
    return {lead.aura, lead.provider, rules.aura(lead.aura).live ? FamilyAmounts() : amounts};
}

/// A StatSheet that keeps only the stats up to `Last`. The tick uses these, since they are quicker to clear.
template <Stat Last>
class ShortSheet {
public:
    ShortSheet() = default;
    explicit ShortSheet(const StatSheet& all) {
        for (std::uint8_t stat = 0; stat < kept; ++stat) amounts_[stat] = all[Stat{stat}];
    }

    /// All the later stats share one spare place.
    Amount& operator[](Stat stat) { return amounts_[std::min(static_cast<std::size_t>(stat), kept)]; }
    Amount operator[](Stat stat) const { return amounts_[std::min(static_cast<std::size_t>(stat), kept)]; }

private:
    static constexpr std::size_t kept = static_cast<std::size_t>(Last) + 1;
    std::array<Amount, kept + 1> amounts_{};
};

using RateSheet = ShortSheet<Stat::mana_regen>;
using SpeedSheet = ShortSheet<Stat::move_speed>;

/// Adds what a unit keeps of one group to the sums over its groups.
template <class Sheet>
void add_group(Sheet& sums, const Ruleset& rules, const HeldAura& held) {
    const Family& family = *rules.aura(held.lead).family;
    for (std::size_t stat = 0; stat < stats_per_family; ++stat)
        sums[family.stats[stat]] += held.amounts[stat];
}

/// Adds what the live auras in `reaching` give right now.
template <class Sheet>
void add_live_groups(Sheet& sums, const Ruleset& rules, std::span<const Lead> reaching, const Bases& bases) {
    for_each_group(rules, reaching, bases, [&](const GroupWinners& winners) {
        const Lead lead = winners.lead.by;
        add_group(sums, rules, {lead.aura, lead.provider, winners.amounts()});
    });
}

}  // namespace aurasim
