#include "sim/world/systems/reviewer.hpp"

#include <utility>

#include "sim/world/systems/forecast.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/stats.hpp"

namespace aurasim {
namespace {

/// Works on a block of walkers at a time, in passes.
class Reviewer {
public:
    Reviewer(Core& core, Share& share) : core_(core), share_(share) {}

    void review(std::span<const WalkId> due) {
        for (std::size_t first = 0; first < due.size(); first += block_size) {
            const auto block = [&](std::size_t later_by) {
                return part_of(due, first + later_by * block_size, block_size);
            };
            for (const WalkId id : block(2)) prefetch(&core_.walks[id]);
            for (const WalkId id : block(1)) prefetch(&core_.units.body(core_.walks[id].slot));
            review_block(block(0));
        }
    }

private:
    static constexpr std::size_t block_size = 64;

    struct Walker {
        Walk* walk = nullptr;
        Amount bonus;  ///< The sum of the move speed fractions that it holds and that live auras give it.
        Path::Velocity velocity;
        Forecast forecast;
    };

    void review_block(std::span<const WalkId> block) {
        sum_bonuses(block);
        const Picked<block_size> arriving(block.size(),
                                          [&](std::size_t site) { return one_if(set_pace(site)); });
        for (const std::size_t site : arriving) prefetch(&core_.units.details(walkers_[site].walk->slot));
        book_appointments(block);
        for (const std::size_t site : arriving) {
            const Slot slot = walkers_[site].walk->slot;
            if (core_.kit(*bodies_[site]).provides) {
                share_.arriving_providers.push_back(slot);
            } else {
                share_.ended_walks.push_back(arrive(core_, slot));
            }
        }
    }

    void sum_bonuses(std::span<const WalkId> block) {
        const Picked<block_size> holders(block.size(), [&](std::size_t site) {
            Walk& walk = core_.walks[block[site]];
            const Body& body = core_.units.body(walk.slot);
            walkers_[site].walk = &walk;
            walkers_[site].bonus = zero;
            bodies_[site] = &body;
            places_[site] = walk.position(core_.moves);
            return one_if(body.holds_speed);
        });
        for (const std::size_t site : holders) prefetch(&core_.units.leads(walkers_[site].walk->slot));
        survey_.run(core_, core_.live_coverage, std::span(bodies_).first(block.size()),
                    std::span(places_).first(block.size()));
        survey_.for_each_candidate(
            [&](std::size_t /*site*/, EmitterId emitter) { prefetch(&core_.live_coverage.course(emitter)); });
        for (const std::size_t site : holders) {
            walkers_[site].bonus =
                held_stats<Stat::move_speed>(core_, walkers_[site].walk->slot, Changes::speed)[0];
        }
        const Picked<block_size> reached(
            block.size(), [&](std::size_t site) { return one_if(!survey_.found_nothing(site)); });
        share_.looks.clear();
        for (const std::size_t site : reached) add_live_bonus(site);
    }

    void book_appointments(std::span<const WalkId> block) {
        survey_.for_each_candidate([&](std::size_t site, EmitterId emitter) {
            if (!survey_.gave_up(site)) look_at(site, emitter);
        });
        for (const Look& look : share_.looks) look_at(look.site, look.emitter);
        for (std::size_t site = 0; site < block.size(); ++site) {
            const Zone zone = Disturbances::zone_of(places_[site], bodies_[site]->owner);
            core_.walks.book(block[site],
                             appointment::at(walkers_[site].forecast.next_look(core_.now), zone));
        }
    }

    /// True if it arrives in this tick.
    bool set_pace(std::size_t site) {
        Walker& walker = walkers_[site];
        Walk& walk = *walker.walk;
        const Body& body = *bodies_[site];
        const Kit& kit = core_.kit(body);
        const Amount step = move_speed(kit, walker.bonus).per_tick();
        if (kit.provides && step != walk.step) share_.paced_providers.push_back(walk.slot);
        walk.set_step(step, core_.moves);
        const std::int64_t left = walk.path.length().raw() - walk.travelled_before.raw();

        walker.velocity = walk.velocity();
        walker.forecast = {};
        walker.forecast.stay_in_cell(places_[site], walker.velocity);
        walker.forecast.stop_short_of(left, step);
        walker.forecast.no_later_than(core_.active(body) ? body.presence[core_.day] : never);
        return left <= step.raw();
    }

    void add_live_bonus(std::size_t site) {
        const Body& body = *bodies_[site];
        const Kit& kit = core_.kit(body);
        const auto take = [&](Stat stat, Amount amount) {
            walkers_[site].bonus += stat == Stat::move_speed ? amount : zero;
        };
        if (survey_.gave_up(site)) {
            if (!core_.active(body)) return;
            share_.reaching.gather(core_, core_.live_coverage, body, places_[site], [&](EmitterId emitter) {
                share_.looks.push_back({site, emitter});
            });
            return for_each_live_amount(core_, kit, share_.reaching.leads(), take);
        }
        survey_.leads(site).for_each([&](Lead lead) {
            const Aura& aura = core_.rules->aura(lead.aura);
            for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
                take(aura.family->stats[stat], amount_of(aura.gift.terms[stat], kit.bases.day));
            }
        });
    }

    /// The walker's speed hangs on whether this emitter reaches it.
    void look_at(std::size_t site, EmitterId emitter) {
        const Beacon& beacon = core_.live_coverage.beacon(emitter);
        if (beacon.lead.provider == bodies_[site]->id || core_.now >= beacon.active_until) return;
        Walker& walker = walkers_[site];
        const Point at = places_[site];
        const Course& course = core_.live_coverage.course(emitter);
        walker.forecast.stay_on_this_side(
            at, beacon.at, {walker.velocity.x - course.velocity.x, walker.velocity.y - course.velocity.y},
            course.reach, in_range(beacon, at));
        walker.forecast.no_later_than(beacon.active_until);
    }

    Core& core_;
    Share& share_;
    std::array<Walker, block_size> walkers_;
    std::array<const Body*, block_size> bodies_{};
    std::array<Point, block_size> places_;
    Survey& survey_ = Survey::of_this_thread();
};

}  // namespace

void review_due_walks(Core& core, std::size_t begin, std::size_t end, Share& share) {
    const std::size_t count =
        find_due_walks(core.walks, begin, end, core.now, core.live_coverage.disturbances(), share.due_walks);
    if (count != 0) Reviewer(core, share).review(std::span(share.due_walks).first(count));
}

EndedWalk arrive(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    const WalkId walk = std::exchange(body.walk, no_walk);
    core.walks.book(walk, appointment::none);
    body.at = core.walks[walk].path.goal();
    core.units.details(slot).still_since = core.now;
    touch(core, slot);
    return {walk, slot};
}

}  // namespace aurasim
