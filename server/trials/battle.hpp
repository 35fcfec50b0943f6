#pragma once

#include "server/wire/scenario/scenario.hpp"
#include "sim/world/world.hpp"

#include <map>
#include <set>
#include <vector>

namespace aurasim {

/// A scenario as a fight: the world that each trial starts from, and who fights whom.
///
/// Players who are allied both ways form a side. The harmless neutrals are on none. With a map, only the
/// units that the scenario spawns or orders to attack count, since the map's others would keep a side alive
/// for ever.
class Battle {
public:
    static constexpr int no_side = -1;

    /// `scenario` must outlive it. A trial is a draw after the tick `until`.
    Battle(std::shared_ptr<const Ruleset> rules, const Scenario& scenario, Tick until);

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    [[nodiscard]] Tick until() const { return until_; }
    /// It has taken the commands of tick 0, and tells all Combat events.
    [[nodiscard]] const World& start() const { return start_; }
    /// The lines of tick 0 that were rejected, by their numbers.
    [[nodiscard]] const std::map<std::uint32_t, std::string>& first_rejections() const {
        return first_rejections_;
    }
    /// No trial ends before this tick, in which the last of the armies arrives.
    [[nodiscard]] Tick ready_at() const { return ready_at_; }

    /// The players of each side, ascending. The sides are ordered by their lowest.
    [[nodiscard]] const std::vector<std::vector<int>>& sides() const { return sides_; }
    [[nodiscard]] int side_of(int player) const { return side_of_.at(static_cast<std::size_t>(player)); }
    [[nodiscard]] bool counts(const UnitSummary& unit) const {
        return !unit.scenery && (unit.unit > last_of_map_ || ordered_.contains(unit.unit));
    }

    /// An ability that some unit of a player has once the armies have arrived.
    struct Possession {
        int player = 0;
        Rawcode ability;
        bool is_researched = true;
        auto operator<=>(const Possession&) const = default;
    };
    [[nodiscard]] const std::set<Possession>& possessions() const { return possessions_; }

private:
    void read_lines();
    void muster();

    void form_sides(std::uint32_t players, const std::vector<std::uint32_t>& allies);

    const Scenario& scenario_;
    Tick until_;
    World start_;
    std::map<std::uint32_t, std::string> first_rejections_;
    Tick ready_at_ = 0;
    UnitId last_of_map_ = 0;
    std::set<UnitId> ordered_;
    std::vector<std::vector<int>> sides_;
    std::vector<int> side_of_;
    std::set<Possession> possessions_;
};

}  // namespace aurasim
