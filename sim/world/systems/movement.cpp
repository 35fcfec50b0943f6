#include "sim/world/systems/due_walks.hpp"
#include "sim/world/systems/forecast.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/stats.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// Adds what live auras give a walker, and notes in the share whom it had to look at.
void take_live_auras(const Core& core, const Body& body, Point at, Share& share, StatSheet& auras) {
    share.looks.clear();
    if (!core.active(body)) return;
    gather(core, core.live_coverage, body, at, share.reaching, [&](EmitterId emitter, const Aura& aura, bool reaches) {
        share.looks.push_back({emitter, aura.reach, reaches});
    });
    add_live_stats(core, core.kit(body), share.reaching, auras);
}

Tick next_appointment(const Core& core, const Body& body, Point at, Amount step, const Share& share) {
    const Path::Velocity velocity = core.walks[body.walk].path.velocity(step);
    Forecast forecast;
    forecast.stay_in_cell(at, velocity);
    Tick fades = core.active(body) ? body.presence[core.day] : never;
    for (const Look& look : share.looks) {
        const Beacon& beacon = core.live_coverage.beacon(look.emitter);
        Path::Velocity relative = velocity;
        if (const WalkId walk = core.live_coverage.walk_of(look.emitter); walk != no_walk) {
            const Path::Velocity theirs = core.walks[walk].path.velocity(core.walks[walk].step);
            relative = {velocity.x - theirs.x, velocity.y - theirs.y};
        }
        forecast.stay_on_this_side(at, beacon.at, relative, look.reach, look.reaches);
        fades = std::min(fades, beacon.active_until);
    }
    return std::min(forecast.appointment(core.now), fades);
}

/// Takes one walker's speed and books its next appointment. Of the world it writes only that booking.
void review(Core& core, WalkId id, Share& share) {
    const Walk& walk = core.walks[id];
    const Body& body = core.units.body(walk.slot);
    const Amount travelled = walk.travelled(core.moves);
    const Point at = walk.path.at(travelled);
    StatSheet auras = held_stats(core, walk.slot);
    take_live_auras(core, body, at, share, auras);
    const Amount step = move_speed(core.kit(body), auras).per_tick();

    const std::int64_t left = walk.path.length().raw() - travelled.raw();
    if (left <= step.raw()) return share.arrivals.push_back(walk.slot);
    if (step != walk.step) share.speed_changes.push_back({id, step});
    const Tick arrives = step ? later(core.now, static_cast<std::uint64_t>((left - 1) / step.raw())) : never;
    core.walks.book(id, std::min(arrives, next_appointment(core, body, at, step, share)), grid::Disturbances::zone_of(at));
}

void review_due_walks(Core& core, std::size_t begin, std::size_t end, Share& share) {
    share.speed_changes.clear();
    share.arrivals.clear();
    const std::size_t count = find_due_walks(core.walks, begin, end, core.live_coverage.disturbances(), core.now, share.candidates);
    const std::vector<WalkId>& due = share.candidates;
    constexpr std::size_t ahead = 6;
    for (std::size_t index = 0; index < count; ++index) {
        // Each record says where the next lies, so they are fetched in stages.
        if (index + 3 * ahead < count) {
            prefetch(&core.walks[due[index + 3 * ahead]]);
            prefetch(&core.units.body(core.walks[due[index + 2 * ahead]].slot));
            prefetch(core.units.auras(core.walks[due[index + ahead]].slot).data());
        }
        review(core, due[index], share);
    }
}

void change_speed(Core& core, const SpeedChange& change) {
    Walk& walk = core.walks[change.walk];
    walk.travelled_before = walk.travelled(core.moves);
    walk.since = core.moves;
    walk.step = change.step;
    // Others forecast with its old speed.
    if (core.kit(core.units.body(walk.slot)).auras.empty()) return;
    core.live_coverage.disturb(core.units.details(walk.slot).first_live_emitter);
}

void arrive(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    const Point goal = core.walks[body.walk].path.goal();
    halt(core, slot);
    body.at = goal;
    core.units.details(slot).still_since = core.now;
    touch(core, slot);
}

}  // namespace

void move_walkers(Core& core, Workspace& workspace) {
    core.live_coverage.settle();
    workspace.workers.split(core.walks.appointments().size(), [&](std::size_t share, std::size_t begin, std::size_t end) {
        review_due_walks(core, begin, end, workspace.shares[share]);
    });
    core.live_coverage.disturbances().clear();

    for (const Share& share : workspace.shares) {
        for (const SpeedChange& change : share.speed_changes) change_speed(core, change);
        for (const Slot slot : share.arrivals) arrive(core, slot);
    }
    ++core.moves;
    core.coverage.follow(core.walks, core.moves, core.now);
    core.live_coverage.follow(core.walks, core.moves, core.now);
}

}  // namespace aurasim
