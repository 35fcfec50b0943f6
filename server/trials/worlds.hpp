#pragma once

#include "server/wire/scenario/scenario.hpp"
#include "sim/base/worker_pool.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Many copies of one world, stepped together on several threads, with arrays in and out.
///
/// Each unit has a column in its world's row of those arrays, and keeps it until it is removed. The arrays'
/// elements are plain structs, which clients/python/aurasim/_worlds.py describes to NumPy.
class Worlds {
public:
    static constexpr std::size_t buff_slots = 8, spell_slots = 8;
    static constexpr std::int32_t no_column = -1;

    /// `cast` + n casts the unit's spell n.
    enum Verb : std::uint8_t { none, stop, move, attack, cast };
    static constexpr std::size_t verbs = cast + spell_slots;

    /// One array for each field, with an element for each column of each world. Null is an array of defaults.
    struct Actions {
        const std::int32_t* verb = nullptr;
        const std::int32_t* target = nullptr;  ///< A column, or no_column.
        const double* x = nullptr;
        const double* y = nullptr;
    };

    /// A bit of Unit::flags, beside those of unit_flag.
    static constexpr std::uint32_t will_return = 32;

    /// An empty column has only the flag `dead`, and no target.
    struct Unit {
        std::uint32_t unit, type;
        std::int32_t owner, level;
        std::uint32_t flags, statuses;
        std::int32_t target;
        std::uint32_t buff_count;
        double x, y, life, max_life, mana, max_mana, armor, move_speed, attack_speed, life_regen, mana_regen;
        std::array<std::uint32_t, buff_slots> buffs;
        std::array<std::uint32_t, spell_slots> spells;
        std::array<float, spell_slots> cooldowns;
        float weapon_cooldown;
        std::array<bool, verbs> legal;
    };

    struct Status {
        std::uint64_t seed;
        std::uint32_t tick;
        std::uint32_t illegal;   ///< Actions of the last step that were skipped.
        std::uint32_t rejected;  ///< Lines of the scenario in the last step.
        std::uint32_t columns;   ///< How many the world needs.
        bool awaits_units;       ///< The scenario has still to spawn some.
    };

    /// A hit or a heal of the last step.
    struct Combat {
        std::uint32_t world;
        std::int32_t source, target;
        std::uint32_t ability;
        double damage, healing;
    };

    /// Where a call writes its observation: `columns` units for each world, and a status for each.
    struct Output {
        std::size_t columns = 0;
        Unit* units = nullptr;
        Status* statuses = nullptr;
    };

    /// `start` must hold the scenario's lines of its tick already. World n has the seed `seed` + n. With 0
    /// threads it uses every core. Throws InputError.
    Worlds(const World& start, std::shared_ptr<const Scenario> scenario, std::size_t count,
           std::uint64_t seed, unsigned threads);

    [[nodiscard]] std::size_t size() const { return worlds_.size(); }
    /// Enough for the units at the start, and for all that the scenario spawns later.
    [[nodiscard]] std::size_t first_columns() const { return first_columns_; }

    /// Starts again each world that is `chosen`. Its seed is its element of `seeds`. If that is null, a world
    /// that has played takes its last seed plus the number of worlds.
    void reset(const bool* chosen, const std::uint64_t* seeds);

    /// Applies the actions, which have the columns of `output`, plays the ticks, and observes.
    void step(const Actions& actions, Tick ticks, const Output& output);
    void observe(const Output& output);

    [[nodiscard]] std::size_t combat_count() const;
    void copy_combat(Combat* into) const;
    [[nodiscard]] std::uint64_t hash(std::size_t index) const { return worlds_.at(index).world.state_hash(); }

private:
    struct alignas(64) Episode {
        World world;
        std::uint64_t seed = 0;
        std::vector<UnitId> units{};                             ///< By column; 0 where it is empty.
        std::vector<std::pair<UnitId, std::int32_t>> columns{};  ///< Sorted.
        std::vector<UnitId>
            gone{};  ///< They keep their columns until the next step, since `combat` names those.
        std::vector<Combat> combat{};
        std::uint32_t illegal = 0, rejected = 0;

        [[nodiscard]] std::int32_t column_of(UnitId unit) const;
        void add(UnitId unit);
        void free_columns();
    };

    template <class Work>
    void for_each_world(Work work);
    void play_tick(Episode& episode, std::size_t index, const Actions* actions, std::size_t columns) const;
    static void act(Episode& episode, const Actions& actions, std::size_t first, std::size_t columns);
    void write(const Episode& episode, std::size_t index, const Output& output) const;

    Episode start_;
    std::shared_ptr<const Scenario> scenario_;
    std::size_t first_columns_ = 0;
    Tick spawns_end_ = 0;  // One past the last tick in which the scenario spawns a unit.
    std::vector<Episode> worlds_;
    WorkerPool pool_;
};

}  // namespace aurasim
