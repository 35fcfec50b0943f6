#include "sim/world/queries/reach.hpp"

#include <map>

#include "sim/words/aura_words.hpp"
#include "sim/world/auras/aura_query.hpp"
#include "sim/world/queries/sight.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

/// Sorts the units in one aura's Area into those that it reaches and those that it passes over.
class ReachLister {
public:
    ReachLister(const WorldState& state, Slot provider, AuraId aura)
        : state_(state),
          provider_(provider),
          giver_(state.facts(state.units.body(provider))),
          aura_(state.rules->aura(aura)),
          reach_{aura, {}} {}

    void consider(Slot slot, const UnitFacts& unit) {
        if (!in_range(giver_.at, unit.at, range_squared(aura_.area, unit.edge))) return;
        const Verdict verdict =
            reach_verdict(aura_, giver_, unit, state_.alliances, state_.rules->switches());
        if (verdict == Verdict::applies) return reach_.units.push_back(unit.id);

        // Units that are alike in these have the same reason, so its words are made once.
        const Body& body = state_.units.body(slot);
        const Traits traits = traits_seen_by(giver_, unit, state_.alliances);
        const auto [group, is_new] =
            groups_.try_emplace({verdict, traits, body.owner, bool{body.alive}, bool{body.hidden}});
        if (is_new) group->second = &by_reason_[{verdict, reason(slot, verdict, traits)}];
        group->second->push_back(unit.id);
    }

    AuraReach finish(AuraQuery& query) && {
        std::ranges::sort(reach_.units);
        for (const UnitId unit :
             std::span(reach_.units).first(std::min(reach_.units.size(), limits::listed_units))) {
            if (!wins_on(*state_.units.find(unit), query)) reach_.beaten.push_back(unit);
        }
        for (auto& [why, units] : by_reason_) {
            std::ranges::sort(units);
            reach_.passed_over.push_back({why.first, why.second, std::move(units)});
        }
        return std::move(reach_);
    }

private:
    [[nodiscard]] std::string_view inactivity(Slot slot) const {
        return state_.units.body(slot).present ? "is invisible" : describe_absence(state_, slot);
    }

    [[nodiscard]] std::string reason(Slot slot, Verdict verdict, Traits traits) const {
        if (verdict == Verdict::recipient_inactive) return fmt::format("the recipient {}", inactivity(slot));
        if (verdict == Verdict::provider_inactive)
            return fmt::format("the provider {}", inactivity(provider_));
        return describe_refusal(aura_, traits, giver_.owner, state_.units.body(slot).owner);
    }

    [[nodiscard]] bool wins_on(Slot slot, AuraQuery& query) const {
        const Body& body = state_.units.body(slot);
        bool wins = false;
        for_each_group(*state_.rules, query.run(state_, state_.aura_grid, body, state_.position(body)),
                       state_.stats(body).bases[state_.day], [&](const GroupWinners& winners) {
                           wins = wins || winners.include({reach_.aura, giver_.id});
                       });
        return wins;
    }

    const WorldState& state_;
    Slot provider_;
    UnitFacts giver_;
    const Aura& aura_;
    AuraReach reach_;
    std::map<std::pair<Verdict, std::string>, std::vector<UnitId>> by_reason_;
    std::map<std::tuple<Verdict, Traits, int, bool, bool>, std::vector<UnitId>*> groups_;
};

}  // namespace

std::vector<AuraReach> list_reach(const WorldState& state, Slot provider, Viewer viewer) {
    if (state.stats(provider).auras.empty()) return {};
    const Point centre = state.position(state.units.body(provider));
    std::int64_t widest = -1;
    for (const AuraId aura : state.stats(provider).auras)
        widest = std::max(widest, range_squared(state.rules->aura(aura).area, state.rules->widest_edge()));
    std::vector<std::pair<Slot, UnitFacts>> near;
    state.units.for_each([&](Slot slot) {
        const Body& body = state.units.body(slot);
        if (!UnitStore::is_scenery(slot) && in_range(centre, state.position(body), widest) &&
            is_seen_by(state, slot, viewer))
            near.emplace_back(slot, state.facts(body));
    });

    std::vector<AuraReach> all;
    AuraQuery query;
    for (const AuraId aura : state.stats(provider).auras) {
        ReachLister lister(state, provider, aura);
        for (const auto& [slot, facts] : near) lister.consider(slot, facts);
        all.push_back(std::move(lister).finish(query));
    }
    return all;
}

}  // namespace aurasim
