#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/text.hpp"
#include "sim/rules/aura_words.hpp"
#include "sim/world/systems/checks.hpp"
#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/queries.hpp"

namespace aurasim {
namespace {

Amount distance_between(Point from, Point to) {
    return Amount::millionths(floor_sqrt(Wide{distance_squared(from, to)} * 1'000'000));
}

/// Within twice the Area, or a screen's width past a small one.
bool is_nearby(const Aura& aura, Point provider, Point recipient) {
    const Distance radius = std::min(widest_radius, aura.reach + std::max(aura.reach, 1000 * game_unit));
    return distance_squared(provider, recipient) <= radius * radius;
}

/// With `near`, only those that would be nearby for that place.
void note_unlearned(const Core& core, Slot hero, std::optional<Point> near, std::vector<std::string>& notes) {
    const Body& body = core.units.body(hero);
    const Kit& kit = core.kit(body);
    if (kit.type == nullptr) return;
    for (const Rawcode skill : kit.type->hero_abilities) {
        const std::optional<AuraId> aura = core.rules->find_aura(skill, 1);
        if (!aura || rank_owned(kit.loadout, skill) != 0) continue;
        if (near && !is_nearby(core.rules->aura(*aura), core.position(body), *near)) continue;
        notes.push_back(fmt::format("{} has not learned {}", describe_unit(core, hero),
                                    name_and_id(core.rules->ability(skill)->name, skill)));
    }
}

/// Of the few nearest heroes.
std::vector<std::string> notes_on_heroes(const Core& core, Point place) {
    constexpr std::size_t most_heroes = 5;
    std::vector<std::tuple<std::int64_t, UnitId, Slot>> heroes;
    core.units.for_each([&](Slot slot) {
        const Body& body = core.units.body(slot);
        if (!body.alive || (core.kit(body).nature & trait::hero) == 0) return;
        heroes.emplace_back(distance_squared(core.position(body), place), body.id, slot);
    });
    const std::span nearest = std::span(heroes).first(std::min(most_heroes, heroes.size()));
    std::ranges::partial_sort(heroes, heroes.begin() + std::ssize(nearest));
    std::vector<std::string> notes;
    for (const auto& [distance, id, slot] : nearest) note_unlearned(core, slot, place, notes);
    return notes;
}

std::vector<std::string> notes_on_provider(const Core& core, Slot provider) {
    const Kit& kit = core.kit(core.units.body(provider));
    std::vector<std::string> notes;
    note_unlearned(core, provider, std::nullopt, notes);
    if (notes.empty() && kit.auras.empty()) {
        notes.push_back(fmt::format("{} owns no aura; `aurasim audit {}` shows its abilities",
                                    describe_unit(core, provider), kit.loadout.type.text()));
    }
    return notes;
}

class Explainer {
public:
    Explainer(const Core& core, Slot slot)
        : core_(core),
          rules_(*core.rules),
          slot_(slot),
          body_(core.units.body(slot)),
          recipient_(core, body_, core.position(body_)),
          bases_(core.kit(body_).bases[core.day]) {
        list_held(core, slot, held_);
        if (!core.active(body_)) return;
        Reaching reaching;
        reaching.gather(core, core.coverage, body_, recipient_.at);
        decide(rules_, reaching.leads(), bases_,
               [&](const Contest& contest) { contests_.push_back(contest); });
    }

    /// 0 if it is still to come in this tick.
    [[nodiscard]] Tick ticks_until_refresh() const {
        if (body_.fresh) return 0;
        const Tick next = core_.regenerations;
        return next - core_.now +
               (body_.id % refresh_period + refresh_period - next % refresh_period) % refresh_period;
    }

    void consider(Slot provider, bool at_any_distance, std::vector<ExplainedAura>& auras) const {
        const Body& giver = core_.units.body(provider);
        for (const AuraId id : core_.kit(giver).auras) {
            const Point at = core_.position(giver);
            const Lead lead{id, giver.id};
            if (!at_any_distance && !is_nearby(rules_.aura(id), at, recipient_.at) && !holds(lead)) continue;
            auras.push_back({lead, verdict(lead, giver, at), distance_between(at, recipient_.at), {}});
        }
    }

    [[nodiscard]] std::string reason(const ExplainedAura& entry) const {
        std::string cause = deciding_reason(entry);
        if (entry.applies() || !holds(entry)) return cause;
        return fmt::format("{}; it is still held until the refresh {}", cause, when());
    }

private:
    [[nodiscard]] const HeldAura* held_of(GroupId group) const {
        const auto found = std::ranges::find(
            held_, group, [&](const HeldAura& held) { return rules_.aura(held.lead).group; });
        return found == held_.end() ? nullptr : &*found;
    }

    [[nodiscard]] bool holds(const Lead& lead) const {
        const HeldAura* held = held_of(rules_.aura(lead.aura).group);
        return held != nullptr && held->lead == lead.aura && held->provider == lead.provider;
    }

    [[nodiscard]] const Contest& contest_of(const Aura& aura) const {
        return *std::ranges::find(contests_, aura.group, &Contest::group);
    }
    static bool wins(const Bid& winner, const Lead& lead) { return winner.by == lead && winner.amount; }

    [[nodiscard]] Verdict verdict(Lead lead, const Body& giver, Point at) const {
        const Aura& aura = rules_.aura(lead.aura);
        if (!core_.active(body_)) return Verdict::recipient_inactive;
        if (!core_.active(giver)) return Verdict::provider_inactive;
        if (!in_range(aura, at, recipient_.at)) return Verdict::out_of_range;
        if (const Traits traits = recipient_.seen_by(giver, core_.alliances); !aura.filter.admits(traits)) {
            return is_mask_row(aura.filter.objection(traits)) ? Verdict::refused_by_mask
                                                              : Verdict::refused_by_family;
        }
        const Contest& contest = contest_of(aura);
        if (contest.lead.by != lead && !wins(contest.winners[0], lead) && !wins(contest.winners[1], lead)) {
            return Verdict::beaten;
        }
        return in_effect(contest, lead) ? Verdict::applies : Verdict::applies_at_refresh;
    }

    /// Whether the unit already has all that this aura would give it.
    [[nodiscard]] bool in_effect(const Contest& contest, Lead lead) const {
        if (contest.lead.by == lead && !holds(lead)) return false;
        if (rules_.aura(lead.aura).live) return true;
        const HeldAura* held = held_of(contest.group);
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (wins(contest.winners[stat], lead) &&
                (held == nullptr || held->amounts[stat] != contest.winners[stat].amount)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] std::string when() const {
        const Tick ticks = ticks_until_refresh();
        return ticks == 0 ? "of this tick" : fmt::format("in {}", counted(ticks, "tick"));
    }

    [[nodiscard]] std::string inactivity(Slot slot) const {
        const Body& body = core_.units.body(slot);
        if (UnitStore::is_scenery(slot)) return "is scenery";
        if (!body.alive) return "is dead";
        return body.hidden ? "is hidden"
                           : fmt::format("is invisible: {}", cause_of_invisibility(core_, slot));
    }

    [[nodiscard]] std::string gains(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        std::vector<std::string> parts;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            const Bid& winner = contest_of(aura).winners[stat];
            if (wins(winner, entry)) {
                parts.push_back(describe_amount(aura.family->stats[stat], winner.amount));
            }
        }
        if (parts.empty()) {
            return aura.buff ? "only its buff, since its value is 0" : "nothing, since its value is 0";
        }
        return fmt::format("{}", fmt::join(parts, " and "));
    }

    [[nodiscard]] std::string defeat(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        const std::size_t stat = aura.gift.lead_term;
        const Amount own = amount_of(aura.gift.terms[stat], bases_);
        const Bid& winner = own ? contest_of(aura).winners[stat] : contest_of(aura).lead;
        const Aura& rival = rules_.aura(winner.by.aura);
        const Family& family = *aura.family;
        const std::string by = fmt::format("beaten by {} of {}", describe_aura(rules_, rival),
                                           describe_unit(core_, *core_.units.find(winner.by.provider)));
        const std::string_view rule = rules_.switches().stacking == Stacking::buff
                                          ? "auras of one family and buff do not stack"
                                          : "auras of one family do not stack";
        if (winner.amount == own) {
            return fmt::format("{}: both give {}, and a tie goes to the lower provider id, then alias; {}",
                               by, describe_amount(family.stats[stat], own), rule);
        }
        const Stat rival_stat = family.stats[own ? stat : rival.gift.lead_term];
        return fmt::format(
            "{}, which gives {} against {}, stronger by {}; {}", by,
            describe_amount(rival_stat, winner.amount), describe_amount(family.stats[stat], own),
            describe_size(rival_stat, Amount::from_raw(winner.amount.magnitude() - own.magnitude())), rule);
    }

    [[nodiscard]] std::string deciding_reason(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        const Slot provider = *core_.units.find(entry.provider);
        const Body& giver = core_.units.body(provider);
        switch (entry.verdict) {
            case Verdict::applies: return fmt::format("applies: gives {}", gains(entry));
            case Verdict::applies_at_refresh:
                if (aura.live) {
                    return fmt::format("applies: gives {} at once; its buff will apply at the refresh {}",
                                       gains(entry), when());
                }
                return fmt::format("will apply at the refresh {}, giving {}", when(), gains(entry));
            case Verdict::recipient_inactive: return fmt::format("the recipient {}", inactivity(slot_));
            case Verdict::provider_inactive: return fmt::format("the provider {}", inactivity(provider));
            case Verdict::out_of_range: {
                const int places = entry.distance - aura.area < one ? 6 : 1;
                return fmt::format("out of range: the distance is {} and Area is {}",
                                   entry.distance.text(places), aura.area.text());
            }
            case Verdict::refused_by_mask:
            case Verdict::refused_by_family:
                return describe_refusal(aura, recipient_.seen_by(giver, core_.alliances), giver.owner,
                                        body_.owner);
            case Verdict::beaten: return defeat(entry);
        }
        return {};
    }

    const Core& core_;
    const Ruleset& rules_;
    Slot slot_;
    const Body& body_;
    Recipient recipient_;
    const Bases& bases_;
    std::vector<HeldAura> held_;
    std::vector<Contest> contests_;
};

}  // namespace

Explanation explain_unit(const Core& core, Slot slot, std::optional<Slot> only_provider) {
    const Explainer explainer(core, slot);
    Explanation answer{core.units.body(slot).id,    explainer.ticks_until_refresh(), {}, 0,
                       break_down_life(core, slot), break_down_mana(core, slot)};
    if (only_provider) {
        explainer.consider(*only_provider, true, answer.auras);
        answer.notes = notes_on_provider(core, *only_provider);
    } else {
        core.units.for_each([&](Slot provider) { explainer.consider(provider, false, answer.auras); });
        answer.notes = notes_on_heroes(core, core.position(core.units.body(slot)));
    }
    std::ranges::sort(answer.auras, {}, [](const ExplainedAura& entry) {
        return std::tuple(!entry.applies(), entry.distance, entry.provider, entry.aura);
    });

    const auto applying =
        static_cast<std::size_t>(std::ranges::count_if(answer.auras, &ExplainedAura::applies));
    const std::size_t kept = std::min(answer.auras.size(), std::max(applying, limits::explained_auras));
    answer.auras_left_out = answer.auras.size() - kept;
    answer.auras.resize(kept);
    for (ExplainedAura& entry : answer.auras) entry.reason = explainer.reason(entry);
    return answer;
}

}  // namespace aurasim
