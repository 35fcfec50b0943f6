#pragma once

#include "sim/rules/ruleset.hpp"
#include "sim/world/answers.hpp"
#include "sim/world/store/cell_lists.hpp"
#include "sim/world/store/disturbances.hpp"
#include "sim/world/store/walks.hpp"

namespace aurasim {

/// What a scan tests of an emitter whose mask admits the recipient.
struct alignas(32) Beacon {
    Point at;
    std::int64_t area_squared = 0;
    Lead lead;
    GroupId group = 0;
    Tick active_until = 0;  ///< In the present daylight.
};

/// What a walker's forecast needs of a live emitter, beside its Beacon.
struct Course {
    Path::Velocity velocity;
    Distance reach = 0;
};

/// Where a provider is and how that will change.
struct Whereabouts {
    Point at;
    Presence presence;
    const Walk* walk = nullptr;
};

/// Which auras may reach which cell. An emitter, one aura of one provider, is listed in every cell that its
/// circle may touch, so a recipient reads one list for each level and never its neighbours'.
class Coverage {
public:
    /// A live one has wider cells, and keeps Disturbances for the walkers that rely on it.
    enum class Kind : std::uint8_t { all, live };

    explicit Coverage(Kind kind) : kind_(kind) {}

    /// A unit's emitters form a chain. This puts one in front of `chain` and returns the new start.
    EmitterId add(EmitterId chain, const Ruleset& rules, Lead lead, const Alliances& alliances, int owner,
                  const Whereabouts& where, Tick now);
    void remove(EmitterId chain, Tick now);
    void update(EmitterId chain, const Whereabouts& where, Tick now);

    /// For a chain whose provider has only changed its speed.
    void set_pace(EmitterId chain, const Walk& walk);
    void set_daylight(bool day, Tick now);
    void alliances_changed();

    [[nodiscard]] std::size_t mover_count() const { return movers_.size(); }

    /// Brings a range of the walking emitters to where they are after `moves` ticks, and notes those that
    /// change_cells() must get. Ranges can be followed side by side.
    void follow(std::size_t begin, std::size_t end, Tick moves, std::vector<std::uint32_t>& crossing);
    void change_cells(std::span<const std::uint32_t> crossing, Tick now);

    /// Brings the lists up to date. Changes are batched, since one crowded cell may get thousands in a tick.
    void settle(const Ruleset& rules, const Alliances& alliances);

    [[nodiscard]] bool is_live() const { return kind_ == Kind::live; }

    /// The lists need settle().
    [[nodiscard]] const CellLists& cells() const { return cells_; }

    /// When the cells last lost their history.
    [[nodiscard]] Tick regrown_at() const { return regrown_at_; }

    [[nodiscard]] const Beacon& beacon(EmitterId id) const { return beacons_[id]; }
    [[nodiscard]] std::span<const Beacon> beacons() const { return beacons_; }
    [[nodiscard]] const Course& course(EmitterId id) const { return courses_[id]; }
    void prefetch_emitter(EmitterId id) const {
        if (id == no_emitter) return;
        prefetch(&emitters_[id]);
        prefetch(&beacons_[id]);
    }
    [[nodiscard]] Disturbances& disturbances() { return disturbances_; }

private:
    static constexpr std::uint32_t no_mover = std::numeric_limits<std::uint32_t>::max();

    struct alignas(64) Emitter {
        grid::Box box;
        grid::Box listed;  ///< The cells whose lists have it.
        Distance reach = 0;
        Presence presence;
        Owners audience = 0;
        NatureFilter filter;
        std::uint32_t key = 0;
        std::uint32_t mover = no_mover;
        EmitterId next = no_emitter;
        std::uint8_t owner = 0;
        std::uint8_t level = 0;
        bool in_use = false;
        bool changed = false;
    };

    /// A walking emitter. It has its own copy of the walk, so that following them all is one pass in order.
    struct Mover {
        Walk walk;
        grid::Leeway leeway;
        EmitterId emitter = 0;
    };

    /// An emitter joins a cell's list, or leaves it.
    struct Edit {
        CellLists::CellId cell = 0;
        bool joins = false;
        UnitId provider = 0;
        CellLists::Entry entry;
    };

    [[nodiscard]] bool is_at(EmitterId id, const Whereabouts& where) const;
    void enter_cells(const Emitter& emitter, const grid::Box& except, Tick now);
    void leave_cells(const Emitter& emitter, const grid::Box& except, Tick now);
    void disturb(const Emitter& emitter, std::uint32_t column, std::uint32_t row);
    void note_change(EmitterId id);
    void set_walk(EmitterId id, const Walk* walk);
    void make_room(unsigned level, Tick now);
    void reconsider_audiences(const Ruleset& rules, const Alliances& alliances);
    void list_removals(EmitterId id, const grid::Box& except);
    void list_edits(EmitterId id);
    void edit_cell(std::span<const Edit> edits);

    Kind kind_;
    bool day_ = true;
    bool audiences_are_stale_ = false;
    Tick regrown_at_ = 0;
    std::array<std::size_t, grid::levels> emitters_at_level_{};
    CellLists cells_;
    LargeArray<Beacon> beacons_;
    LargeArray<Emitter> emitters_;
    LargeArray<Mover> movers_;
    LargeArray<Course> courses_;  // Only in a live one.
    std::vector<EmitterId> free_;
    std::vector<EmitterId> changed_;  // Whose box is not the listed one.
    Disturbances disturbances_;

    // Scratch.
    std::vector<Edit> edits_;
    std::vector<bool> is_leaving_;
    std::vector<CellLists::Entry> merged_;
};

}  // namespace aurasim
