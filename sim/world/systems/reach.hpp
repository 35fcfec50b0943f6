#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/store/strength.hpp"
#include "sim/world/systems/core.hpp"

/// Who reaches whom, and who wins. The tick, `inspect`, `explain` and `reach` all decide by these.
namespace aurasim {

/// A unit as auras see it.
struct Recipient {
    Recipient(const Core& core, const Body& body, Point position)
        : id(body.id), at(position), traits(core.kit(body).traits), relations(&core.alliances.towards(body.owner)) {
        if (body.invulnerable) traits = (traits & ~trait::vulnerable) | trait::invulnerable;
    }

    [[nodiscard]] Traits seen_by(std::uint32_t owner) const { return traits | (*relations)[owner]; }
    [[nodiscard]] Traits seen_by_itself() const { return traits | trait::self | trait::the_provider; }
    [[nodiscard]] Traits seen_by(const Body& provider) const { return provider.id == id ? seen_by_itself() : seen_by(provider.owner); }

    UnitId id;
    Point at;
    Traits traits;
    const Alliances::Relations* relations;
};

inline bool in_range(const Aura& aura, Point provider, Point recipient) {
    return distance_squared(provider, recipient) <= aura.area_squared;
}

/// Sets `reaching` to the auras of `coverage` that reach an active unit, sorted by aura, each with the
/// lowest provider of its owner. `on_look(emitter, aura, reaches)` sees every candidate that was tested.
template <class OnLook>
void gather(const Core& core, const Coverage& coverage, const Body& body, Point at, std::vector<Lead>& reaching, OnLook on_look) {
    const Ruleset& rules = *core.rules;
    const Recipient recipient(core, body, at);
    const auto note = [&](AuraId aura, UnitId provider) {
        reaching.push_back({aura, provider});
        for (std::size_t last = reaching.size() - 1; last != 0 && reaching[last - 1].aura > aura; --last) std::swap(reaching[last - 1], reaching[last]);
    };

    reaching.clear();
    coverage.for_each_run(at, [&](std::span<const Coverage::Entry> run) {
        const Aura& aura = rules.aura(run.front().aura);
        if (!aura.filter.admits(recipient.seen_by(run.front().owner))) return;
        for (const Coverage::Entry& entry : run) {
            const Beacon& beacon = coverage.beacon(entry.emitter);
            if (beacon.provider == body.id || core.now >= beacon.active_until) continue;
            const bool reaches = in_range(aura, beacon.at, at);
            on_look(entry.emitter, aura, reaches);
            if (reaches) return note(entry.aura, beacon.provider);
        }
    });
    for (const AuraId own : core.kit(body).auras) {
        const Aura& aura = rules.aura(own);
        if (!aura.live && &coverage == &core.live_coverage) continue;
        if (aura.filter.admits(recipient.seen_by_itself()) && in_range(aura, at, at)) note(own, body.id);
    }
}

inline void gather(const Core& core, const Coverage& coverage, const Body& body, Point at, std::vector<Lead>& reaching) {
    gather(core, coverage, body, at, reaching, [](EmitterId, const Aura&, bool) {});
}

inline Amount amount_of(const Term& term, const Bases& bases) {
    return term.basis == Basis::flat ? term.value : term.value * bases[static_cast<std::size_t>(term.basis)];
}

/// One aura's offer for one stat.
struct Bid {
    Lead by;
    Amount amount;

    [[nodiscard]] bool beats(const Bid& other) const {
        if (amount != other.amount) return strength_of(amount) > strength_of(other.amount);
        return by.provider != other.by.provider ? by.provider < other.by.provider : by.aura < other.by.aura;
    }
};

/// What one group gives one recipient.
struct Contest {
    GroupId group = 0;
    Bid lead;
    std::array<Bid, stats_per_family> winners;
};

/// Calls `visit` with the Contest of each group among `reaching`, by group.
template <class Visit>
void decide(const Ruleset& rules, std::span<const Lead> reaching, const Bases& bases, Visit visit) {
    const auto enter = [&](Lead by) {
        const Aura& aura = rules.aura(by.aura);
        const std::array<Bid, stats_per_family> bids{Bid{by, amount_of(aura.gift.terms[0], bases)}, Bid{by, amount_of(aura.gift.terms[1], bases)}};
        return Contest{aura.group, bids[aura.gift.lead_term], bids};
    };
    for (std::size_t next = 0; next < reaching.size();) {
        Contest best = enter(reaching[next++]);
        while (next < reaching.size() && rules.aura(reaching[next].aura).group == best.group) {
            const Contest rival = enter(reaching[next++]);
            if (rival.lead.beats(best.lead)) best.lead = rival.lead;
            for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
                if (rival.winners[stat].beats(best.winners[stat])) best.winners[stat] = rival.winners[stat];
            }
        }
        visit(best);
    }
}

}  // namespace aurasim
