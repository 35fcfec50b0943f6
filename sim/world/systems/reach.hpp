#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/store/strength.hpp"
#include "sim/world/systems/core.hpp"

/// Who reaches whom, and who wins. The tick, `inspect`, `explain` and `reach` all decide by these.
namespace aurasim {

/// A unit as auras see it.
struct Recipient {
    Recipient(const Core& core, const Body& body, Point position)
        : id(body.id),
          at(position),
          traits(core.kit(body).traits),
          relations(&core.alliances.towards(body.owner)) {
        if (body.invulnerable) traits = (traits & ~trait::vulnerable) | trait::invulnerable;
    }

    [[nodiscard]] Traits seen_by(std::uint32_t owner) const { return traits | (*relations)[owner]; }
    [[nodiscard]] Traits seen_by_itself() const { return traits | trait::self | trait::the_provider; }
    [[nodiscard]] Traits seen_by(const Body& provider) const {
        return provider.id == id ? seen_by_itself() : seen_by(provider.owner);
    }

    UnitId id;
    Point at;
    Traits traits;
    const Alliances::Relations* relations;
};

inline bool in_range(const Aura& aura, Point provider, Point recipient) {
    return distance_squared(provider, recipient) <= aura.area_squared;
}

/// The auras that reach one recipient, sorted by aura. Of providers that tie, all but the lowest may be
/// missing.
class Reaching {
public:
    /// Finds those of `coverage` for an active unit.
    void gather(const Core& core, const Coverage& coverage, const Body& body, Point at) {
        gather_lists(
            core, coverage, body, at, [&](const Recipient& recipient, std::span<const Coverage::Entry> list) {
                constexpr std::size_t crowded = 48;
                if (list.size() < crowded) return take_each(core, coverage, recipient, list);
                take_first_of_runs(core, coverage, recipient, list, [](EmitterId, const Aura&, bool) {});
            });
    }

    /// The same, and `on_look(emitter, aura, reaches)` sees every provider on whose distance that hangs.
    template <class OnLook>
    void gather(const Core& core, const Coverage& coverage, const Body& body, Point at, OnLook on_look) {
        gather_lists(core, coverage, body, at,
                     [&](const Recipient& recipient, std::span<const Coverage::Entry> list) {
                         take_first_of_runs(core, coverage, recipient, list, on_look);
                     });
    }

    [[nodiscard]] std::span<const Lead> leads() const { return {buffer_.data(), size_}; }

private:
    template <class Take>
    void gather_lists(const Core& core, const Coverage& coverage, const Body& body, Point at, Take take) {
        const Recipient recipient(core, body, at);
        size_ = 0;
        coverage.for_each_list(at, [&](std::span<const Coverage::Entry> list) {
            const std::size_t sorted = make_room(list.size());
            take(recipient, list);
            if (sorted != 0) merge_from(sorted);
        });
        for (const AuraId own : core.kit(body).auras) {
            const Aura& aura = core.rules->aura(own);
            if (!aura.live && &coverage == &core.live_coverage) continue;
            if (!aura.filter.admits(recipient.seen_by_itself()) || !in_range(aura, at, at)) continue;
            const std::size_t sorted = make_room(1);
            buffer_[size_++] = {own, body.id};
            merge_from(sorted);
        }
    }

    /// Every test of every entry, with no branch: in a short list, guessing wrong costs more than testing.
    void take_each(const Core& core, const Coverage& coverage, const Recipient& recipient,
                   std::span<const Coverage::Entry> list) {
        const std::span<const Aura> auras = core.rules->auras();
        const Recipient unit = recipient;
        const Tick now = core.now;
        Lead* next = buffer_.data() + size_;
        for (const Coverage::Entry& entry : list) {
            const Aura& aura = auras[entry.aura];
            const Beacon& beacon = coverage.beacon(entry.emitter);
            const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
            const unsigned reaches = bit(aura.filter.admits(unit.seen_by(entry.owner))) &
                                     bit(in_range(aura, beacon.at, unit.at)) &
                                     bit(beacon.provider != unit.id) & bit(now < beacon.active_until);
            *next = {entry.aura, beacon.provider};
            next += reaches;
        }
        size_ = static_cast<std::size_t>(next - buffer_.data());
    }

    template <class OnLook>
    void take_first_of_runs(const Core& core, const Coverage& coverage, const Recipient& recipient,
                            std::span<const Coverage::Entry> list, OnLook on_look) {
        for (std::size_t first = 0; first < list.size(); first += list[first].run) {
            const Aura& aura = core.rules->aura(list[first].aura);
            if (!aura.filter.admits(recipient.seen_by(list[first].owner))) continue;
            for (const Coverage::Entry& entry : list.subspan(first, list[first].run)) {
                const Beacon& beacon = coverage.beacon(entry.emitter);
                if (beacon.provider == recipient.id || core.now >= beacon.active_until) continue;
                const bool reaches = in_range(aura, beacon.at, recipient.at);
                on_look(entry.emitter, aura, reaches);
                if (!reaches) continue;
                buffer_[size_++] = {entry.aura, beacon.provider};
                break;
            }
        }
    }

    /// Gives the size so far.
    std::size_t make_room(std::size_t more) {
        if (buffer_.size() < size_ + more) buffer_.resize(2 * (size_ + more));
        return size_;
    }

    void merge_from(std::size_t sorted) {
        for (; sorted < size_; ++sorted) {
            for (std::size_t at = sorted; at != 0 && buffer_[at - 1].aura > buffer_[at].aura; --at) {
                std::swap(buffer_[at - 1], buffer_[at]);
            }
        }
    }

    std::vector<Lead> buffer_;
    std::size_t size_ = 0;
};

inline Amount amount_of(const Term& term, const Bases& bases) {
    // A flat term's basis is 1. Multiplying by it costs less than guessing wrong which kind comes next.
    return term.value * bases[static_cast<std::size_t>(term.basis)];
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
