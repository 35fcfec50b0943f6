#include "sim/world/auras/block_refresher.hpp"

#include "sim/model/cadence.hpp"
#include "sim/world/auras/keep_lingering.hpp"

namespace aurasim {

template <class BodyAt>
void BlockRefresher::find_places(std::size_t count, BodyAt body_at) {
    const BlockFilter walkers(count, [&](std::size_t unit) {
        block_.places[unit] = body_at(unit).at;
        return one_if(body_at(unit).walking());
    });
    const Walk* const walks = state_.walks.data();
    const Tick moves = state_.moves;
    for (const std::size_t unit : walkers) block_.places[unit] = walks[body_at(unit).walk].position(moves);
}

void BlockRefresher::refresh_due(std::uint32_t phase, std::size_t begin, std::size_t end) {
    const std::span<Body> bucket(&state_.units.body(Slot::at(phase, 0)), end);
    for (std::size_t first = begin; first < end; first += block_size) {
        const Slot start = Slot::at(phase, static_cast<std::uint32_t>(first));
        const std::span<Body> bodies = slice(bucket, first, block_size);
        LeadRow* const rows = &state_.units.leads(start);
        find_places(bodies.size(), [&](std::size_t index) -> const Body& { return bodies[index]; });
        const BlockFilter dirty = find_dirty(bodies);
        prefetch_block(bucket.subspan(first + bodies.size()));
        for (std::size_t unit = 0; unit < dirty.size(); ++unit) {
            const std::size_t index = dirty[unit];
            block_.slots[unit] = {start.bits + static_cast<std::uint32_t>(index)};
            block_.bodies[unit] = &bodies[index];
            block_.rows[unit] = rows + index;
            block_.places[unit] = block_.places[index];
        }
        refresh_block(dirty.size());
    }
    differ_.update_waiting_rates();
}

void BlockRefresher::refresh_fresh(std::span<const Slot> slots) {
    for (std::size_t first = 0; first < slots.size(); first += block_size) {
        const std::size_t count = std::min(block_size, slots.size() - first);
        for (std::size_t unit = 0; unit < count; ++unit) {
            const Slot slot = block_.slots[unit] = slots[first + unit];
            block_.bodies[unit] = &state_.units.body(slot);
            block_.rows[unit] = &state_.units.leads(slot);
        }
        find_places(count, [&](std::size_t unit) -> const Body& { return *block_.bodies[unit]; });
        refresh_block(count);
    }
    differ_.update_waiting_rates();
}

/// Prefetches the walks and cells of the next block, and the bodies of the block after it.
[[gnu::noinline]] void BlockRefresher::prefetch_block(std::span<const Body> coming) const {
    const CellLists& lists = state_.aura_grid.cells();
    if (lists.tables().empty()) return;
    const CellLists::View cells = lists.view(lists.tables().front());
    const Walk* const walks = state_.walks.data();
    const std::size_t one_block_on = coming.size() >= 2 * block_size ? block_size : 0;
    for (const Body& body : slice(coming, 0, block_size)) {
        prefetch(&body + one_block_on);
        // For a unit that stands, no_walk wraps around to walk 0, which saves a branch.
        prefetch(walks + WalkId{body.walk + one_if(!body.walking())});
        prefetch(&cells[cells.cell_at(body.at)]);
    }
}

/// The units whose refresh could find something new. In a calm world those are few.
[[gnu::noinline]] BlockFilter BlockRefresher::find_dirty(std::span<const Body> bodies) const {
    const DirtyCheck check = dirty_check_;
    std::array<unsigned, block_size> cell_changed{};
    for (const CellLists::Table& table : state_.aura_grid.cells().tables()) {
        const CellLists::View cells = state_.aura_grid.cells().view(table);
        std::array<CellLists::CellId, block_size> ids;
        cells.cells_at(std::span(block_.places).first(bodies.size()), ids.data());
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            cell_changed[index] |= check.cell_is_dirty(cells[ids[index]]);
        }
    }
    return {bodies.size(), [&](std::size_t index) {
                const Body& body = bodies[index];
                if (!body.alive || body.fresh) return 0U;
                return cell_changed[index] | check.unit_is_dirty(body);
            }};
}

void BlockRefresher::refresh_block(std::size_t count) {
    // First, note what must be updated even if the unit's auras are the same.
    const DirtyCheck check = dirty_check_;
    const BlockFilter unusual(count, [&](std::size_t unit) {
        const Body& body = *block_.bodies[unit];
        block_.changes[unit] = check.rates_are_dirty(body) * Changes::rates;
        return one_if(body.any_of({.watches_art = true, .needs_blight = true}));
    });
    const BlockFilter on_new_ground(unusual, [&](std::size_t unit) {
        const Body& body = *block_.bodies[unit];
        block_.changes[unit] |= (one_if(body.watches_art) & check.art_is_dirty(body)) * Changes::art;
        return one_if(body.needs_blight) & check.ground_is_dirty(body);
    });

    // Then find the auras. The blight's rows load meanwhile.
    for (const std::size_t unit : on_new_ground) state_.blight.prefetch_row(block_.places[unit]);
    query_.run(state_, state_.aura_grid, std::span(block_.bodies).first(count),
               std::span(block_.places).first(count));
    work_ += count * work::refreshed_unit + query_.candidate_count() * work::tested_emitter;
    for (const std::size_t unit : on_new_ground) state_.blight.prefetch_flips(block_.places[unit]);
    for (const LeadRow* row : std::span(block_.rows).first(RefreshBlock::rows_ahead)) prefetch(row);
    for (const std::size_t unit : on_new_ground) read_blight(unit);

    // Last, update the units for which anything differs.
    const BlockFilter changed =
        state_.rules->switches().auras_linger() ? find_changed<true>(count) : find_changed<false>(count);
    differ_.update_rows(block_, changed, query_);
}

/// Gives the unusual units to the slow path, and returns those of the others whose row must be updated.
template <bool AurasLinger>
BlockFilter BlockRefresher::find_changed(std::size_t count) {
    return BlockFilter(count, [&](std::size_t unit) {
        Body& body = *block_.bodies[unit];
        prefetch(block_.rows[unit + RefreshBlock::rows_ahead]);
        body.dirty = false;
        const LeadRow& held = *block_.rows[unit];
        LeadRow& found = query_.leads(unit);
        bool is_usual = !query_.needs_slow_path(unit) && !body.uses_aura_list;
        if (AurasLinger && is_usual && held.differs_from(found)) {
            is_usual = keep_lingering(state_, body, held, found);
            // A lingering aura goes without any change nearby, so the next refresh must look again.
            body.dirty = found.has_lingering();
        }
        if (!is_usual) [[unlikely]] {
            differ_.update_slowly(block_, unit);
            return 0U;
        }
        return one_if(held.differs_from(found)) | one_if(block_.changes[unit] != 0);
    });
}

void BlockRefresher::read_blight(std::size_t unit) {
    Body& body = *block_.bodies[unit];
    const bool on_blight = state_.blight.at(block_.places[unit]);
    block_.changes[unit] |= one_if(on_blight != body.on_blight) * Changes::rates;
    body.on_blight = on_blight;
}

}  // namespace aurasim
