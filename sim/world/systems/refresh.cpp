// A refresh derives what a unit should hold from the world as it stands. That reads the world and writes only
// the unit itself, so it runs on any number of threads. What needs an order is left to commit.cpp.
#include "sim/world/systems/commit.hpp"
#include "sim/world/systems/recent.hpp"
#include "sim/world/systems/reviser.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// Refreshes one thread's units, a block at a time and in passes: each fetches what a later one will read.
class Refresher {
public:
    Refresher(Core& core, Share& share) : core_(core), recent_(core), reviser_(core, share) {}

    void refresh_due(std::size_t begin, std::size_t end) {
        const std::uint32_t phase = core_.now % refresh_period;
        const std::span<Body> shelf(&core_.units.body(Slot::at(phase, 0)), end);
        for (std::size_t first = begin; first < end; first += block_size) {
            const Slot start = Slot::at(phase, static_cast<std::uint32_t>(first));
            const std::span<Body> bodies = part_of(shelf, first, block_size);
            LeadRow* const rows = &core_.units.leads(start);
            locate(bodies.size(), [&](std::size_t index) -> const Body& { return bodies[index]; });
            const Sites chosen = choose(bodies);
            fetch_for(shelf.subspan(first + bodies.size()));
            for (std::size_t site = 0; site < chosen.size(); ++site) {
                const std::size_t index = chosen[site];
                block_.slots[site] = {start.bits + static_cast<std::uint32_t>(index)};
                block_.bodies[site] = &bodies[index];
                block_.rows[site] = rows + index;
                block_.places[site] = block_.places[index];
            }
            refresh(chosen.size());
        }
        reviser_.renew_waiting_rates();
    }

    void refresh_fresh(std::span<const Slot> slots) {
        for (std::size_t first = 0; first < slots.size(); first += block_size) {
            const std::size_t count = std::min(block_size, slots.size() - first);
            for (std::size_t site = 0; site < count; ++site) {
                const Slot slot = block_.slots[site] = slots[first + site];
                block_.bodies[site] = &core_.units.body(slot);
                block_.rows[site] = &core_.units.leads(slot);
            }
            locate(count, [&](std::size_t site) -> const Body& { return *block_.bodies[site]; });
            refresh(count);
        }
        reviser_.renew_waiting_rates();
    }

private:
    static constexpr std::size_t block_size = RefreshBlock::capacity;

    template <class BodyAt>
    void locate(std::size_t count, BodyAt body_at) {
        const Sites walkers(count, [&](std::size_t site) {
            block_.places[site] = body_at(site).at;
            return one_if(body_at(site).walking());
        });
        const Walk* const walks = core_.walks.data();
        const Tick moves = core_.moves;
        for (const std::size_t site : walkers) {
            block_.places[site] = walks[body_at(site).walk].position(moves);
        }
    }

    /// Fetches for the first block of these. One at a time, since a CPU drops prefetches that come too thick.
    [[gnu::noinline]] void fetch_for(std::span<const Body> coming) const {
        const CellLists& lists = core_.coverage.cells();
        if (lists.tables().empty()) return;
        const CellLists::View cells = lists.view(lists.tables().front());
        const Walk* const walks = core_.walks.data();
        const std::size_t further = coming.size() >= 2 * block_size ? block_size : 0;
        for (const Body& body : part_of(coming, 0, block_size)) {
            prefetch(&body + further);
            const WalkId walk_or_first = body.walk + one_if(!body.walking());
            prefetch(walks + walk_or_first);
            prefetch(&cells[cells.cell_at(body.at)]);
        }
    }

    /// Leaves out the units whose refresh would surely find what the last one did: most of a calm world.
    [[nodiscard, gnu::noinline]] Sites choose(std::span<const Body> bodies) const {
        const Recent recent = recent_;
        std::array<unsigned, block_size> stirred{};
        for (const CellLists::Table& table : core_.coverage.cells().tables()) {
            const CellLists::View cells = core_.coverage.cells().view(table);
            std::array<CellLists::CellId, block_size> ids;
            cells.locate(std::span(block_.places).first(bodies.size()), ids.data());
            for (std::size_t index = 0; index < bodies.size(); ++index) {
                stirred[index] |= recent.in_cell(cells[ids[index]]);
            }
        }
        return {bodies.size(), [&](std::size_t index) {
                    const Body& body = bodies[index];
                    if (!body.alive || body.fresh) return 0U;
                    return stirred[index] | recent.in_unit(body);
                }};
    }

    void refresh(std::size_t count) {
        const Recent recent = recent_;
        const Sites special(count, [&](std::size_t site) {
            const Body& body = *block_.bodies[site];
            block_.changes[site] = recent.in_rates(body) * Changes::rates;
            return one_if(body.any_of({.has_sources = true, .needs_blight = true}));
        });
        const Sites on_new_ground(special, [&](std::size_t site) {
            const Body& body = *block_.bodies[site];
            block_.changes[site] |= (one_if(body.has_sources) & recent.in_presence(body)) * Changes::art;
            return one_if(body.needs_blight) & recent.in_ground(body);
        });
        for (const std::size_t site : on_new_ground) core_.blight.prefetch_row(block_.places[site]);
        survey_.run(core_, core_.coverage, std::span(block_.bodies).first(count),
                    std::span(block_.places).first(count));
        for (const std::size_t site : on_new_ground) core_.blight.prefetch_flips(block_.places[site]);
        for (const LeadRow* row : std::span(block_.rows).first(RefreshBlock::rows_ahead)) prefetch(row);
        for (const std::size_t site : on_new_ground) read_blight(site);

        const Sites changed(count, [&](std::size_t site) {
            Body& body = *block_.bodies[site];
            prefetch(block_.rows[site + RefreshBlock::rows_ahead]);
            body.restless = false;
            if (survey_.gave_up(site) || body.itemised) [[unlikely]] {
                reviser_.take_in_full(block_, site);
                return 0U;
            }
            const std::uint64_t difference = block_.rows[site]->difference_from(survey_.leads(site));
            return one_if((difference | block_.changes[site]) != 0);
        });
        reviser_.take_leads(block_, changed, survey_);
    }

    void read_blight(std::size_t site) {
        Body& body = *block_.bodies[site];
        const bool on_blight = core_.blight.at(block_.places[site]);
        block_.changes[site] |= one_if(on_blight != body.on_blight) * Changes::rates;
        body.on_blight = on_blight;
    }

    Core& core_;
    Recent recent_;
    Reviser reviser_;
    RefreshBlock block_;
    Survey& survey_ = Survey::of_this_thread();
};

/// Leaves each fresh unit in the list once.
void tidy_fresh(Core& core) {
    std::erase_if(core.fresh, [&](Slot slot) {
        Body& body = core.units.body(slot);
        const bool stale = !body.fresh;
        body.fresh = false;
        return stale;
    });
    for (const Slot slot : core.fresh) core.units.body(slot).fresh = true;
}

}  // namespace

void refresh_due_units(Core& core, Workspace& workspace) {
    core.coverage.settle(*core.rules, core.alliances);
    tidy_fresh(core);
    constexpr std::size_t least_share = 1024;
    const std::size_t due = core.units.shelf(core.now % refresh_period).bodies.size();
    workspace.workers.split(due, least_share, [&](std::size_t share, std::size_t begin, std::size_t end) {
        Refresher(core, workspace.shares[share]).refresh_due(begin, end);
    });
    const std::span<const Slot> fresh = core.fresh;
    workspace.workers.split(
        fresh.size(), least_share, [&](std::size_t share, std::size_t begin, std::size_t end) {
            Refresher(core, workspace.shares[share]).refresh_fresh(fresh.subspan(begin, end - begin));
        });
    for (const Slot slot : core.fresh) core.units.body(slot).fresh = false;
    recycle(core.fresh, core);
    commit_revisions(core, workspace);
}

}  // namespace aurasim
