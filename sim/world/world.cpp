#include "sim/world/world.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "sim/world/commands/apply.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/commands/work_estimate.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/queries/explain.hpp"
#include "sim/world/queries/inspect.hpp"
#include "sim/world/queries/pictures.hpp"
#include "sim/world/queries/reach.hpp"
#include "sim/world/queries/sight.hpp"
#include "sim/world/saving/hashing.hpp"
#include "sim/world/saving/save_checks.hpp"
#include "sim/world/saving/saving.hpp"
#include "sim/world/tick.hpp"

namespace aurasim {
namespace {

void require_not_simulated(const WorldState& state, std::string_view call) {
    if (!state.is_simulated()) return;
    throw std::logic_error(
        fmt::format("World::{}: tick {} is already simulated; call advance() first", call, state.now));
}

/// The grids' lists are a cache, so updating them for a query changes nothing that can be seen.
const WorldState& with_lists_updated(WorldState& state) {
    state.aura_grid.update_lists(*state.rules, state.alliances);
    state.live_grid.update_lists(*state.rules, state.alliances);
    return state;
}

}  // namespace

World::World(std::shared_ptr<const Ruleset> rules)
    : state_(std::make_unique<WorldState>(std::move(rules))), runner_(std::make_unique<TickRunner>(1)) {
    update_daylight(*state_);
}

World::World(std::shared_ptr<const Ruleset> rules, const SavedGlobals& globals) : World(std::move(rules)) {
    restore_globals(*state_, globals);
}

World::World(const World& other)
    : state_(std::make_unique<WorldState>(*other.state_)), runner_(std::make_unique<TickRunner>(1)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const std::shared_ptr<const Ruleset>& World::rules() const {
    return state_->rules;
}

Tick World::tick() const {
    return state_->now;
}

std::size_t World::unit_count() const {
    return state_->units.size();
}

std::size_t World::effect_count() const {
    return state_->units.effect_count() + state_->extra_effects;
}

std::size_t World::summon_count(int player) const {
    return state_->alliances.has_slot(player) ? state_->summons.at(static_cast<std::size_t>(player)) : 0;
}

std::size_t World::blight_span_count() const {
    return state_->blight.span_count();
}

std::uint64_t World::work() const {
    return state_->work;
}

void World::set_threads(unsigned count) {
    count = std::clamp(count, 1U, limits::threads);
    if (count != runner_->threads()) runner_ = std::make_unique<TickRunner>(count);
}

bool World::tells_combat() const {
    return state_->tells_combat();
}

void World::set_combat_events(CombatEvents wanted) {
    state_->combat_events = wanted;
}

Outcome World::apply(const Command& command) {
    require_not_simulated(*state_, "apply");
    return apply_command(*state_, command);
}

void World::apply(std::span<const Command> commands,
                  const std::function<void(std::size_t, std::string)>& on_rejected) {
    require_not_simulated(*state_, "apply");
    runner_->apply(*state_, commands, on_rejected);
}

std::string World::why_rejected(const Command& command) const {
    return aurasim::why_rejected(*state_, command, state_->units.find(subject_of(command)));
}

bool World::can_be_costly(const Command& command) {
    return aurasim::can_be_costly(command);
}

WorkEstimate World::estimate_work(const Command& command) const {
    return aurasim::estimate_work(*state_, command);
}

void World::simulate() {
    require_not_simulated(*state_, "simulate");
    if (tick() > limits::tick) {
        throw std::logic_error(
            fmt::format("World::simulate: tick {} is the last that can be played", limits::tick));
    }
    runner_->simulate(*state_);
}

std::span<const Event> World::events() const {
    return state_->events;
}

void World::advance() {
    if (!state_->is_simulated()) {
        throw std::logic_error(
            fmt::format("World::advance: tick {} is not simulated yet; call simulate() first", tick()));
    }
    TickRunner::advance(*state_);
}

bool World::is_blighted(Point at) const {
    return state_->blight.at(at);
}

bool World::is_simulated() const {
    return state_->is_simulated();
}

void World::forget_commands() {
    require_not_simulated(*state_, "forget_commands");
    state_->events.clear();
    state_->commands = {};
}

std::optional<UnitGlance> World::glance(UnitId unit) const {
    const auto slot = state_->units.find(unit);
    return slot ? std::optional(glance_at(*state_, *slot)) : std::nullopt;
}

std::optional<UnitState> World::inspect(UnitId unit) const {
    const auto slot = state_->units.find(unit);
    return slot ? std::optional(inspect_unit(with_lists_updated(*state_), *slot)) : std::nullopt;
}

std::optional<Explanation> World::explain(UnitId unit, UnitId only_provider) const {
    return explain(unit, only_provider, {});
}

std::optional<Explanation> World::explain(UnitId unit, UnitId only_provider, Viewer viewer) const {
    if (!is_allied_to(unit, viewer) || (only_provider != 0 && !is_allied_to(only_provider, viewer)))
        return std::nullopt;
    return explain_unit(with_lists_updated(*state_), state_->units.find(unit).value(),
                        {state_->units.find(only_provider), viewer});
}

std::optional<std::vector<AuraReach>> World::reach(UnitId provider) const {
    return reach(provider, {});
}

std::optional<std::vector<AuraReach>> World::reach(UnitId provider, Viewer viewer) const {
    if (!is_allied_to(provider, viewer)) return std::nullopt;
    return list_reach(with_lists_updated(*state_), state_->units.find(provider).value(), viewer);
}

void World::observe(std::span<const UnitId> units,
                    const std::function<void(const UnitObservation&)>& visit) const {
    observe_units(with_lists_updated(*state_), units, visit);
}

bool World::is_seen_by(UnitId unit, Viewer viewer) const {
    const auto slot = state_->units.find(unit);
    return slot && aurasim::is_seen_by(*state_, *slot, viewer);
}

bool World::is_allied_to(UnitId unit, Viewer viewer) const {
    const auto slot = state_->units.find(unit);
    return slot && aurasim::is_allied_to(*state_, *slot, viewer);
}

TimeOfDay World::time_of_day() const {
    return read_clock(state_->rules->constants(), state_->clock, state_->now);
}

void World::list_units(std::vector<UnitSummary>& units) const {
    units.clear();
    state_->units.for_each([&](Slot slot) { units.push_back(state_->summary(slot)); });
}

Picture World::picture() const {
    return picture_of_all(*state_);
}

Picture World::picture(std::span<const UnitId> units) const {
    Picture picture;
    for (const UnitId unit : units) {
        if (const auto slot = state_->units.find(unit)) add_to_picture(*state_, *slot, picture);
    }
    return picture;
}

std::uint64_t World::tick_hash() const {
    return hash_tick(*state_);
}

std::uint64_t World::state_hash() const {
    return hash_state(*state_);
}

SavedGlobals World::save_globals() const {
    return aurasim::save_globals(*state_);
}

void World::save_units(const std::function<void(const SavedUnit&)>& visit) const {
    require_not_simulated(*state_, "save_units");
    aurasim::save_units(*state_, visit);
}

void World::restore(const SavedUnit& unit) {
    require_not_simulated(*state_, "restore");
    restore_unit(*state_, unit);
}

void World::finish_restoring() const {
    check_restored(*state_);
}

}  // namespace aurasim
