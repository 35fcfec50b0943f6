#pragma once

#include <bit>

#include "sim/rules/ruleset.hpp"
#include "sim/world/store/grid.hpp"
#include "sim/world/store/walks.hpp"

namespace aurasim {

/// What a scan tests of a provider.
struct Beacon {
    Point at;
    Tick active_until = 0;  ///< In the present daylight.
    UnitId provider = 0;
};

/// Where a provider is and how that will change.
struct Whereabouts {
    Point at;
    Presence presence;
    WalkId walk = no_walk;
};

/// Which auras may reach which cell. An emitter, one aura of one provider, is listed in every cell that its
/// circle may touch, so a recipient reads one list for each level and never its neighbours'.
class Coverage {
public:
    /// A cell's entries are sorted by aura, owner and provider. Those with the same aura and owner are a
    /// run: the mask is tested once for it, and the first that reaches beats the rest, however many.
    struct Entry {
        EmitterId emitter = 0;
        AuraId aura = 0;
        std::uint32_t owner = 0;
        std::uint32_t run = 0;  ///< How many entries of the run are left, with this one.
    };

    /// A unit's emitters form a chain. This puts one in front of `chain` and returns the new start.
    EmitterId add(EmitterId chain, const Ruleset& rules, AuraId aura, UnitId provider, int owner,
                  const Whereabouts& where, Tick now);
    void remove(EmitterId chain, Tick now);
    void update(EmitterId chain, const Whereabouts& where, Tick now);

    /// Marks the cells of a chain whose provider has changed its speed.
    void disturb(EmitterId chain);
    void set_daylight(bool day, Tick now);

    /// Brings walking emitters to where they are after `moves` ticks.
    void follow(const Walks& walks, Tick moves, Tick now);

    /// Brings the lists up to date. Changes are batched, since one crowded cell may get thousands in a tick.
    void settle();

    /// Whether anything that could reach this point has changed at `horizon` or since.
    [[nodiscard]] bool restless(Point at, Tick horizon) const {
        if (regrown_at_ >= horizon) return true;
        for (unsigned rest = levels_in_use_; rest != 0; rest &= rest - 1) {
            const Cell& cell = cell_at(at, static_cast<unsigned>(std::countr_zero(rest)));
            if (cell.walkers != 0 || cell.restless_until >= horizon) return true;
        }
        return false;
    }

    /// Visits the list of each level. Needs settle().
    template <class Visit>
    void for_each_list(Point at, Visit visit) const {
        for (unsigned rest = levels_in_use_; rest != 0; rest &= rest - 1) {
            visit(entries_[cell_at(at, static_cast<unsigned>(std::countr_zero(rest))).entries]);
        }
    }

    /// The steps to a point's finest list, for fetching ahead.
    void prefetch_cell(Point at) const {
        if (levels_in_use_ != 0) prefetch(&cell_at(at, 0));
    }
    void prefetch_list(Point at) const {
        if (levels_in_use_ != 0) prefetch_ends(entries_[cell_at(at, 0).entries]);
    }

    void prefetch_beacons(Point at) const {
        if (levels_in_use_ == 0) return;
        // Neighbours tend to have neighbouring emitters, so a few stand for the rest.
        const std::span<const Entry> list = entries_[cell_at(at, 0).entries];
        for (std::size_t part = 0; part < 4 && !list.empty(); ++part) {
            prefetch(&beacons_[list[list.size() * part / 4].emitter]);
        }
    }

    [[nodiscard]] const Beacon& beacon(EmitterId id) const { return beacons_[id]; }
    [[nodiscard]] WalkId walk_of(EmitterId id) const { return emitters_[id].walk; }
    [[nodiscard]] grid::Disturbances& disturbances() { return disturbances_; }

private:
    struct Cell {
        ListRef entries;
        Tick restless_until = 0;
        std::uint32_t walkers = 0;
    };

    struct Emitter {
        grid::Box box;
        Distance reach = 0;
        Presence presence;
        AuraId aura = 0;
        WalkId walk = no_walk;
        std::uint32_t walker_index = 0;
        EmitterId next = no_emitter;
        std::uint8_t owner = 0;
        std::uint8_t level = 0;
        bool in_use = false;
    };

    /// A change to one cell's list. With no emitter, the cell has only lost some.
    struct Edit {
        std::uint32_t cell = 0;
        UnitId provider = 0;
        Entry entry;
    };

    /// The table wraps around, so its size follows the number of emitters and not how far apart they are.
    [[nodiscard]] std::uint32_t cell_index(std::uint32_t column, std::uint32_t row, unsigned level) const {
        const Level& table = levels_[level];
        const std::uint32_t mask = (1U << table.side_bits) - 1;
        return table.first_cell + ((row & mask) << table.side_bits | (column & mask));
    }
    [[nodiscard]] const Cell& cell_at(Point at, unsigned level) const {
        return cells_[cell_index(grid::cell_of(at.x, level), grid::cell_of(at.y, level), level)];
    }

    void enter_cells(EmitterId id, Tick now);
    void leave_cells(EmitterId id, Tick now);
    void mark_disturbed(EmitterId id) { disturbances_.mark(emitters_[id].box, emitters_[id].level); }
    void relist(EmitterId id);
    void set_walk(EmitterId id, WalkId walk);
    void make_room(unsigned level, Tick now);
    void rebuild_cell(std::span<const Edit> edits);

    struct Level {
        std::uint32_t first_cell = 0;
        unsigned side_bits = 0;
        std::size_t emitters = 0;
    };

    std::array<Level, grid::levels> levels_{};
    unsigned levels_in_use_ = 0;
    Tick regrown_at_ = 0;
    bool day_ = true;
    LargeArray<Cell> cells_;
    ListPool<Entry> entries_;
    LargeArray<Beacon> beacons_;
    LargeArray<Emitter> emitters_;
    std::vector<EmitterId> free_;
    std::vector<EmitterId> walkers_;
    std::vector<EmitterId> changed_;  // Whose entries are out of date.
    std::vector<bool> is_changed_;
    std::vector<Edit> edits_;
    std::vector<Entry> merged_;
    grid::Disturbances disturbances_;
};

}  // namespace aurasim
