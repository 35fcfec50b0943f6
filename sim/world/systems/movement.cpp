#include "sim/world/systems/reviewer.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

template <class Work>
void for_each_walker(const Core& core, std::span<const Slot> slots, Work work) {
    for_each_ahead(
        slots,
        [&](Slot slot) {
            prefetch(&core.units.body(slot));
            prefetch(&core.units.details(slot));
        },
        [&](Slot slot) {
            core.walks.prefetch_all(core.units.body(slot).walk);
            core.coverage.prefetch_emitter(core.units.details(slot).first_emitter);
        },
        work);
}

void pass_on_pace(Core& core, Slot provider) {
    const Walk& walk = core.walks[core.units.body(provider).walk];
    core.coverage.set_pace(core.units.details(provider).first_emitter, walk);
    core.live_coverage.set_pace(core.units.details(provider).first_live_emitter, walk);
}

void follow_providers(const Core& core, Coverage& coverage, Workspace& workspace) {
    constexpr std::size_t least_share = 2048;
    workspace.workers.split(coverage.mover_count(), least_share,
                            [&](std::size_t share, std::size_t begin, std::size_t end) {
                                coverage.follow(begin, end, core.moves, workspace.shares[share].crossing);
                            });
    for (Share& share : workspace.used_shares()) {
        coverage.change_cells(share.crossing, core.now);
        share.crossing.clear();
    }
}

}  // namespace

void move_walkers(Core& core, Workspace& workspace) {
    constexpr std::size_t least_walks = 8192;
    core.live_coverage.settle(*core.rules, core.alliances);
    core.live_coverage.disturbances().spread();
    workspace.workers.split(core.walks.appointments().size(), least_walks,
                            [&](std::size_t share, std::size_t begin, std::size_t end) {
                                review_due_walks(core, begin, end, workspace.shares[share]);
                            });
    core.live_coverage.disturbances().clear();

    for (Share& share : workspace.used_shares()) {
        for_each_walker(core, share.paced_providers, [&](Slot slot) { pass_on_pace(core, slot); });
        for_each_walker(core, share.arriving_providers,
                        [&](Slot slot) { share.ended_walks.push_back(arrive(core, slot)); });
        for (const EndedWalk& ended : share.ended_walks) core.walks.release(ended.walk, ended.walker);
        share.paced_providers.clear();
        share.arriving_providers.clear();
        share.ended_walks.clear();
    }
    ++core.moves;
    follow_providers(core, core.coverage, workspace);
    follow_providers(core, core.live_coverage, workspace);
}

}  // namespace aurasim
