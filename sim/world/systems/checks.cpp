#include "sim/world/systems/checks.hpp"

#include <fmt/format.h>

#include "sim/rules/unknown_ids.hpp"

namespace aurasim {
namespace {

/// Each call operator gives the objection to one command, after the checks that all share.
class Checker {
public:
    Checker(const Core& core, Slot slot) : core_(core), rules_(*core.rules), slot_(slot) {}

    std::string operator()(const command::Spawn& spawn) const {
        if (spawn.unit == 0 && core_.highest_unit == std::numeric_limits<UnitId>::max()) {
            return "there is no id above the highest so far; name a free one";
        }
        if (core_.units.size() >= limits::units) {
            return fmt::format("the world has {} units, the limit", limits::units);
        }
        if (!core_.alliances.has_slot(spawn.owner)) return unknown_player(spawn.owner);
        if (!spawn.at.in_world()) return outside();
        const UnitType* type = rules_.unit(spawn.type);
        if (!spawn.type || (type == nullptr && !spawn.scenery && !rules_.is_scenery(spawn.type))) {
            return unknown_id(rules_, IdKind::unit, spawn.type.text());
        }
        if (spawn.level > 1 && (spawn.scenery || type == nullptr || !type->is_hero())) {
            return fmt::format("{} is no hero, so it has no level", spawn.type.text());
        }
        return pools_and_level(spawn.life, spawn.mana, spawn.level);
    }

    std::string operator()(const command::Remove& /*remove*/) const { return {}; }
    std::string operator()(const command::Stop& /*stop*/) const { return {}; }
    std::string operator()(const command::Revive& /*revive*/) const {
        return core_.units.body(slot_).alive ? about("is alive") : std::string();
    }
    std::string operator()(const command::Place& place) const {
        return place.at.in_world() ? std::string() : outside();
    }

    std::string operator()(const command::Move& move) const {
        if (kit().speed.amount() <= zero) return about("has no speed, so it cannot move; use place");
        return move.goal.in_world() ? std::string() : outside();
    }

    std::string operator()(const command::Set& set) const {
        if (set.level && !kit().type->is_hero()) return about("is no hero, so it has no level");
        if (set.owner && !core_.alliances.has_slot(*set.owner)) return unknown_player(*set.owner);
        return pools_and_level(set.life, set.mana, set.level.value_or(1));
    }

    std::string operator()(const command::AddAbility& add) const {
        const Ability* ability = rules_.ability(add.ability);
        if (ability == nullptr) return unknown_id(rules_, IdKind::ability, add.ability.text());
        if (add.rank >= 1 && add.rank <= ability->levels) return {};
        return fmt::format("{} has no rank {}; its ranks are 1 to {}",
                           name_and_id(ability->name, ability->id), add.rank, ability->levels);
    }

    std::string operator()(const command::RemoveAbility& remove) const {
        if (rank_owned(kit().loadout, remove.ability) != 0) return {};
        if (rules_.ability(remove.ability) == nullptr) {
            return unknown_id(rules_, IdKind::ability, remove.ability.text());
        }
        return about(fmt::format("does not own {}, other than by an item", remove.ability.text()));
    }

    std::string operator()(const command::Learn& learn) const {
        const Ability* ability = rules_.ability(learn.ability);
        if (ability == nullptr) return unknown_id(rules_, IdKind::ability, learn.ability.text());
        const std::vector<Rawcode>& skills = kit().type->hero_abilities;
        if (!kit().type->is_hero() || std::ranges::find(skills, learn.ability) == skills.end()) {
            return about(fmt::format("has no hero skill {}; add_ability gives any ability",
                                     name_and_id(ability->name, ability->id)));
        }
        if (rank_owned(kit().loadout, learn.ability) < ability->levels) return {};
        return about(fmt::format("already has the last rank of {}", name_and_id(ability->name, ability->id)));
    }

    std::string operator()(const command::AddItem& add) const {
        if (rules_.item(add.item) == nullptr) return unknown_id(rules_, IdKind::item, add.item.text());
        return kit().loadout.items.size() < limits::items_carried ? std::string()
                                                                  : about("already carries six items");
    }

    std::string operator()(const command::RemoveItem& remove) const {
        if (std::ranges::binary_search(kit().loadout.items, remove.item)) return {};
        if (rules_.item(remove.item) == nullptr) return unknown_id(rules_, IdKind::item, remove.item.text());
        return about(fmt::format("does not carry {}", remove.item.text()));
    }

    std::string operator()(const command::Damage& damage) const {
        return damage.amount < zero ? "the amount is negative" : std::string();
    }

    std::string operator()(const command::Strike& strike) const {
        if (strike.damage < zero) return "the damage is negative";
        if (kit().type->weapon == Weapon::none) return about("has no weapon");
        const auto target = core_.units.find(strike.target);
        if (!target) return unknown_unit(strike.target);
        if (*target == slot_) return about("cannot strike itself");
        return Checker(core_, *target).unless_living();
    }

    std::string operator()(const command::Ally& ally) const {
        if (!core_.alliances.has_slot(ally.player)) return unknown_player(ally.player);
        return core_.alliances.has_slot(ally.other) ? std::string() : unknown_player(ally.other);
    }

    std::string operator()(const command::SetTime& time) const {
        const Amount hours = rules_.constants().day_hours;
        if (time.hour >= zero && time.hour < hours) return {};
        return fmt::format("hour {} is outside the day, which runs from 0 up to {}", time.hour.text(),
                           hours.text());
    }

    std::string operator()(const command::Blight& blight) const {
        if (blight.radius < zero) return "the radius is negative";
        return blight.centre.in_world() ? std::string() : outside();
    }

    [[nodiscard]] std::string unless_living() const {
        if (UnitStore::is_scenery(slot_)) return about("is scenery");
        return core_.units.body(slot_).alive ? std::string() : about("is dead");
    }

private:
    [[nodiscard]] const Kit& kit() const { return core_.kit(core_.units.body(slot_)); }
    [[nodiscard, gnu::cold]] std::string about(std::string_view what) const {
        return fmt::format("{} {}", describe_unit(core_, slot_), what);
    }
    [[gnu::cold]] static std::string outside() {
        return fmt::format("the place is outside the world, which ends at {} each way", limits::coordinate);
    }

    [[nodiscard]] std::string unknown_player(int player) const {
        return fmt::format("there is no player {}; slots are 0 to {}", player, core_.alliances.slots() - 1);
    }

    static std::string pools_and_level(std::optional<Amount> life, std::optional<Amount> mana, int level) {
        if (life.value_or(zero) < zero) return "life is negative";
        if (mana.value_or(zero) < zero) return "mana is negative";
        return level >= 1 && level <= limits::level
                   ? std::string()
                   : fmt::format("level {} is not within 1 to {}", level, limits::level);
    }

    const Core& core_;
    const Ruleset& rules_;
    Slot slot_;
};

}  // namespace

std::string objection_to(const Core& core, const Command& command, const std::optional<Slot>& subject) {
    return std::visit(
        [&]<class Kind>(const Kind& each) -> std::string {
            const Checker check(core, subject.value_or(Slot()));
            if constexpr (std::is_same_v<Kind, command::Spawn>) {
                if (subject) return fmt::format("the id is in use by {}", describe_unit(core, *subject));
            } else if constexpr (requires { each.unit; }) {
                if (!subject) return unknown_unit(each.unit);
                const bool takes_the_dead =
                    std::is_same_v<Kind, command::Revive> && !UnitStore::is_scenery(*subject);
                const bool living = core.units.body(*subject).alive && !UnitStore::is_scenery(*subject);
                if (!living && !takes_the_dead && !std::is_same_v<Kind, command::Remove>) {
                    return check.unless_living();
                }
            }
            return check(each);
        },
        command);
}

std::string describe_unit(const Core& core, Slot slot) {
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    return fmt::format("{} #{}", name_and_id(kit.type == nullptr ? "" : kit.type->name, kit.loadout.type),
                       body.id);
}

}  // namespace aurasim
