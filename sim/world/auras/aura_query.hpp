#pragma once

#include <utility>
#include "sim/world/grid/crowd_trees.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The work of one step's queries, over all its threads.
struct QueryTally {
    std::uint64_t work = 0;
    bool met_a_crowd = false;

    /// Each thread builds its own trees. They are counted once, so that the total is the same on any number.
    [[nodiscard]] std::uint64_t total(const AuraGrid& grid) const {
        return work + (met_a_crowd ? grid.circles().size() * work::crowd_emitter : 0);
    }
};

/// Hears what decided a query's result, so that a walker can tell how long it stays true. This one ignores
/// it.
struct IgnoreRangeTests {
    /// The distance of this emitter mattered.
    void tested(EmitterId /*emitter*/) const {}

    /// No emitter of a long run is in range. `member` is one of them.
    void missed_crowd(EmitterId /*member*/, const CrowdTrees::Result& /*result*/) const {}
};

/// Finds the auras that reach one unit. It serves every case, and BatchAuraQuery is the fast path beside it.
///
/// It stands for reach_verdict() over all providers. It tests a mask by the two halves that the grid stores:
/// audience_of() and the NatureFilter.
class AuraQuery {
public:
    /// Returns the auras of `grid` that reach the unit at `at`, sorted by aura. Where providers tie, all but
    /// the one with the lowest id may be left out. The result is valid until the next call.
    template <class Listener = IgnoreRangeTests>
    [[gnu::noinline]] std::span<const Lead> run(const WorldState& state, const AuraGrid& grid,
                                                const Body& body, Point at, const Listener& listener = {}) {
        found_.clear();
        if (!state.receives_auras(body)) return found_;
        const UnitFacts recipient{
            body.id, body.owner, at, state.nature(body), state.activity(body), state.stats(body).edge};
        for (const CellLists::Table& table : grid.cells().tables()) {
            const std::size_t sorted = found_.size();
            const CellLists::View cells = grid.cells().view(table);
            scan_list(state.now, grid, recipient, cells.list(cells.cell_at(at)), listener);
            if (sorted != 0) sort_from(sorted);
        }
        // A mask may treat the provider itself differently, so the unit's own auras are tested apart.
        for (const AuraId own : state.stats(body).auras) {
            const Aura& aura = state.rules->aura(own);
            if (!aura.live && grid.is_live()) continue;
            if (reach_verdict(aura, recipient, recipient, state.alliances, state.rules->switches()) !=
                Verdict::applies)
                continue;
            found_.push_back({own, body.id});
            sort_from(found_.size() - 1);
        }
        work_ += found_.size() * work::found_aura;
        return found_;
    }

    /// Call it before the world changes, if the query will be used again. It forgets where the providers
    /// were, and adds what it has done to `tally`.
    void finish(QueryTally& tally) {
        tally.work += std::exchange(work_, 0);
        tally.met_a_crowd = tally.met_a_crowd || !crowds_.empty();
        crowds_.clear();
    }

private:
    /// Takes the first emitter in range from each run whose mask admits the recipient.
    template <class Listener>
    void scan_list(Tick now, const AuraGrid& grid, const UnitFacts& recipient, const CellList& list,
                   const Listener& listener) {
        for (std::size_t first = 0; first < list.size(); first += list.run_lengths()[first]) {
            work_ += work::tested_emitter;
            if ((list.audiences()[first] & Alliances::bit(recipient.owner)) != 0 &&
                NatureFilter(list.filters()[first]).admits(recipient.nature)) {
                scan_run(now, grid, recipient, {list.emitters() + first, list.run_lengths()[first]},
                         listener);
            }
        }
    }

    template <class Listener>
    void scan_run(Tick now, const AuraGrid& grid, const UnitFacts& recipient, std::span<const EmitterId> run,
                  const Listener& listener) {
        // Inside a crowd one of the first few nearly always reaches the unit, and then no tree is needed.
        constexpr std::size_t long_run = 64;
        constexpr std::size_t first_few = 8;
        const std::size_t scanned = run.size() < long_run ? run.size() : first_few;
        for (const EmitterId emitter : run.first(scanned)) {
            const EmitterCircle& circle = grid.circle(emitter);
            work_ += work::tested_emitter;
            if (circle.lead.provider == recipient.id || now >= circle.gives_until) continue;
            listener.tested(emitter);
            if (in_range(circle.at, recipient.at, grid.range_of(circle, recipient.edge)))
                return found_.push_back(circle.lead);
        }
        if (scanned == run.size()) return;
        const CrowdTrees::Result result = crowds_.search(grid, run.subspan(scanned), now, recipient);
        work_ += result.tests * work::tested_emitter;
        if (result.emitter == no_emitter) return listener.missed_crowd(run.front(), result);
        listener.tested(result.emitter);
        found_.push_back(grid.circle(result.emitter).lead);
    }

    /// An insertion sort of all that follow the first `sorted`.
    void sort_from(std::size_t sorted) {
        for (; sorted < found_.size(); ++sorted) {
            for (std::size_t at = sorted; at != 0 && found_[at - 1].aura > found_[at].aura; --at) {
                std::swap(found_[at - 1], found_[at]);
            }
        }
    }

    std::vector<Lead> found_;
    CrowdTrees crowds_;
    std::uint64_t work_ = 0;
};

}  // namespace aurasim
