#pragma once

#include <functional>
#include <memory>
#include <span>

#include "sim/world/answers.hpp"
#include "sim/world/picture.hpp"
#include "sim/world/saved_state.hpp"

namespace aurasim {

/// Raised whenever the same rules and commands would give other events or hashes.
inline constexpr std::uint32_t logic_revision = 1;

struct WorldState;
class TickRunner;

/// One deterministic world. To play a tick, apply() its commands, simulate(), read events() and ask queries,
/// and then advance(). Calling those out of order throws std::logic_error and changes nothing.
///
/// Use a world from one thread at a time. That goes for queries too.
class World {
public:
    explicit World(std::shared_ptr<const Ruleset> rules);

    /// A saved world without its units; give it those with restore(). Throws InputError.
    World(std::shared_ptr<const Ruleset> rules, const SavedGlobals& globals);

    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World&) = delete;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] const std::shared_ptr<const Ruleset>& rules() const;
    [[nodiscard]] Tick tick() const;
    [[nodiscard]] std::size_t unit_count() const;  ///< Scenery included.
    [[nodiscard]] std::size_t effect_count() const;
    [[nodiscard]] std::size_t summon_count(int player) const;  ///< Those that spells made, living or dead.
    [[nodiscard]] std::size_t blight_span_count() const;       ///< As SavedGlobals::blight would have.

    /// A running count of the work that the world has done, in about nanoseconds. It is counted and not
    /// timed, so it is the same on every machine and number of threads. A loaded world starts at 0.
    [[nodiscard]] std::uint64_t work() const;

    /// Splits large ticks over this many threads. Results do not depend on it.
    void set_threads(unsigned count);

    /// Which Combat events events() holds from now on. A new or a loaded world tells none.
    void set_combat_events(CombatEvents wanted);
    [[nodiscard]] bool tells_combat() const;

    /// Applies one command of the coming tick.
    Outcome apply(const Command& command);

    /// Applies many, which is faster in a large world. `on_rejected` gets the index and the reason, in
    /// order, and must neither use the world nor throw. It may be empty.
    void apply(std::span<const Command> commands,
               const std::function<void(std::size_t, std::string)>& on_rejected);

    /// Why apply() would reject the command now; empty if it would not.
    [[nodiscard]] std::string why_rejected(const Command& command) const;

    /// Whether the cost of this kind of command can grow with the world, and what this one would cost now.
    [[nodiscard]] static bool can_be_costly(const Command& command);
    [[nodiscard]] WorkEstimate estimate_work(const Command& command) const;

    /// Plays the rest of the tick: movement, refresh, attacks, pulses, spells, regeneration and expiry.
    void simulate();

    /// Whether it waits for advance().
    [[nodiscard]] bool is_simulated() const;
    /// The events of this tick so far.
    [[nodiscard]] std::span<const Event> events() const;

    /// Ends a simulated tick.
    void advance();

    /// Drops the events of the commands so far in this tick, and leaves them out of its hash. What they did
    /// stays. The world is then as if it had been saved and loaded.
    void forget_commands();

    /// Queries. Each is empty for an unknown unit.
    [[nodiscard]] std::optional<UnitGlance> glance(UnitId unit) const;
    [[nodiscard]] std::optional<UnitState> inspect(UnitId unit) const;
    [[nodiscard]] std::optional<Explanation> explain(UnitId unit, UnitId only_provider = 0) const;
    [[nodiscard]] std::optional<std::vector<AuraReach>> reach(UnitId provider) const;
    [[nodiscard]] TimeOfDay time_of_day() const;
    [[nodiscard]] bool is_blighted(Point at) const;

    /// Visits those of `units` that exist, in their order. `visit` must not change the world.
    void observe(std::span<const UnitId> units,
                 const std::function<void(const UnitObservation&)>& visit) const;

    /// What a Viewer may be told. The first two are false for an unknown unit. The others are empty unless
    /// the units that they name are allied to it.
    [[nodiscard]] bool is_seen_by(UnitId unit, Viewer viewer) const;
    [[nodiscard]] bool is_allied_to(UnitId unit, Viewer viewer) const;
    [[nodiscard]] std::optional<Explanation> explain(UnitId unit, UnitId only_provider, Viewer viewer) const;
    [[nodiscard]] std::optional<std::vector<AuraReach>> reach(UnitId provider, Viewer viewer) const;

    /// Replaces `units` with all units, in no particular order.
    void list_units(std::vector<UnitSummary>& units) const;
    [[nodiscard]] Picture picture() const;
    [[nodiscard]] Picture picture(std::span<const UnitId> units) const;

    /// A hash of the tick's commands, its events and the units that were due. Call it after simulate().
    [[nodiscard]] std::uint64_t tick_hash() const;

    /// A hash of the whole world. Call it between ticks.
    [[nodiscard]] std::uint64_t state_hash() const;

    [[nodiscard]] SavedGlobals save_globals() const;

    /// Visits every unit by ascending id. It throws std::logic_error between simulate() and advance().
    void save_units(const std::function<void(const SavedUnit&)>& visit) const;

    /// Adds a saved unit. Throws InputError if no world could hold it.
    void restore(const SavedUnit& unit);

    /// Call after the last restore(). Throws InputError if the units contradict one another.
    void finish_restoring() const;

private:
    std::unique_ptr<WorldState> state_;
    std::unique_ptr<TickRunner> runner_;
};

}  // namespace aurasim
