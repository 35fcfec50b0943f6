#include "sim/world/world.hpp"

#include <cassert>

#include "sim/world/store/day_clock.hpp"
#include "sim/world/systems/hashing.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/queries.hpp"
#include "sim/world/systems/saving.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

[[maybe_unused]] bool is_simulated(const Core& core) {
    return core.regenerations != core.now;
}

/// The lists are a cache, so bringing them up to date for a query changes nothing that can be seen.
const Core& settled(Core& core) {
    core.coverage.settle(*core.rules, core.alliances);
    core.live_coverage.settle(*core.rules, core.alliances);
    return core;
}

}  // namespace

World::World(std::shared_ptr<const Ruleset> rules)
    : core_(std::make_unique<Core>(std::move(rules))), workspace_(std::make_unique<Workspace>(1)) {
    update_daylight(*core_);
}

World::World(std::shared_ptr<const Ruleset> rules, const SavedGlobals& globals) : World(std::move(rules)) {
    restore_globals(*core_, globals);
}

World::World(const World& other)
    : core_(std::make_unique<Core>(*other.core_)), workspace_(std::make_unique<Workspace>(1)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const std::shared_ptr<const Ruleset>& World::rules() const {
    return core_->rules;
}

Tick World::tick() const {
    return core_->now;
}

std::size_t World::unit_count() const {
    return core_->units.size();
}

std::size_t World::effect_count() const {
    return core_->units.effect_count();
}

void World::set_threads(unsigned count) {
    count = std::clamp(count, 1U, limits::threads);
    if (count != workspace_->workers.threads()) workspace_ = std::make_unique<Workspace>(count);
}

Outcome World::apply(const Command& command) {
    assert(!is_simulated(*core_));
    return apply_command(*core_, command);
}

void World::apply(std::span<const Command> commands,
                  const std::function<void(std::size_t, std::string)>& on_rejected) {
    assert(!is_simulated(*core_));
    apply_commands(*core_, *workspace_, commands, on_rejected);
}

void World::simulate() {
    assert(!is_simulated(*core_) && core_->now <= limits::tick);
    move_walkers(*core_, *workspace_);
    refresh_due_units(*core_, *workspace_);
    regenerate(*core_, *workspace_);
}

std::span<const Event> World::events() const {
    return core_->events;
}

void World::advance() {
    assert(is_simulated(*core_));
    ++core_->now;
    recycle(core_->events, *core_);
    core_->commands = {};
    update_daylight(*core_);
}

std::optional<UnitGlance> World::glance(UnitId unit) const {
    const auto slot = core_->units.find(unit);
    return slot ? std::optional(glance_at(*core_, *slot)) : std::nullopt;
}

std::optional<UnitState> World::inspect(UnitId unit) const {
    const auto slot = core_->units.find(unit);
    return slot ? std::optional(inspect_unit(settled(*core_), *slot)) : std::nullopt;
}

std::optional<Explanation> World::explain(UnitId unit, UnitId only_provider) const {
    const auto slot = core_->units.find(unit);
    const auto provider = core_->units.find(only_provider);
    if (!slot || (only_provider != 0 && !provider)) return std::nullopt;
    return explain_unit(settled(*core_), *slot, provider);
}

std::optional<std::vector<AuraReach>> World::reach(UnitId provider) const {
    const auto slot = core_->units.find(provider);
    return slot ? std::optional(reach_of(*core_, *slot)) : std::nullopt;
}

TimeOfDay World::time_of_day() const {
    return read_clock(core_->rules->constants(), core_->clock, core_->now);
}

void World::list_units(std::vector<UnitSummary>& units) const {
    units.clear();
    core_->units.for_each([&](Slot slot) { units.push_back(core_->summary(slot)); });
}

Picture World::picture() const {
    Picture picture;
    picture.units.reserve(unit_count());
    picture.effects.reserve(effect_count());
    // More than most worlds need, but what is not written takes no memory.
    picture.buffs.reserve(4 * unit_count());
    ask_for_huge_pages(picture.units.data(), picture.units.capacity() * sizeof(UnitSummary));
    ask_for_huge_pages(picture.buffs.data(), picture.buffs.capacity() * sizeof(UnitBuff));
    ask_for_huge_pages(picture.effects.data(), picture.effects.capacity() * sizeof(UnitEffect));
    core_->units.for_each([&](Slot slot) {
        constexpr std::uint32_t ahead = 16;
        const Slot coming = Slot::at(slot.shelf(), slot.index() + ahead);
        if (coming.index() < core_->units.shelf(slot.shelf()).bodies.size()) {
            if (const Body& body = core_->units.body(coming); body.walking()) {
                prefetch(&core_->walks[body.walk]);
            }
            prefetch(core_->units.effects(coming).data());
        }
        add_to_picture(*core_, slot, picture);
    });
    return picture;
}

Picture World::picture(std::span<const UnitId> units) const {
    Picture picture;
    for (const UnitId unit : units) {
        if (const auto slot = core_->units.find(unit)) add_to_picture(*core_, *slot, picture);
    }
    return picture;
}

std::uint64_t World::tick_hash() const {
    assert(is_simulated(*core_));
    return hash_tick(*core_);
}

std::uint64_t World::state_hash() const {
    assert(!is_simulated(*core_));
    return hash_state(*core_);
}

SavedGlobals World::save_globals() const {
    return aurasim::save_globals(*core_);
}

void World::save_units(const std::function<void(const SavedUnit&)>& visit) const {
    assert(!is_simulated(*core_));
    std::vector<NamedSlot> order;
    order.reserve(unit_count());
    core_->units.for_each([&](Slot slot) { order.push_back({core_->units.body(slot).id, slot}); });
    std::ranges::sort(order, {}, &NamedSlot::id);
    SavedUnit saved;
    for (const NamedSlot& unit : order) {
        save_unit(*core_, unit.slot, saved);
        visit(saved);
    }
}

void World::restore(const SavedUnit& unit) {
    restore_unit(*core_, unit);
}

void World::finish_restoring() const {
    check_restored(*core_);
}

}  // namespace aurasim
