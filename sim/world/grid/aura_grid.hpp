#pragma once

#include <utility>
#include "sim/model/reach.hpp"
#include "sim/world/grid/cell_list_editor.hpp"
#include "sim/world/grid/dirty_zones.hpp"
#include "sim/world/units/walks.hpp"

/// The broad phase: which auras may reach a point.
///
/// Recipients outnumber providers, and are asked about far more often than a provider changes cells. So the
/// grid holds the auras and not the units. An emitter, which is one aura of one provider, is listed in every
/// cell that its circle may touch. A recipient then reads the list of its own cell at each level, and never a
/// neighbour's.
///
/// An emitter's data is split by who reads it: every scan reads its EmitterCircle, each tick reads its Mover
/// if it walks, and only a change reads the rest.
namespace aurasim {

/// What a walker's forecast needs of a live emitter, beside its circle.
struct EmitterMotion {
    Path::Velocity velocity;
    Distance radius = 0;
};

/// Where a provider is, and how that will change.
struct ProviderState {
    Point at;
    VisibleUntil visible_until;
    const Walk* walk = nullptr;  ///< Null while it stands.
};

class AuraGrid {
public:
    /// A grid for live auras has wider cells, and marks its changes in DirtyZones to wake the walkers there.
    enum class Kind : std::uint8_t { all, live };

    /// `widest_edge` is the most by which a recipient's edge lengthens an aura's reach.
    AuraGrid(Kind kind, Distance widest_edge) : kind_(kind), widest_edge_(widest_edge) {}

    /// Whether recipients have edges. EmitterCircle::range then holds a radius.
    [[nodiscard]] bool has_edges() const { return widest_edge_ != 0; }

    /// Stands for range_squared().
    [[nodiscard]] std::int64_t range_of(const EmitterCircle& circle, Distance edge) const {
        return has_edges() ? squared_to_edge(circle.range, edge) : circle.range;
    }

    /// A unit's emitters form a linked chain. This puts a new one in front of `chain`, and returns it.
    EmitterId add(EmitterId chain, const Ruleset& rules, Lead lead, const Alliances& alliances, int owner,
                  const ProviderState& provider, Tick now);
    void remove(EmitterId chain, Tick now);
    void update(EmitterId chain, const ProviderState& provider, Tick now);

    /// A cheaper update() for a provider that has only changed its speed.
    void update_speed(EmitterId chain, const Walk& walk);
    void set_daylight(bool day, Tick now);
    void alliances_changed();

    [[nodiscard]] std::size_t mover_count() const { return movers_.size(); }

    /// Moves a range of the walking emitters to where they are after `moves` ticks. Those that now touch
    /// other cells are added to `crossing`, for change_cells(). Several threads may each take a range.
    void advance_movers(std::size_t begin, std::size_t end, Tick moves, std::vector<std::uint32_t>& crossing);
    void change_cells(std::span<const std::uint32_t> crossing, Tick now);

    /// Brings the cells' lists up to date with all the changes above. Call it before reading a list.
    void update_lists(const Ruleset& rules, const Alliances& alliances);

    /// How many entries of lists and emitters were rewritten since the last call.
    std::size_t take_rewritten() { return std::exchange(rewritten_, 0); }

    [[nodiscard]] bool is_live() const { return kind_ == Kind::live; }
    [[nodiscard]] const CellLists& cells() const { return cells_; }

    /// When the tables last grew. The cells know nothing of changes before that.
    [[nodiscard]] Tick regrown_at() const { return regrown_at_; }

    [[nodiscard]] const EmitterCircle& circle(EmitterId id) const { return circles_[id]; }
    [[nodiscard]] std::span<const EmitterCircle> circles() const { return circles_; }

    /// Only in a live grid.
    [[nodiscard]] const EmitterMotion& motion(EmitterId id) const { return motions_[id]; }
    [[nodiscard]] DirtyZones& dirty_zones() { return dirty_zones_; }

    void prefetch_emitter(EmitterId id) const {
        if (id == no_emitter) return;
        prefetch(&emitters_[id]);
        prefetch(&circles_[id]);
    }

private:
    static constexpr std::uint32_t no_mover = std::numeric_limits<std::uint32_t>::max();

    struct alignas(64) Emitter {
        grid::Box box;     ///< The cells that it touches.
        grid::Box listed;  ///< The cells whose lists have it. update_lists() makes the two equal.
        Distance radius = 0;
        VisibleUntil visible_until;
        Owners audience = 0;
        NatureFilter filter;
        std::uint32_t run_key = 0;
        std::uint32_t mover = no_mover;
        EmitterId next = no_emitter;
        std::uint8_t owner = 0;
        std::uint8_t level = 0;
        bool in_use = false;
        bool awaits_listing = false;
    };

    /// A walking emitter. It has its own copy of the walk, so that moving them all reads memory in order.
    struct Mover {
        Walk walk;
        grid::SafeRegion safe_region;
        EmitterId emitter = 0;
    };

    [[nodiscard]] bool is_unchanged(EmitterId id, const ProviderState& provider) const;

    /// These two note a change in each of the emitter's cells that is outside `except`.
    void enter_cells(const Emitter& emitter, const grid::Box& except, Tick now);
    void leave_cells(const Emitter& emitter, const grid::Box& except, Tick now);
    void mark_zone(const Emitter& emitter, std::uint32_t column, std::uint32_t row);
    void relist_later(EmitterId id);
    void set_walk(EmitterId id, const Walk* walk);
    void make_room(unsigned level, Tick now);
    void update_audiences(const Ruleset& rules, const Alliances& alliances);
    void unlist(EmitterId id, const grid::Box& except);
    void relist(EmitterId id);

    Kind kind_;
    Distance widest_edge_;
    bool day_ = true;
    bool audiences_are_stale_ = false;
    Tick regrown_at_ = 0;
    std::size_t rewritten_ = 0;
    std::array<std::size_t, grid::levels> emitters_at_level_{};
    CellLists cells_;
    LargeArray<EmitterCircle> circles_;
    LargeArray<Emitter> emitters_;
    LargeArray<Mover> movers_;
    LargeArray<EmitterMotion> motions_;
    std::vector<EmitterId> free_;
    std::vector<EmitterId> awaiting_listing_;
    DirtyZones dirty_zones_;
    CellListEditor editor_;
};

}  // namespace aurasim
