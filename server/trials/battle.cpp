#include "server/trials/battle.hpp"

#include "server/wire/scenario/playing.hpp"
#include "sim/model/abilities.hpp"
#include "sim/model/alliances.hpp"

#include <algorithm>

namespace aurasim {

Battle::Battle(std::shared_ptr<const Ruleset> rules, const Scenario& scenario, Tick until)
    : scenario_(scenario), until_(until), start_(std::move(rules)) {
    start_.set_combat_events(CombatEvents::all);
    apply_lines(start_, scenario.lines_of(0), [&](const NumberedLine& line, const std::string& reason) {
        first_rejections_.emplace(line.number, reason);
    });
    read_lines();
    muster();
}

void Battle::read_lines() {
    for (const auto& [line, number] : scenario_.lines()) {
        if (number == 0) last_of_map_ = std::max(last_of_map_, line->spawn().unit());
        if (line->has_attack()) ordered_.insert({line->attack().unit(), line->attack().target()});
        if (line->tick() <= until_ && (line->has_spawn() || line->has_ally() || line->set().has_owner()))
            ready_at_ = line->tick();
    }
}

void Battle::muster() {
    World world = start_;
    world.set_combat_events(CombatEvents::none);
    Owners players = 0;
    std::set<std::pair<int, Loadout>> loadouts;
    const auto note = [&](const UnitSummary& unit) {
        if (!counts(unit) || unit.owner > world.rules()->switches().players) return;
        players |= Alliances::bit(unit.owner);
        if (const std::optional<UnitState> state = world.inspect(unit.unit))
            loadouts.emplace(unit.owner, state->loadout);
    };
    // Later lines may teach a skill or give an item, so the world is also looked at after those.
    Tick last_change = ready_at_;
    for (const NumberedLine& each : scenario_.lines()) {
        if (each.line->tick() <= until_ &&
            (each.line->has_learn() || each.line->has_add_ability() || each.line->has_add_item()))
            last_change = std::max(last_change, each.line->tick());
    }
    std::vector<std::uint32_t> allies;
    std::vector<UnitSummary> units;
    for (;; world.simulate(), world.advance()) {
        if (world.tick() != 0)
            apply_lines(world, scenario_.lines_of(world.tick()), [](const auto&... /*ignored*/) {});
        for (const Event& happened : world.events()) {
            if (const auto* spawn = std::get_if<event::UnitSpawn>(&happened)) note(*spawn);
        }
        if (world.tick() != ready_at_ && world.tick() != last_change) continue;
        world.list_units(units);
        std::ranges::for_each(units, note);
        if (world.tick() == ready_at_) allies = world.save_globals().allies;
        if (world.tick() == last_change) break;
    }
    form_sides(players, allies);

    std::vector<Research> research(allies.size());
    for (const SavedResearch& each : world.save_globals().research)
        set_level(research.at(static_cast<std::size_t>(each.player)), each.upgrade, each.level);
    for (const auto& [player, loadout] : loadouts) {
        for (const AbilityCopy& copy :
             all_abilities(*world.rules(), loadout, research.at(static_cast<std::size_t>(player))))
            possessions_.insert({player, copy.id(), copy.lacks == nullptr});
    }
}

void Battle::form_sides(Owners players, const std::vector<Owners>& allies) {
    const auto is_allied = [&](int player, int other) {
        return (allies.at(static_cast<std::size_t>(player)) & Alliances::bit(other)) != 0;
    };
    const int slots = static_cast<int>(allies.size());
    side_of_.assign(allies.size(), no_side);
    const auto is_left = [&](int player) {
        return (players & Alliances::bit(player)) != 0 && side_of(player) == no_side;
    };
    const auto join = [&](int player) {
        side_of_.at(static_cast<std::size_t>(player)) = static_cast<int>(sides_.size()) - 1;
        sides_.back().push_back(player);
    };
    for (int first = 0; first < slots; ++first) {
        if (!is_left(first)) continue;
        std::vector<int>& side = sides_.emplace_back();
        join(first);
        // NOLINTNEXTLINE(modernize-loop-convert): the side grows meanwhile.
        for (std::size_t done = 0; done < side.size(); ++done) {
            for (int other = 0; other < slots; ++other) {
                if (is_left(other) && is_allied(side[done], other) && is_allied(other, side[done]))
                    join(other);
            }
        }
        std::ranges::sort(side);
    }
}

}  // namespace aurasim
