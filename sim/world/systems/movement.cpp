#include "sim/world/systems/due_walks.hpp"
#include "sim/world/systems/forecast.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/stats.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// The sum of the move speed fractions that a walker holds and that live auras give it. Notes in the share
/// whom it had to look at.
Amount speed_bonus(const Core& core, Slot slot, Point at, Share& share) {
    const Body& body = core.units.body(slot);
    Amount bonus = body.holds_speed ? held_stats(core, slot)[Stat::move_speed] : zero;
    share.looks.clear();
    if (!core.active(body)) return bonus;
    share.reaching.gather(core, core.live_coverage, body, at,
                          [&](EmitterId emitter, const Aura& aura, bool reaches) {
                              share.looks.emplace_back() = {emitter, aura.reach, reaches};
                          });
    for_each_live_amount(core, core.kit(body), share.reaching.leads(), [&](Stat stat, Amount amount) {
        bonus += stat == Stat::move_speed ? amount : zero;
    });
    return bonus;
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

/// Takes one walker's speed and books its next appointment. It writes nothing that another walker reads.
[[gnu::flatten]] void review(Core& core, WalkId id, Point at, Share& share) {
    Walk& walk = core.walks[id];
    const Body& body = core.units.body(walk.slot);
    const Amount travelled = walk.travelled(core.moves);
    const Amount step = move_speed(core.kit(body), speed_bonus(core, walk.slot, at, share)).per_tick();

    const std::int64_t left = walk.path.length().raw() - travelled.raw();
    if (left <= step.raw()) return share.arrivals.push_back(walk.slot);
    // Others read a provider's pace in this same pass, so that must wait; anyone else's can change at once.
    if (step != walk.step) {
        core.kit(body).auras.empty() ? walk.set_step(step, core.moves)
                                     : share.speed_changes.push_back({id, step});
    }
    const Tick arrives = step ? later(core.now, static_cast<std::uint64_t>((left - 1) / step.raw())) : never;
    core.walks.book(id, std::min(arrives, next_appointment(core, body, at, step, share)),
                    grid::Disturbances::zone_of(at));
}

void review_due_walks(Core& core, std::size_t begin, std::size_t end, Share& share) {
    share.speed_changes.clear();
    share.arrivals.clear();
    core.walks.call_in_disturbed(begin, end, core.live_coverage.disturbances());
    const std::size_t count = find_due_walks(core.walks, begin, end, core.now, share.candidates);
    const std::vector<WalkId>& due = share.candidates;
    // A block at a time, in passes: each record says where the next lies, and is fetched a pass ahead.
    constexpr std::size_t block_size = 32;
    for (std::size_t first = 0; first < count; first += block_size) {
        const std::span<const WalkId> block =
            std::span(due).subspan(first, std::min(block_size, count - first));
        std::array<Point, block_size> places;
        for (const WalkId id : block) prefetch(&core.walks[id]);
        for (std::size_t index = 0; index < block.size(); ++index) {
            const Walk& walk = core.walks[block[index]];
            places[index] = walk.position(core.moves);
            prefetch_record(core.units.body(walk.slot));
            core.live_coverage.prefetch_cell(places[index]);
        }
        for (std::size_t index = 0; index < block.size(); ++index) {
            const Slot slot = core.walks[block[index]].slot;
            if (core.units.body(slot).holds_speed) prefetch_ends(core.units.auras(slot));
            core.live_coverage.prefetch_list(places[index]);
        }
        for (std::size_t index = 0; index < block.size(); ++index) {
            review(core, block[index], places[index], share);
        }
    }
}

void change_speed(Core& core, const SpeedChange& change) {
    Walk& walk = core.walks[change.walk];
    walk.set_step(change.step, core.moves);
    // Others forecast with its old speed.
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
    workspace.workers.split(core.walks.appointments().size(),
                            [&](std::size_t share, std::size_t begin, std::size_t end) {
                                review_due_walks(core, begin, end, workspace.shares[share]);
                            });
    core.live_coverage.disturbances().clear();

    for (const Share& share : workspace.shares) {
        for (const SpeedChange& change : share.speed_changes) change_speed(core, change);
        for_each_ahead(
            std::span(share.arrivals),
            [&](Slot slot) {
                prefetch_record(core.units.body(slot));
                prefetch(&core.units.details(slot));
            },
            [&](Slot slot) { prefetch(&core.walks[core.units.body(slot).walk]); },
            [&](Slot slot) { arrive(core, slot); });
    }
    ++core.moves;
    core.coverage.follow(core.walks, core.moves, core.now);
    core.live_coverage.follow(core.walks, core.moves, core.now);
}

}  // namespace aurasim
