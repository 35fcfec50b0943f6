#include "sim/world/movement/walk_planner.hpp"

#include <utility>

#include "sim/base/index_filter.hpp"
#include "sim/world/auras/batch_aura_query.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/movement/forecast.hpp"
#include "sim/world/state/bonuses.hpp"

namespace aurasim {
namespace {

/// Keeps what decided one walker's query, until its velocity is known and it can be forecast.
struct NoteRangeTests {
    MovementScratch& scratch;
    std::size_t walker;

    void tested(EmitterId emitter) const { scratch.nearby.push_back({walker, emitter}); }
    void missed_crowd(EmitterId member, const CrowdTrees::Result& result) const {
        scratch.missed_crowds.push_back({walker, member, result});
    }
};

class WalkPlanner {
public:
    WalkPlanner(WorldState& state, MovementScratch& scratch) : state_(state), scratch_(scratch) {}

    void plan(std::span<const WalkId> due) {
        for (std::size_t first = 0; first < due.size(); first += block_size) {
            const auto block = [&](std::size_t ahead) {
                return slice(due, first + ahead * block_size, block_size);
            };
            for (const WalkId id : block(2)) prefetch(&state_.walks[id]);
            for (const WalkId id : block(1)) prefetch(&state_.units.body(state_.walks[id].slot));
            plan_block(block(0));
        }
    }

private:
    static constexpr std::size_t block_size = 64;
    using Filter = IndexFilter<block_size>;

    struct Walker {
        Walk* walk = nullptr;
        Amount speed_fraction;  ///< The sum of those that it holds and those that live auras give it.
        Path::Velocity velocity;
        Forecast forecast;
    };

    /// Each thread keeps one. Clearing a new one would be a large part of a small world's tick.
    /// It still holds the last block, perhaps of another world, so a block writes each entry before it reads
    /// it.
    struct Buffers {
        std::array<Walker, block_size> walkers;
        std::array<const Body*, block_size> bodies{};
        std::array<Point, block_size> places;
    };

    /// If this were inlined, the inner loops would look up the thread's storage again and again.
    [[gnu::noinline]] static Buffers& buffers_of_this_thread() {
        thread_local Buffers buffers;
        return buffers;
    }

    void plan_block(std::span<const WalkId> block) {
        sum_speed_fractions(block);
        const Filter arriving(block.size(), [&](std::size_t index) { return one_if(set_speed(index)); });
        for (const std::size_t index : arriving) prefetch(&state_.units.details(walkers_[index].walk->slot));
        set_wakeups(block);
        for (const std::size_t index : arriving) {
            const Slot slot = walkers_[index].walk->slot;
            if (state_.stats(*bodies_[index]).has_auras) {
                scratch_.arriving_providers.push_back(slot);
            } else {
                scratch_.ended_walks.push_back(arrive(state_, slot));
            }
        }
    }

    void sum_speed_fractions(std::span<const WalkId> block) {
        const Filter with_bonus(block.size(), [&](std::size_t index) {
            Walk& walk = state_.walks[block[index]];
            const Body& body = state_.units.body(walk.slot);
            walkers_[index].walk = &walk;
            walkers_[index].speed_fraction = zero;
            bodies_[index] = &body;
            places_[index] = walk.position(state_.moves);
            return one_if(body.has_speed_bonus) | one_if(body.has_timed_speed);
        });
        for (const std::size_t index : with_bonus) prefetch(&state_.units.leads(walkers_[index].walk->slot));
        query_.run(state_, state_.live_grid, std::span(bodies_).first(block.size()),
                   std::span(places_).first(block.size()));
        query_.for_each_candidate(
            [&](std::size_t /*index*/, EmitterId emitter) { prefetch(&state_.live_grid.motion(emitter)); });
        for (const std::size_t index : with_bonus) {
            walkers_[index].speed_fraction = received_sums<SpeedSheet>(state_, walkers_[index].walk->slot,
                                                                       Changes::speed)[Stat::move_speed];
        }
        const Filter reached(block.size(),
                             [&](std::size_t index) { return one_if(!query_.found_nothing(index)); });
        scratch_.nearby.clear();
        scratch_.missed_crowds.clear();
        scratch_.work += block.size() * work::planned_walker + query_.candidate_count() * work::found_aura;
        for (const std::size_t index : reached) add_live_fraction(index);
    }

    [[gnu::flatten]] void add_live_fraction(std::size_t index) {
        const Body& body = *bodies_[index];

        const std::span<const Lead> reaching =
            query_.needs_slow_path(index) ? scratch_.query.run(state_, state_.live_grid, body, places_[index],
                                                               NoteRangeTests{scratch_, index})
                                          : query_.leads(index).used();
        SpeedSheet sums;
        sums[Stat::move_speed] = walkers_[index].speed_fraction;
        add_live_groups(sums, *state_.rules, reaching, state_.stats(body).bases[state_.day]);
        walkers_[index].speed_fraction = sums[Stat::move_speed];
    }

    /// Sets the walker's step and begins its forecast. Returns true if it arrives in this tick.
    bool set_speed(std::size_t index) {
        Walker& walker = walkers_[index];
        Walk& walk = *walker.walk;
        const Body& body = *bodies_[index];
        const CachedStats& stats = state_.stats(body);
        const Amount step = stats.is(status::stunned | status::held)
                                ? zero
                                : move_speed(stats, walker.speed_fraction).per_tick();
        if (stats.has_auras && step != walk.step) scratch_.providers_with_new_speed.push_back(walk.slot);
        walk.set_step(step, state_.moves);
        scratch_.longest_step = std::max(scratch_.longest_step, step);
        const std::int64_t left = walk.path.length().raw() - walk.travelled_before.raw();

        walker.velocity = walk.velocity();
        walker.forecast = {};
        walker.forecast.until_leaving_cell(places_[index], walker.velocity);
        walker.forecast.until_arrival(left, step);
        const Tick fades_at = body.visible_until[state_.day];
        walker.forecast.until_tick(fades_at > state_.now ? fades_at : never);
        return left <= step.raw();
    }

    [[gnu::flatten]] void set_wakeups(std::span<const WalkId> block) {
        query_.for_each_candidate([&](std::size_t index, EmitterId emitter) {
            if (!query_.needs_slow_path(index)) add_to_forecast(index, emitter);
        });
        for (const NearbyEmitter& nearby : scratch_.nearby) add_to_forecast(nearby.walker, nearby.emitter);
        for (const auto& [index, member, crowd] : scratch_.missed_crowds) {
            walkers_[index].forecast.until_meeting_crowd(walkers_[index].velocity, crowd.top_speed,
                                                         crowd.nearest_squared,
                                                         state_.live_grid.motion(member).radius);
        }
        for (std::size_t index = 0; index < block.size(); ++index) {
            const Zone zone = DirtyZones::zone_of(places_[index], bodies_[index]->owner);
            state_.walks.set_wakeup(block[index],
                                    wakeup::at(walkers_[index].forecast.wakeup_tick(state_.now), zone));
        }
    }

    /// The walker must wake when it crosses this emitter's edge, or when the provider fades.
    void add_to_forecast(std::size_t index, EmitterId emitter) {
        const EmitterCircle& circle = state_.live_grid.circle(emitter);
        if (circle.lead.provider == bodies_[index]->id || state_.now >= circle.gives_until) return;
        Walker& walker = walkers_[index];
        const Point at = places_[index];
        const EmitterMotion& motion = state_.live_grid.motion(emitter);
        const Path::Velocity relative{walker.velocity.x - motion.velocity.x,
                                      walker.velocity.y - motion.velocity.y};
        walker.forecast.until_crossing_circle(at, circle.at, relative, motion.radius,
                                              in_range(circle.at, at, circle.range));
        walker.forecast.until_tick(circle.gives_until);
    }

    WorldState& state_;
    MovementScratch& scratch_;
    Buffers& buffers_ = buffers_of_this_thread();
    std::array<Walker, block_size>& walkers_ = buffers_.walkers;
    std::array<const Body*, block_size>& bodies_ = buffers_.bodies;
    std::array<Point, block_size>& places_ = buffers_.places;
    BatchAuraQuery& query_ = BatchAuraQuery::of_this_thread();
};

}  // namespace

void plan_due_walks(WorldState& state, std::size_t begin, std::size_t end, MovementScratch& scratch) {
    const std::size_t count =
        find_due_walks(state.walks, begin, end, state.now, state.live_grid.dirty_zones(), scratch.due_walks);
    if (count != 0) WalkPlanner(state, scratch).plan(std::span(scratch.due_walks).first(count));
}

EndedWalk arrive(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    const WalkId walk = std::exchange(body.walk, no_walk);
    state.walks.set_wakeup(walk, wakeup::none);
    body.at = state.walks[walk].path.goal();
    state.units.details(slot).still_since = state.now;
    unit_changed(state, slot);
    return {walk, slot};
}

}  // namespace aurasim
