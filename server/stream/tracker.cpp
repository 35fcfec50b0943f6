#include "server/stream/tracker.hpp"

#include "server/wire/answers.hpp"
#include "server/wire/events.hpp"

namespace aurasim {
namespace {

/// Rounds to thousandths, which keeps the JSON short.
double rounded(Amount amount) {
    return static_cast<double>(to_distance(amount)) / game_unit;
}

void add_provider(const Ruleset& rules, const UnitGlance& unit, pb::Tracks& tracks) {
    pb::Tracks::Provider& provider = *tracks.add_providers();
    provider.set_unit(unit.unit);
    for (const AuraId id : unit.provides) {
        pb::AbilityRank& aura = *provider.add_auras();
        aura.set_ability(rules.aura(id).ability.text());
        aura.set_rank(rules.aura(id).rank);
    }
}

}  // namespace

void Tracker::note_removals(std::span<const Event> events) {
    for (const Event& happened : events) {
        const auto* removed = std::get_if<event::UnitRemove>(&happened);
        if (removed != nullptr && std::ranges::binary_search(sent_, removed->unit, {}, &SentState::unit)) {
            removed_.insert(removed->unit);
        }
    }
}

void Tracker::write_changes(const World& world, std::span<const UnitId> units, pb::Tracks& tracks) {
    to_proto(world, *tracks.mutable_clock());
    std::vector<SentState> sent;
    sent.reserve(units.size());
    auto before = sent_.begin();
    for (const UnitId id : units) {
        const std::optional<UnitGlance> unit = world.glance(id);
        if (!unit || unit->scenery) continue;
        while (before != sent_.end() && before->unit < id) ++before;
        const bool known = before != sent_.end() && before->unit == id && !removed_.contains(id);
        const SentState& now =
            sent.emplace_back(SentState{id,
                                        unit->at,
                                        {unit->life, unit->max_life, unit->mana, unit->max_mana},
                                        (unit->hidden ? 1U : 0U) | (unit->invisible ? 2U : 0U),
                                        {unit->provides.begin(), unit->provides.end()}});
        if (known ? now.provides != before->provides : !now.provides.empty()) {
            add_provider(*world.rules(), *unit, tracks);
        }
        if (known && now.at == before->at && now.pools == before->pools && now.flags == before->flags) {
            continue;
        }
        tracks.add_unit(id);
        tracks.add_x(in_game_units(now.at.x));
        tracks.add_y(in_game_units(now.at.y));
        tracks.add_life(rounded(unit->life));
        tracks.add_max_life(rounded(unit->max_life));
        tracks.add_mana(rounded(unit->mana));
        tracks.add_max_mana(rounded(unit->max_mana));
        tracks.add_flags(now.flags);
    }
    sent_ = std::move(sent);
    removed_.clear();
}

}  // namespace aurasim
