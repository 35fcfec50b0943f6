#include "server/stream/tracker.hpp"

#include <cmath>

#include "server/wire/answers.hpp"
#include "server/wire/observation.hpp"

namespace aurasim {
namespace {

/// Thousandths keep the JSON short.
Track track_of(const UnitGlance& unit) {
    return {{unit.at.x, unit.at.y, to_distance(unit.life), to_distance(unit.mana), to_distance(unit.max_life),
             to_distance(unit.max_mana), stealth_flags(unit)}};
}

/// Whether a client that was told `sent`, and has moved the unit for `ticks` since, needs nothing of `now`.
bool follows_from(const Track& sent, Tick ticks, const Track& now) {
    const auto& told = sent.values;
    if (told[Track::speed] == 0) return told == now.values;
    if (!std::equal(told.begin() + Track::life, told.end(), now.values.begin() + Track::life)) return false;
    const auto between = [&](const Track& to, Track::Field to_field, Track::Field field) {
        return static_cast<double>(to.values.at(to_field) - told.at(field));
    };
    const double across = between(sent, Track::goal_x, Track::x);
    const double along = between(sent, Track::goal_y, Track::y);
    const double covered = static_cast<double>(told[Track::speed]) * ticks / ticks_per_second;
    const double share = std::min(1.0, covered / std::hypot(across, along));
    constexpr double allowed_error = 0.1 * game_unit;
    return std::hypot(between(now, Track::x, Track::x) - share * across,
                      between(now, Track::y, Track::y) - share * along) <= allowed_error;
}

void add_provider(const Ruleset& rules, UnitId unit, std::span<const AuraId> auras, pb::Tracks& tracks) {
    pb::Tracks::Provider& provider = *tracks.add_providers();
    provider.set_unit(unit);
    for (const AuraId id : auras) {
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

template <class Visit>
void Tracker::for_each_track(const World& world, std::span<const UnitId> units, Visit visit) const {
    const auto tell = [&](const UnitGlance& unit, std::optional<Point> goal, Amount speed) {
        if (unit.scenery || (viewer_ && !world.is_seen_by(unit.unit, viewer_))) return;
        const bool is_allied = !viewer_ || world.is_allied_to(unit.unit, viewer_);
        Track track = track_of(unit);
        if (goal && is_allied) {
            track.values[Track::goal_x] = goal->x;
            track.values[Track::goal_y] = goal->y;
            track.values[Track::speed] = to_distance(speed);
        }
        visit(unit.unit, track, is_allied ? unit.provides : std::span<const AuraId>());
    };
    // A speed costs a search for the auras that change it, so it is found only on request.
    if (tells_goals_)
        return world.observe(units,
                             [&](const UnitObservation& unit) { tell(unit, unit.goal, unit.move_speed); });
    for (const UnitId id : units) {
        if (const std::optional<UnitGlance> unit = world.glance(id)) tell(*unit, {}, {});
    }
}

std::unique_ptr<pb::Tracks> Tracker::changes(const World& world, std::span<const UnitId> units, Tick moves) {
    auto tracks = std::make_unique<pb::Tracks>();
    to_proto(world, *tracks->mutable_clock());
    std::vector<SentState> sent;
    sent.reserve(units.size());
    auto before = sent_.begin();
    UnitId last_told = 0;
    for_each_track(world, units, [&](UnitId id, Track track, std::span<const AuraId> provides) {
        while (before != sent_.end() && before->unit < id) ++before;
        const bool known = before != sent_.end() && before->unit == id && !removed_.contains(id);
        SentState& state = sent.emplace_back(known ? std::move(*before) : SentState{id, moves, {}, {}});
        if (!std::ranges::equal(provides, state.provides)) {
            add_provider(*world.rules(), id, provides, *tracks);
            state.provides.assign(provides.begin(), provides.end());
        }
        if (known && follows_from(state.track, moves - state.moves, track)) return;
        if (packs_) {
            pack_track(id - std::exchange(last_told, id), known ? &state.track : nullptr, track,
                       *tracks->mutable_packed());
        } else {
            add_track(id, track, tells_goals_, *tracks);
        }
        state.track = track;
        state.moves = moves;
    });
    sent_ = std::move(sent);
    removed_.clear();
    return tracks;
}

}  // namespace aurasim
