#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/store/strength.hpp"
#include "sim/world/systems/core.hpp"

/// Who reaches whom, and who wins. The tick, `inspect`, `explain` and `reach` all decide by these.
namespace aurasim {

inline Nature nature_of(const Body& body, const Kit& kit) {
    if (!body.invulnerable) [[likely]]
        return kit.nature;
    return (kit.nature & ~Nature{trait::vulnerable}) | Nature{trait::invulnerable};
}

/// A unit as auras see it.
struct Recipient {
    Recipient(const Core& core, const Body& body, Point position)
        : id(body.id), at(position), nature(nature_of(body, core.kit(body))), owner(body.owner) {}

    [[nodiscard]] Traits seen_by_itself() const { return nature | trait::self | trait::the_provider; }
    [[nodiscard]] Traits seen_by(const Body& provider, const Alliances& alliances) const {
        return provider.id == id ? seen_by_itself() : nature | alliances.relation(provider.owner, owner);
    }

    UnitId id;
    Point at;
    Nature nature;
    int owner;
};

inline bool in_range(const Aura& aura, Point provider, Point recipient) {
    return distance_squared(provider, recipient) <= aura.area_squared;
}

inline bool in_range(const Beacon& beacon, Point recipient) {
    return distance_squared(beacon.at, recipient) <= beacon.area_squared;
}

/// The auras that reach one recipient, sorted by aura. Of providers that tie, all but the lowest may be
/// missing.
class Reaching {
public:
    /// Finds those of `coverage` for an active unit. `on_look(emitter)` sees every provider on whose distance
    /// that hangs.
    template <class OnLook = void (*)(EmitterId)>
    void gather(
        const Core& core, const Coverage& coverage, const Body& body, Point at,
        OnLook on_look = [](EmitterId /*emitter*/) {}) {
        const Recipient recipient(core, body, at);
        leads_.clear();
        for (const CellLists::Table& table : coverage.cells().tables()) {
            const std::size_t sorted = leads_.size();
            const CellLists::View cells = coverage.cells().view(table);
            take_first_of_runs(core, coverage, recipient, cells.listing(cells.cell_at(at)), on_look);
            if (sorted != 0) merge_from(sorted);
        }
        for (const AuraId own : core.kit(body).auras) {
            const Aura& aura = core.rules->aura(own);
            if (!aura.live && coverage.is_live()) continue;
            if (!aura.filter.admits(recipient.seen_by_itself()) || !in_range(aura, at, at)) continue;
            leads_.push_back({own, body.id});
            merge_from(leads_.size() - 1);
        }
    }

    void clear() { leads_.clear(); }
    [[nodiscard]] std::span<const Lead> leads() const { return leads_; }

private:
    template <class OnLook>
    void take_first_of_runs(const Core& core, const Coverage& coverage, const Recipient& recipient,
                            const Listing& list, OnLook on_look) {
        for (std::size_t first = 0; first < list.size(); first += list.runs()[first]) {
            if ((list.audiences()[first] & Alliances::bit(recipient.owner)) == 0 ||
                !NatureFilter(list.filters()[first]).admits(recipient.nature)) {
                continue;
            }
            for (const EmitterId emitter : std::span(list.emitters() + first, list.runs()[first])) {
                const Beacon& beacon = coverage.beacon(emitter);
                if (beacon.lead.provider == recipient.id || core.now >= beacon.active_until) continue;
                on_look(emitter);
                if (!in_range(beacon, recipient.at)) continue;
                leads_.push_back(beacon.lead);
                break;
            }
        }
    }

    void merge_from(std::size_t sorted) {
        for (; sorted < leads_.size(); ++sorted) {
            for (std::size_t at = sorted; at != 0 && leads_[at - 1].aura > leads_[at].aura; --at) {
                std::swap(leads_[at - 1], leads_[at]);
            }
        }
    }

    std::vector<Lead> leads_;
};

inline Amount amount_of(const Term& term, const Bases& bases) {
    // A flat term's basis is 1. Multiplying by it costs less than guessing wrong which kind comes next.
    return term.value * bases[static_cast<std::size_t>(term.basis)];
}

/// One aura's offer for one stat.
struct Bid {
    Lead by;
    Amount amount;

    /// The greater wins: by strength, then the lower provider, then the lower aura.
    static Wide rank(std::uint64_t strength, Lead by) {
        return Wide{strength} << 64U | ~(std::uint64_t{by.provider} << 32U | by.aura);
    }
    [[nodiscard]] bool beats(const Bid& other) const {
        return rank(strength_of(amount), by) > rank(strength_of(other.amount), other.by);
    }
};

/// Leaves in `holder` whichever leads of two auras of one group. False if the other wins one of the stats.
inline bool keep_outright_winner(const Ruleset& rules, Lead& holder, Lead rival, const Bases& bases) {
    const Gift& held = rules.aura(holder.aura).gift;
    const Gift& offered = rules.aura(rival.aura).gift;
    std::array<std::uint64_t, stats_per_family> own{};
    std::array<std::uint64_t, stats_per_family> other{};
    std::array<bool, 2> wins_a_stat{};
    for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
        own[stat] = strength_of(amount_of(held.terms[stat], bases));
        other[stat] = strength_of(amount_of(offered.terms[stat], bases));
        wins_a_stat[0] |= own[stat] > other[stat];
        wins_a_stat[1] |= other[stat] > own[stat];
    }
    const bool rival_leads =
        Bid::rank(other[offered.lead_term], rival) > Bid::rank(own[held.lead_term], holder);
    holder = std::array{holder, rival}[rival_leads ? 1 : 0];
    return !wins_a_stat[rival_leads ? 0 : 1];
}

/// What one group gives one recipient.
struct Contest {
    GroupId group = 0;
    Bid lead;
    std::array<Bid, stats_per_family> winners;
};

/// Calls `visit` with the Contest of each group among `reaching`, by group.
template <class Visit>
void decide(const Ruleset& rules, std::span<const Lead> reaching, const Bases& bases, Visit visit) {
    for (std::size_t next = 0; next < reaching.size();) {
        const Lead first = reaching[next++];
        const Aura& aura = rules.aura(first.aura);
        const Amount first_amount = amount_of(aura.gift.terms[0], bases);
        const Amount second_amount = amount_of(aura.gift.terms[1], bases);
        Contest best{aura.group,
                     {first, aura.gift.lead_term == 0 ? first_amount : second_amount},
                     {Bid{first, first_amount}, Bid{first, second_amount}}};
        for (; next < reaching.size() && rules.aura(reaching[next].aura).group == best.group; ++next) {
            const Gift& gift = rules.aura(reaching[next].aura).gift;
            for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
                const Bid rival{reaching[next], amount_of(gift.terms[stat], bases)};
                if (rival.beats(best.winners[stat])) best.winners[stat] = rival;
                if (stat == gift.lead_term && rival.beats(best.lead)) best.lead = rival;
            }
        }
        visit(best);
    }
}

}  // namespace aurasim
