#include "server/trials/worlds.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "server/wire/observation.hpp"
#include "server/wire/scenario/playing.hpp"
#include "sim/base/error.hpp"
#include "sim/model/spells.hpp"

namespace aurasim {
namespace {

/// Calls `visit(slot, copy)` for the first spells that `cast` can name, by ascending id.
template <class Visit>
void for_each_spell(const DerivedStats& stats, Visit visit) {
    std::size_t slot = 0;
    for (const AbilityCopy& copy : stats.abilities) {
        if (slot < Worlds::spell_slots && copy.can_be_named() && copy.works_with<part::Cast>())
            visit(slot++, copy);
    }
}

void write_spells(const UnitObservation& unit, Worlds::Unit& out) {
    for_each_spell(*unit.stats, [&](std::size_t slot, const AbilityCopy& spell) {
        const auto cooldown = std::ranges::find(unit.extras->cooldowns, spell.id(), &Cooldown::ability);
        const bool cools = cooldown != unit.extras->cooldowns.end() && cooldown->last_tick >= unit.next_tick;
        out.spells.at(slot) = spell.id().value();
        out.cooldowns.at(slot) =
            cools ? static_cast<float>(cooldown->last_tick + 1 - unit.next_tick) / ticks_per_second : 0;
        out.legal.at(Worlds::cast + slot) =
            !unit.dead && !unit.hidden && !unit.stats->is(status::stunned) && !cools &&
            can_afford(unit.mana, mana_needed(*spell.row->find<part::Cast>(), spell.numbers()));
    });
}

void write_unit(const UnitObservation& unit, Worlds::Unit& out) {
    out.unit = unit.unit;
    out.type = unit.type.value();
    out.owner = unit.owner;
    out.level = unit.level;
    out.flags = flags_of(unit) | (unit.will_return ? Worlds::will_return : 0);
    out.statuses = told_statuses(unit);
    out.x = in_game_units(unit.at.x);
    out.y = in_game_units(unit.at.y);
    out.life = unit.life.to_double();
    out.max_life = unit.max_life.to_double();
    out.mana = unit.mana.to_double();
    out.max_mana = unit.max_mana.to_double();
    out.armor = unit.armor.to_double();
    out.move_speed = unit.move_speed.to_double();
    out.attack_speed = unit.attack_speed.to_double();
    out.life_regen = unit.life_regen.to_double();
    out.mana_regen = unit.mana_regen.to_double();
    out.buff_count = static_cast<std::uint32_t>(unit.buffs.size());
    for (std::size_t slot = 0; slot < std::min(unit.buffs.size(), Worlds::buff_slots); ++slot)
        out.buffs.at(slot) = unit.buffs[slot].value();
    out.weapon_cooldown = static_cast<float>(std::max(zero, unit.attack.cooldown).to_double());
    out.legal[Worlds::stop] = !unit.dead;
    out.legal[Worlds::move] = !unit.dead && unit.stats->speed > zero;
    out.legal[Worlds::attack] = !unit.dead && !unit.stats->weapons.empty();
    write_spells(unit, out);
}

/// Empty for a verb or a spell that there is not.
std::optional<Command> command_of(const World& world, UnitId unit, std::int32_t verb, UnitId target,
                                  Point at) {
    if (verb == Worlds::stop) return command::Stop{unit};
    if (verb == Worlds::move) return command::Move{unit, at};
    if (verb == Worlds::attack) return command::Attack{unit, target, at};
    std::optional<Command> cast;
    world.observe({&unit, 1}, [&](const UnitObservation& caster) {
        for_each_spell(*caster.stats, [&](std::size_t slot, const AbilityCopy& spell) {
            if (std::cmp_equal(Worlds::cast + slot, verb)) cast = command::Cast{unit, spell.id(), target, at};
        });
    });
    return cast;
}

}  // namespace

std::int32_t Worlds::Episode::column_of(UnitId unit) const {
    const auto found = std::ranges::lower_bound(columns, std::pair(unit, 0));
    return found != columns.end() && found->first == unit ? found->second : no_column;
}

void Worlds::Episode::add(UnitId unit) {
    if (std::erase(gone, unit) != 0) return;
    const auto place =
        columns.size() == units.size() ? units.insert(units.end(), 0) : std::ranges::find(units, 0U);
    *place = unit;
    const std::pair entry(unit, static_cast<std::int32_t>(place - units.begin()));
    columns.insert(std::ranges::lower_bound(columns, entry), entry);
}

void Worlds::Episode::free_columns() {
    for (const UnitId unit : gone) {
        const auto found = std::ranges::lower_bound(columns, std::pair(unit, 0));
        units.at(static_cast<std::size_t>(found->second)) = 0;
        columns.erase(found);
    }
    gone.clear();
}

Worlds::Worlds(const World& start, std::shared_ptr<const Scenario> scenario, std::size_t count,
               std::uint64_t seed, unsigned threads)
    : start_{start},
      scenario_(scenario ? std::move(scenario) : std::make_shared<const Scenario>()),
      pool_(std::clamp(threads != 0 ? threads : std::thread::hardware_concurrency(), 1U, limits::threads)) {
    if (count == 0 || count > limits::batched_worlds)
        throw InputError(fmt::format("the count must be from 1 to {}", limits::batched_worlds));
    start_.world.forget_commands();
    start_.world.set_combat_events(CombatEvents::visible);
    for (const UnitId unit : observed_units(start, {}, {})) start_.add(unit);
    first_columns_ = start_.units.size();
    for (const auto& [line, number] : scenario_->lines()) {
        if (line->tick() <= start.tick() || !line->has_spawn() || line->spawn().scenery()) continue;
        ++first_columns_;
        spawns_end_ = line->tick() + 1;
    }
    if (count * std::max(first_columns_, start.unit_count()) > limits::batched_units)
        throw InputError(
            fmt::format("{} worlds of {} units and pieces of scenery are past the limit of {} in all", count,
                        std::max(first_columns_, start.unit_count()), limits::batched_units));
    worlds_.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        Episode& episode = worlds_.emplace_back(start_);
        episode.seed = seed + index;
        episode.world.apply(command::Seed{episode.seed});
    }
}

template <class Work>
void Worlds::for_each_world(Work work) {
    // Waking a thread costs about as much as a tick of this many units.
    constexpr std::size_t units_in_a_chunk = 200;
    pool_.split(size(), 1 + units_in_a_chunk / (first_columns_ + 1),
                [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
                    for (std::size_t index = begin; index < end; ++index) work(worlds_[index], index);
                });
}

void Worlds::reset(const bool* chosen, const std::uint64_t* seeds) {
    for_each_world([&](Episode& episode, std::size_t index) {
        if (!chosen[index]) return;
        const std::uint64_t next = episode.seed + (episode.world.tick() != start_.world.tick() ? size() : 0);
        episode = Episode(start_);
        episode.seed = seeds != nullptr ? seeds[index] : next;
        episode.world.apply(command::Seed{episode.seed});
    });
}

void Worlds::step(const Actions& actions, Tick ticks, const Output& output) {
    for (const Episode& episode : worlds_) {
        if (ticks == 0 || ticks > limits::tick - episode.world.tick())
            throw InputError(
                fmt::format("a step plays at least one tick, and none past tick {}", limits::tick));
    }
    for_each_world([&](Episode& episode, std::size_t index) {
        episode.free_columns();
        episode.combat.clear();
        episode.illegal = episode.rejected = 0;
        for (Tick tick = 0; tick < ticks; ++tick)
            play_tick(episode, index, tick == 0 ? &actions : nullptr, output.columns);
        write(episode, index, output);
    });
}

void Worlds::play_tick(Episode& episode, std::size_t index, const Actions* actions,
                       std::size_t columns) const {
    World& world = episode.world;
    if (world.tick() != start_.world.tick() && world.tick() <= scenario_->last_tick()) {
        apply_lines_with_seed(
            world, scenario_->lines_of(world.tick()), episode.seed,
            [&](const NumberedLine& /*line*/, const std::string& /*reason*/) { ++episode.rejected; });
    }
    if (actions != nullptr && actions->verb != nullptr) act(episode, *actions, index * columns, columns);
    world.simulate();
    for (const Event& happened : world.events()) {
        if (const auto* spawn = std::get_if<event::UnitSpawn>(&happened); spawn != nullptr && !spawn->scenery)
            episode.add(spawn->unit);
        if (const auto* gone = std::get_if<event::UnitRemove>(&happened); gone != nullptr && !gone->scenery)
            episode.gone.push_back(gone->unit);
        const auto* combat = std::get_if<event::Combat>(&happened);
        using What = event::Combat::What;
        if (combat == nullptr || (combat->what != What::hit && combat->what != What::heal)) continue;
        const double amount = combat->amount.to_double();
        episode.combat.push_back({static_cast<std::uint32_t>(index), episode.column_of(combat->source),
                                  episode.column_of(combat->unit), combat->ability.value(),
                                  combat->what == What::hit ? amount : 0,
                                  combat->what == What::heal ? amount : 0});
    }
    world.advance();
}

void Worlds::act(Episode& episode, const Actions& actions, std::size_t first, std::size_t columns) {
    const auto unit_in = [&](std::int64_t column) {
        return column >= 0 && column < std::ssize(episode.units)
                   ? episode.units[static_cast<std::size_t>(column)]
                   : 0;
    };
    for (std::size_t at = first; at < first + columns; ++at) {
        if (actions.verb[at] == none) continue;
        const UnitId unit = unit_in(static_cast<std::int64_t>(at - first));
        const std::int32_t aim =
            actions.target != nullptr && actions.verb[at] >= attack ? actions.target[at] : no_column;
        const std::optional<Point> point =
            to_point(actions.x != nullptr ? actions.x[at] : 0, actions.y != nullptr ? actions.y[at] : 0);
        const std::optional<Command> command =
            unit != 0 && point && (aim == no_column || unit_in(aim) != 0)
                ? command_of(episode.world, unit, actions.verb[at], unit_in(aim), *point)
                : std::nullopt;
        if (!command || !episode.world.apply(*command).accepted()) ++episode.illegal;
    }
}

void Worlds::observe(const Output& output) {
    for_each_world([&](const Episode& episode, std::size_t index) { write(episode, index, output); });
}

void Worlds::write(const Episode& episode, std::size_t index, const Output& output) const {
    output.statuses[index] = {episode.seed,
                              episode.world.tick(),
                              episode.illegal,
                              episode.rejected,
                              static_cast<std::uint32_t>(episode.units.size()),
                              episode.world.tick() < spawns_end_};
    Unit empty{};
    empty.flags = unit_flag::dead;
    empty.target = no_column;
    empty.legal[none] = true;
    struct {
        const Episode& episode;
        Unit* row;
        std::size_t column = 0;
    } next{episode, output.units + index * output.columns};
    std::fill_n(next.row, output.columns, empty);
    episode.world.observe(std::span(episode.units).first(std::min(episode.units.size(), output.columns)),
                          [&next](const UnitObservation& unit) {
                              while (next.episode.units[next.column] != unit.unit) ++next.column;
                              write_unit(unit, next.row[next.column]);
                              if (unit.attack.target != 0)
                                  next.row[next.column].target = next.episode.column_of(unit.attack.target);
                          });
}

std::size_t Worlds::combat_count() const {
    std::size_t count = 0;
    for (const Episode& episode : worlds_) count += episode.combat.size();
    return count;
}

void Worlds::copy_combat(Combat* into) const {
    for (const Episode& episode : worlds_) into = std::ranges::copy(episode.combat, into).out;
}

}  // namespace aurasim
