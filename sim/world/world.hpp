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

struct Core;
struct Workspace;

/// One deterministic world. A tick is: apply() its commands, simulate(), read events() and ask queries,
/// advance(). Use it from one thread at a time, queries included.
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

    /// Splits large ticks over this many threads. Results do not depend on it.
    void set_threads(unsigned count);

    /// Step 1 of the tick.
    Outcome apply(const Command& command);

    /// The same for many, and faster in a large world. `on_rejected` gets the index and the reason, in
    /// order, and must neither use the world nor throw.
    void apply(std::span<const Command> commands,
               const std::function<void(std::size_t, std::string)>& on_rejected);

    /// Steps 2 to 4: movement, refresh, regeneration.
    void simulate();

    /// This tick's, so far.
    [[nodiscard]] std::span<const Event> events() const;

    /// Ends a simulated tick.
    void advance();

    /// Queries. Each is empty for an unknown unit.
    [[nodiscard]] std::optional<UnitGlance> glance(UnitId unit) const;
    [[nodiscard]] std::optional<UnitState> inspect(UnitId unit) const;
    [[nodiscard]] std::optional<Explanation> explain(UnitId unit, UnitId only_provider = 0) const;
    [[nodiscard]] std::optional<std::vector<AuraReach>> reach(UnitId provider) const;
    [[nodiscard]] TimeOfDay time_of_day() const;

    /// Replaces `units` with all units, in no particular order.
    void list_units(std::vector<UnitSummary>& units) const;
    [[nodiscard]] Picture picture() const;
    [[nodiscard]] Picture picture(std::span<const UnitId> units) const;

    /// Of a simulated tick: its commands, its events and the units of its due phase.
    [[nodiscard]] std::uint64_t tick_hash() const;

    /// Of everything. Not for a tick that is simulated and not yet advanced; nor is saving.
    [[nodiscard]] std::uint64_t state_hash() const;

    [[nodiscard]] SavedGlobals save_globals() const;

    /// Visits every unit by ascending id.
    void save_units(const std::function<void(const SavedUnit&)>& visit) const;

    /// Adds a saved unit. Throws InputError if no world could hold it.
    void restore(const SavedUnit& unit);

    /// Call after the last restore(). Throws InputError if the units contradict one another.
    void finish_restoring() const;

private:
    std::unique_ptr<Core> core_;
    std::unique_ptr<Workspace> workspace_;
};

}  // namespace aurasim
