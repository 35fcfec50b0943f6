#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Finds the auras that reach one unit. It serves every case, and BatchAuraQuery is the fast path beside it.
///
/// It stands for reach_verdict() over all providers. It tests a mask by the two halves that the grid stores:
/// audience_of() and the NatureFilter.
class AuraQuery {
public:
    /// Returns the auras of `grid` that reach the unit at `at`, sorted by aura. Where providers tie, all but
    /// the one with the lowest id may be left out. The result is valid until the next call.
    ///
    /// `on_range_test(emitter)` is called for each emitter whose distance decides the result.
    template <class OnRangeTest = void (*)(EmitterId)>
    std::span<const Lead> run(
        const WorldState& state, const AuraGrid& grid, const Body& body, Point at,
        OnRangeTest on_range_test = [](EmitterId /*emitter*/) {}) {
        found_.clear();
        if (!state.receives_auras(body)) return found_;
        const UnitFacts recipient{body.id, body.owner, at, state.nature(body), state.activity(body)};
        for (const CellLists::Table& table : grid.cells().tables()) {
            const std::size_t sorted = found_.size();
            const CellLists::View cells = grid.cells().view(table);
            scan_list(state.now, grid, recipient, cells.list(cells.cell_at(at)), on_range_test);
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
        return found_;
    }

private:
    /// Takes the first emitter in range from each run whose mask admits the recipient.
    template <class OnRangeTest>
    void scan_list(Tick now, const AuraGrid& grid, const UnitFacts& recipient, const CellList& list,
                   OnRangeTest on_range_test) {
        for (std::size_t first = 0; first < list.size(); first += list.run_lengths()[first]) {
            if ((list.audiences()[first] & Alliances::bit(recipient.owner)) == 0 ||
                !NatureFilter(list.filters()[first]).admits(recipient.nature)) {
                continue;
            }
            for (const EmitterId emitter : std::span(list.emitters() + first, list.run_lengths()[first])) {
                const EmitterCircle& circle = grid.circle(emitter);
                if (circle.lead.provider == recipient.id || now >= circle.gives_until) continue;
                on_range_test(emitter);
                if (!in_range(circle.at, recipient.at, circle.area_squared)) continue;
                found_.push_back(circle.lead);
                break;
            }
        }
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
};

}  // namespace aurasim
