#include "server/cli/fight/formation.hpp"

#include "server/wire/commands.hpp"
#include "sim/base/error.hpp"
#include "sim/model/abilities.hpp"
#include "sim/world/world.hpp"

#include <algorithm>
#include <cmath>

namespace aurasim {
namespace {

constexpr int front_line = 400, spacing = 64;

class Marshal {
public:
    explicit Marshal(const std::shared_ptr<const Ruleset>& rules) : world_(rules) {}

    void add_army(int player, Army army) {
        for (const auto& [upgrade, level] : army.research) give(command::Research{player, upgrade, level});
        std::ranges::stable_sort(army.squads, {}, [](const Squad& squad) {
            return squad.type->weapons[0].exists() ? squad.type->weapons[0].range
                                                   : Amount::whole(limits::amount);
        });
        int units = 0;
        for (const Squad& squad : army.squads) units += squad.count;
        const int width = std::min(units, static_cast<int>(std::ceil(std::sqrt(3.0 * units))));
        int place = 0;
        for (const Squad& squad : army.squads) {
            for (int count = 0; count < squad.count; ++count, ++place) {
                const int in_rank = std::min(width, units - place / width * width);
                const int depth = front_line + place / width * spacing;
                const int across = (2 * (place % width) + 1 - in_rank) * spacing / 2;
                add_unit(player, squad,
                         {(player == 0 ? -depth : depth) * int{game_unit}, across * int{game_unit}});
            }
        }
    }

    /// Both armies head for the middle, so that no survivors pass each other. One that faces a tower goes on
    /// to it.
    Scenario order_attack() && {
        for (UnitId unit = 1; unit <= last_unit_; ++unit) {
            const Point goal = rearmost_fixed_.at(world_.glance(unit).value().owner == 0 ? 1 : 0);
            if (!try_to(command::Attack{unit, 0, goal}).accepted()) try_to(command::Move{unit, goal});
        }
        return std::move(scenario_);
    }

private:
    Outcome try_to(const Command& command) {
        Outcome outcome = world_.apply(command);
        if (!outcome.accepted()) return outcome;
        pb::Line line;
        to_line(command, line);
        scenario_.add(line, static_cast<std::uint32_t>(scenario_.lines().size() + 1));
        return outcome;
    }

    void give(const Command& command) {
        if (const Outcome outcome = try_to(command); !outcome.accepted())
            throw InputError("the army cannot be set up: " + outcome.rejection);
    }

    void add_unit(int player, const Squad& squad, Point at) {
        const UnitId unit = ++last_unit_;
        give(command::Spawn{
            .unit = unit, .type = squad.type->id, .owner = player, .at = at, .level = squad.level});
        for (const auto& [ability, rank] : squad.abilities) give(command::AddAbility{unit, ability, rank});
        for (const Rawcode item : squad.items) give(command::AddItem{unit, item});
        if (squad.type->speed <= zero) rearmost_fixed_.at(static_cast<std::size_t>(player)) = at;
        const Loadout loadout = world_.inspect(unit).value().loadout;
        for (const OwnedAbility& owned : loadout.abilities) {
            const AbilityRow* row = find_ability_row(world_.rules()->ability(owned.ability)->code);
            if (row != nullptr && row->has<part::Cast>() && row->is_switchable())
                try_to(command::Toggle{unit, owned.ability, true});
        }
    }

    World world_;
    Scenario scenario_{"the armies"};
    UnitId last_unit_ = 0;
    std::array<Point, 2> rearmost_fixed_{};  // For each player, where a unit stands that cannot walk.
};

}  // namespace

Scenario line_up(const std::shared_ptr<const Ruleset>& rules, const std::array<Army, 2>& armies) {
    Marshal marshal(rules);
    marshal.add_army(0, armies[0]);
    marshal.add_army(1, armies[1]);
    return std::move(marshal).order_attack();
}

}  // namespace aurasim
