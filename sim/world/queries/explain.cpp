#include "sim/world/queries/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/text.hpp"
#include "sim/model/cadence.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/world/auras/aura_query.hpp"
#include "sim/world/queries/explain_fight.hpp"
#include "sim/world/queries/explain_ignored.hpp"
#include "sim/world/queries/explain_notes.hpp"
#include "sim/world/queries/explain_pulses.hpp"
#include "sim/world/queries/explain_regeneration.hpp"
#include "sim/world/queries/explain_waves.hpp"
#include "sim/world/queries/inspect.hpp"
#include "sim/world/state/held_auras.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

std::string_view describe(Invisibility cause) {
    switch (cause) {
        case Invisibility::flag: return "its invisible flag is set";
        case Invisibility::spell: return "a spell or a form hides it";
        case Invisibility::ghost: return "it has Ghost";
        case Invisibility::permanent_invisibility: return "its Permanent Invisibility has faded it";
        case Invisibility::shadow_meld: return "it stands still with Shadow Meld";
    }
    return {};
}

/// Judges auras for one recipient. It compares what a refresh would give the unit now with what it holds.
class Explainer {
public:
    Explainer(const WorldState& state, Slot slot, Viewer viewer)
        : viewer_(viewer),
          state_(state),
          rules_(*state.rules),
          slot_(slot),
          body_(state.units.body(slot)),
          recipient_(state.facts(body_)),
          bases_(state.stats(body_).bases[state.day]) {
        list_held(state, slot, held_);
        AuraQuery query;
        for_each_group(rules_, query.run(state, state.aura_grid, body_, recipient_.at), bases_,
                       [&](const GroupWinners& winners) { winners_.push_back(winners); });
    }

    /// 0 if the unit's refresh is still to come in this tick.
    [[nodiscard]] Tick ticks_until_refresh() const {
        if (body_.fresh) return 0;
        const Tick next = state_.regenerations;
        return next - state_.now +
               ticks_until_due(body_.id, rules_.switches().ticks_between_refreshes(), next);
    }

    /// Adds the provider's auras to `auras`, without their reasons.
    void consider(Slot provider, bool at_any_distance, std::vector<ExplainedAura>& auras) const {
        const Body& giver = state_.units.body(provider);
        const auto add = [&](AuraId id, bool works) {
            const Point at = state_.position(giver);
            const Lead lead{id, giver.id};
            if (!at_any_distance && !is_nearby(rules_.aura(id).reach + recipient_.edge, at, recipient_.at) &&
                !holds(lead))
                return;
            auras.push_back({lead,
                             works ? verdict(lead, giver) : Verdict::requirement_unmet,
                             distance_between(at, recipient_.at),
                             {}});
        };
        for (const AuraId id : state_.stats(giver).auras) add(id, true);
        for (const AuraId id : state_.stats(giver).locked_auras) add(id, false);
    }

    /// The provider's copy of the aura: one outside a book, if it has one.
    [[nodiscard]] const AbilityCopy& copy_of(const Lead& lead) const {
        const Aura& aura = rules_.aura(lead.aura);
        return *std::ranges::min_element(
            state_.stats(*state_.units.find(lead.provider)).abilities, {}, [&](const AbilityCopy& copy) {
                return std::pair(copy.id() != aura.ability || copy.rank != aura.rank, copy.book);
            });
    }

    [[nodiscard]] std::string reason(const ExplainedAura& entry) const {
        std::string cause = deciding_reason(entry);
        if (entry.book)
            cause += fmt::format("; it comes from the spellbook {}", name_of(*rules_.ability(entry.book)));
        if (entry.applies() || !holds(entry)) return cause;
        if (const std::string time = time_it_lingers(*held_of(rules_.aura(entry.aura).group)); !time.empty())
            return fmt::format("{}; it lingers for {} more", cause, time);
        return fmt::format("{}; it is still held until the refresh {}", cause, when());
    }

    /// Tells of the auras that linger though their provider is gone, or no longer has them.
    void add_notes_on_lingering(std::span<const ExplainedAura> listed,
                                std::vector<std::string>& notes) const {
        for (const HeldAura& held : held_) {
            const std::string time = time_it_lingers(held);
            const auto is_it = [&](const ExplainedAura& entry) {
                return holds(entry) && held_of(rules_.aura(entry.aura).group) == &held;
            };
            if (time.empty() || std::ranges::any_of(listed, is_it)) continue;
            const Aura& aura = rules_.aura(held.lead);
            notes.push_back(
                fmt::format("{} no longer reaches the unit, and lingers for {} more",
                            viewer_ ? fmt::format("an aura of the {} family", aura.family->name)
                                    : fmt::format("{} of #{}", describe_aura(rules_, aura), held.provider),
                            time));
        }
    }

private:
    [[nodiscard]] const HeldAura* held_of(GroupId group) const {
        const auto found = std::ranges::find(
            held_, group, [&](const HeldAura& held) { return rules_.aura(held.lead).group; });
        return found == held_.end() ? nullptr : &*found;
    }

    [[nodiscard]] bool holds(const Lead& lead) const {
        const HeldAura* held = held_of(rules_.aura(lead.aura).group);
        if (held == nullptr || held->provider != lead.provider) return false;
        // Each boost from research has an AuraId of its own, so this compares the ability and the rank.
        const Aura& had = rules_.aura(held->lead);
        return had.ability == rules_.aura(lead.aura).ability && had.rank == rules_.aura(lead.aura).rank;
    }

    [[nodiscard]] const GroupWinners& winners_of(const Aura& aura) const {
        return *std::ranges::find(winners_, aura.group, &GroupWinners::group);
    }
    static bool wins(const Offer& winner, const Lead& lead) { return winner.by == lead && winner.amount; }

    [[nodiscard]] Verdict verdict(Lead lead, const Body& giver) const {
        const Aura& aura = rules_.aura(lead.aura);
        const Verdict reach =
            reach_verdict(aura, state_.facts(giver), recipient_, state_.alliances, rules_.switches());
        if (reach != Verdict::applies) return reach;
        const GroupWinners& winners = winners_of(aura);
        if (!winners.include(lead)) return Verdict::beaten;
        return in_effect(winners, lead) ? Verdict::applies : Verdict::applies_at_refresh;
    }

    /// Whether the unit already has all that this aura would give it.
    [[nodiscard]] bool in_effect(const GroupWinners& winners, Lead lead) const {
        if (winners.lead.by == lead && !holds(lead)) return false;
        if (rules_.aura(lead.aura).live) return true;
        const HeldAura* held = held_of(winners.group);
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (wins(winners.stats[stat], lead) &&
                (held == nullptr || held->amounts[stat] != winners.stats[stat].amount)) {
                return false;
            }
        }
        return true;
    }

    /// "2.3 s"; empty unless the aura only lingers.
    [[nodiscard]] std::string time_it_lingers(const HeldAura& held) const {
        const Tick goes_in = tick_when_lingering_ends(state_, slot_, held);
        return goes_in == never ? "" : Amount::whole(goes_in - state_.now).per_tick().text() + " s";
    }

    /// How the aura reaches the unit, if only the retail rules let it.
    [[nodiscard]] std::string describe_reach(const ExplainedAura& entry, const Body& giver) const {
        const Aura& aura = rules_.aura(entry.aura);
        if (!state_.gives_auras(giver)) return "; an invisible unit keeps its own auras";
        if (in_range(state_.position(giver), recipient_.at, aura.area_squared)) return {};
        return "; it is reached by its edge: " +
               describe_range(entry.distance, "Area", aura.area, recipient_.edge);
    }

    [[nodiscard]] std::string when() const {
        const Tick ticks = ticks_until_refresh();
        return ticks == 0 ? "of this tick" : fmt::format("in {}", counted(ticks, "tick"));
    }

    [[nodiscard]] std::string describe_inactivity(Slot slot) const {
        if (!state_.units.body(slot).present) return std::string(describe_absence(state_, slot));
        return fmt::format("is invisible: {}", describe(why_invisible(state_, slot).value()));
    }

    [[nodiscard]] std::string describe_gains(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        std::vector<std::string> parts;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            const Offer& winner = winners_of(aura).stats[stat];
            if (wins(winner, entry)) {
                parts.push_back(describe_amount(aura.family->stats[stat], winner.amount));
            }
        }
        if (parts.empty()) {
            return aura.buff ? "only its buff, since its value is 0" : "nothing, since its value is 0";
        }
        const std::string boost =
            aura.boost ? fmt::format(" (research adds {} to DataA)", aura.boost.text()) : "";
        return fmt::format("{}{}", fmt::join(parts, " and "), boost);
    }

    [[nodiscard]] std::string describe_defeat(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        const std::size_t stat = aura.gift.lead_term;
        const Amount own = amount_of(aura.gift.terms[stat], bases_);
        const Offer& winner = own ? winners_of(aura).stats[stat] : winners_of(aura).lead;
        const Aura& rival = rules_.aura(winner.by.aura);
        const Family& family = *aura.family;
        const Slot rival_provider = *state_.units.find(winner.by.provider);
        const std::string by = fmt::format(
            "beaten by {} of {}",
            is_allied_to(state_, rival_provider, viewer_) ? describe_aura(rules_, rival) : "an aura",
            describe_unit(state_, rival_provider));
        const std::string_view rule = rules_.switches().stacking == Stacking::buff
                                          ? "auras of one family and buff do not stack"
                                          : "auras of one family do not stack";
        if (winner.amount == own) {
            return fmt::format("{}: both give {}, and a tie goes to the lower provider id, then alias; {}",
                               by, describe_amount(family.stats[stat], own), rule);
        }
        const bool by_value = rules_.switches().greatest_value_wins();
        const Stat rival_stat = family.stats[own ? stat : rival.gift.lead_term];
        return fmt::format(
            "{}, which gives {} against {}, {} by {}; {}", by, describe_amount(rival_stat, winner.amount),
            describe_amount(family.stats[stat], own), by_value ? "greater" : "stronger",
            describe_size(rival_stat, by_value
                                          ? winner.amount - own
                                          : Amount::from_raw(winner.amount.magnitude() - own.magnitude())),
            rule);
    }

    [[nodiscard]] std::string deciding_reason(const ExplainedAura& entry) const {
        const Aura& aura = rules_.aura(entry.aura);
        const Slot provider = *state_.units.find(entry.provider);
        const Body& giver = state_.units.body(provider);
        switch (entry.verdict) {
            case Verdict::applies:
                return fmt::format("applies: gives {}{}", describe_gains(entry),
                                   describe_reach(entry, giver));
            case Verdict::applies_at_refresh:
                if (aura.live) {
                    return fmt::format("applies: gives {} at once; its buff will apply at the refresh {}",
                                       describe_gains(entry), when());
                }
                if (const HeldAura* held = held_of(aura.group);
                    held != nullptr && !time_it_lingers(*held).empty()) {
                    return fmt::format(
                        "will apply in {}, giving {}; until then a stronger aura of its group lingers",
                        time_it_lingers(*held), describe_gains(entry));
                }
                return fmt::format("will apply at the refresh {}, giving {}{}", when(), describe_gains(entry),
                                   describe_reach(entry, giver));
            case Verdict::recipient_inactive:
                return fmt::format("the recipient {}", describe_inactivity(slot_));
            case Verdict::provider_inactive:
                return fmt::format("the provider {}", describe_inactivity(provider));
            case Verdict::out_of_range:
                return "out of range: " + describe_range(entry.distance, "Area", aura.area, recipient_.edge);
            case Verdict::refused_by_mask:
            case Verdict::refused_by_family:
                return describe_refusal(aura,
                                        traits_seen_by(state_.facts(giver), recipient_, state_.alliances),
                                        giver.owner, body_.owner);
            case Verdict::requirement_unmet:
                return fmt::format("a requirement is not met: it {}",
                                   describe_lack(rules_, *copy_of(entry).lacks, giver.owner));
            case Verdict::beaten: return describe_defeat(entry);
        }
        return {};
    }

    Viewer viewer_;
    const WorldState& state_;
    const Ruleset& rules_;
    Slot slot_;
    const Body& body_;
    UnitFacts recipient_;
    const Bases& bases_;
    std::vector<HeldAura> held_;
    std::vector<GroupWinners> winners_;
};

/// Even an aura that applies goes, since its ability could be that of an item.
void leave_out_the_unseen(const WorldState& state, Viewer viewer, Explanation& answer) {
    std::erase_if(answer.auras, [&](const ExplainedAura& entry) {
        return !is_allied_to(state, *state.units.find(entry.provider), viewer);
    });
    answer.notes.emplace_back("the auras of units that are not allied are left out");
}

}  // namespace

Explanation explain_unit(const WorldState& state, Slot slot, const ExplainScope& scope) {
    const Explainer explainer(state, slot, scope.viewer);
    Explanation answer{state.units.body(slot).id,
                       explainer.ticks_until_refresh(),
                       {},
                       0,
                       explain_life(state, slot, scope.viewer),
                       explain_mana(state, slot, scope.viewer)};
    if (scope.only_provider) {
        explainer.consider(*scope.only_provider, true, answer.auras);
        answer.notes = notes_on_provider(state, *scope.only_provider);
    } else {
        state.units.for_each([&](Slot provider) { explainer.consider(provider, false, answer.auras); });
        answer.notes = notes_on_heroes(state, state.position(state.units.body(slot)), scope);
        if (scope.viewer) leave_out_the_unseen(state, scope.viewer, answer);
    }
    std::ranges::sort(answer.auras, {}, [](const ExplainedAura& entry) {
        return std::tuple(!entry.applies(), entry.distance, entry.provider, entry.aura);
    });

    const auto applying =
        static_cast<std::size_t>(std::ranges::count_if(answer.auras, &ExplainedAura::applies));
    const std::size_t kept = std::min(answer.auras.size(), std::max(applying, limits::explained_auras));
    answer.auras_left_out = answer.auras.size() - kept;
    answer.auras.resize(kept);
    for (ExplainedAura& entry : answer.auras) {
        entry.book = explainer.copy_of(entry).book;
        entry.reason = explainer.reason(entry);
    }
    if (!scope.only_provider) explainer.add_notes_on_lingering(answer.auras, answer.notes);
    add_notes_on_requirements(state, slot, scope, answer.notes);
    add_notes_on_script(state, slot, scope, answer);
    add_notes_on_pulses(state, slot, scope, answer.notes);
    add_notes_on_waves(state, slot, scope, answer.notes);
    if (!scope.only_provider) add_notes_on_fighting(state, slot, scope.viewer, answer.notes);
    list_ignored(state, slot, scope, answer);
    return answer;
}

}  // namespace aurasim
