#include "sim/world/commands/checks.hpp"

#include <fmt/format.h>

#include "sim/model/abilities.hpp"
#include "sim/words/unknown_ids.hpp"
#include "sim/world/commands/attack_checks.hpp"
#include "sim/world/commands/spell_checks.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

/// Each call operator checks one kind of command, after the checks that all kinds share. It returns the
/// reason for a rejection, or nothing.
class Checker {
public:
    Checker(WorldState& state, Slot slot) : state_(state), rules_(*state.rules), slot_(slot) {}

    std::string operator()(const command::Spawn& spawn) const {
        if (spawn.unit == 0 && !has_next_id(state_)) {
            return "there is no id above the highest so far; name a free one";
        }
        if (state_.units.size() >= limits::units) {
            return fmt::format("the world has {} units, the limit", limits::units);
        }
        if (!state_.alliances.has_slot(spawn.owner)) return unknown_player(spawn.owner);
        if (!spawn.at.in_world()) return outside_the_world();
        const UnitType* type = rules_.unit(spawn.type);
        if (!spawn.type || (type == nullptr && !spawn.scenery && !rules_.is_scenery(spawn.type))) {
            return unknown_id(rules_, IdKind::unit, spawn.type.text());
        }
        if (spawn.level > 1 && (spawn.scenery || type == nullptr || !type->is_hero())) {
            return fmt::format("{} is no hero, so it has no level", spawn.type.text());
        }
        if (spawn.lifetime && *spawn.lifetime <= zero)
            return "a lifetime must be above 0; leave it out for none";
        if (spawn.lifetime && (spawn.scenery || type == nullptr)) return "scenery has no lifetime";
        return check_pools_and_level(spawn.life, spawn.mana, spawn.level);
    }

    std::string operator()(const command::Remove& /*remove*/) const { return {}; }
    std::string operator()(const command::Stop& /*stop*/) const { return {}; }
    std::string operator()(const command::Revive& /*revive*/) const {
        return state_.units.body(slot_).alive ? about("is alive") : std::string();
    }
    std::string operator()(const command::Place& place) const {
        return place.at.in_world() ? std::string() : outside_the_world();
    }

    std::string operator()(const command::Move& move) const {
        if (stats().speed <= zero) return about("has no speed, so it cannot move; use place");
        return move.goal.in_world() ? std::string() : outside_the_world();
    }

    std::string operator()(const command::Set& set) const {
        if (set.level && !stats().type->is_hero()) return about("is no hero, so it has no level");
        if (set.owner && !state_.alliances.has_slot(*set.owner)) return unknown_player(*set.owner);
        if (set.lifetime && *set.lifetime <= zero) return "a lifetime must be above 0";
        return check_pools_and_level(set.life, set.mana, set.level.value_or(1));
    }

    std::string operator()(const command::AddAbility& add) const {
        const Ability* ability = rules_.ability(add.ability);
        if (ability == nullptr) return unknown_id(rules_, IdKind::ability, add.ability.text());
        if (add.rank >= 1 && add.rank <= ability->levels) return {};
        return fmt::format("{} has no rank {}; its ranks are 1 to {}",
                           name_and_id(ability->name, ability->id), add.rank, ability->levels);
    }

    std::string operator()(const command::RemoveAbility& remove) const {
        if (rank_owned(stats().loadout, remove.ability) != 0) return {};
        if (rules_.ability(remove.ability) == nullptr) {
            return unknown_id(rules_, IdKind::ability, remove.ability.text());
        }
        const auto copy = std::ranges::find(stats().abilities, remove.ability, &AbilityCopy::id);
        const bool is_in_a_book = copy != stats().abilities.end() && copy->book;
        return about(fmt::format("does not own {}, other than by {}", remove.ability.text(),
                                 is_in_a_book ? "a spellbook" : "an item"));
    }

    std::string operator()(const command::Learn& learn) const {
        const Ability* ability = rules_.ability(learn.ability);
        if (ability == nullptr) return unknown_id(rules_, IdKind::ability, learn.ability.text());
        const std::vector<Rawcode>& skills = stats().type->hero_abilities;
        if (!stats().type->is_hero() || std::ranges::find(skills, learn.ability) == skills.end()) {
            return about(fmt::format("has no hero skill {}; add_ability gives any ability",
                                     name_and_id(ability->name, ability->id)));
        }
        if (rank_owned(stats().loadout, learn.ability) < ability->levels) return {};
        return about(fmt::format("already has the last rank of {}", name_and_id(ability->name, ability->id)));
    }

    std::string operator()(const command::AddItem& add) const {
        if (rules_.item(add.item) == nullptr) return unknown_id(rules_, IdKind::item, add.item.text());
        if (rules_.item(add.item)->is_powerup) return {};
        return stats().loadout.items.size() < limits::items_carried ? std::string()
                                                                    : about("already carries six items");
    }

    std::string operator()(const command::RemoveItem& remove) const {
        if (std::ranges::binary_search(stats().loadout.items, remove.item)) return {};
        if (rules_.item(remove.item) == nullptr) return unknown_id(rules_, IdKind::item, remove.item.text());
        return about(fmt::format("does not carry {}", remove.item.text()));
    }

    std::string operator()(const command::Damage& damage) const {
        return damage.amount < zero ? "the amount is negative" : std::string();
    }

    std::string operator()(const command::Strike& strike) const {
        if (strike.damage < zero) return "the damage is negative";
        if (stats().type->weapon == Weapon::none) return about("has no weapon");
        const auto target = state_.units.find(strike.target);
        if (!target) return unknown_unit(strike.target);
        if (*target == slot_) return about("cannot strike itself");
        return Checker(state_, *target).require_living();
    }

    std::string operator()(const command::Attack& attack) const {
        return check_attack(state_, slot_, attack);
    }
    std::string operator()(const command::Seed& /*seed*/) const { return {}; }
    std::string operator()(const command::EndScript& /*end*/) const { return {}; }

    std::string operator()(const command::Gain& gain) const {
        return (gain.strength || gain.agility || gain.intelligence) && !stats().type->is_hero()
                   ? about("is no hero, so it has no attributes")
                   : "";
    }

    std::string operator()(const command::Handicap& handicap) const {
        if (!state_.alliances.has_slot(handicap.player)) return unknown_player(handicap.player);
        return handicap.share > zero ? "" : "a handicap's share must be above 0; 1 is normal";
    }

    std::string operator()(const command::Ally& ally) const {
        if (!state_.alliances.has_slot(ally.player)) return unknown_player(ally.player);
        return state_.alliances.has_slot(ally.other) ? std::string() : unknown_player(ally.other);
    }

    std::string operator()(const command::SetTime& time) const {
        const Amount hours = rules_.constants().day_hours;
        if (time.hour >= zero && time.hour < hours) return {};
        return fmt::format("hour {} is outside the day, which runs from 0 up to {}", time.hour.text(),
                           hours.text());
    }

    std::string operator()(const command::Blight& blight) const {
        if (blight.radius < zero) return "the radius is negative";
        return blight.centre.in_world() ? std::string() : outside_the_world();
    }

    std::string operator()(const command::Research& research) const {
        if (!state_.alliances.has_slot(research.player)) return unknown_player(research.player);
        const Upgrade* upgrade = rules_.upgrade(research.upgrade);
        if (upgrade == nullptr) return unknown_id(rules_, IdKind::upgrade, research.upgrade.text());
        if (research.level >= 0 && research.level <= upgrade->max_level) return {};
        return fmt::format("{} has no level {}; its levels are 0 to {}",
                           name_and_id(upgrade->name, upgrade->id), research.level, upgrade->max_level);
    }

    std::string operator()(const command::Cast& cast) const { return check_cast(state_, slot_, cast); }
    std::string operator()(const command::UseItem& use) const { return check_use_item(state_, slot_, use); }
    std::string operator()(const command::Toggle& toggle) const {
        return check_toggle(state_, slot_, toggle);
    }

    [[nodiscard]] std::string require_living() const {
        if (UnitStore::is_scenery(slot_)) return about("is scenery");
        return state_.units.body(slot_).alive ? std::string() : about("is dead");
    }

private:
    [[nodiscard]] const CachedStats& stats() const { return state_.stats(slot_); }

    /// Puts the name of the unit before `what`.
    [[nodiscard, gnu::cold]] std::string about(std::string_view what) const {
        return fmt::format("{} {}", describe_unit(state_, slot_), what);
    }
    [[nodiscard]] std::string unknown_player(int player) const {
        return fmt::format("there is no player {}; slots are 0 to {}", player, state_.alliances.slots() - 1);
    }

    static std::string check_pools_and_level(std::optional<Amount> life, std::optional<Amount> mana,
                                             int level) {
        if (life.value_or(zero) < zero) return "life is negative";
        if (mana.value_or(zero) < zero) return "mana is negative";
        return level >= 1 && level <= limits::level
                   ? std::string()
                   : fmt::format("level {} is not within 1 to {}", level, limits::level);
    }

    WorldState& state_;
    const Ruleset& rules_;
    Slot slot_;
};

}  // namespace

std::string outside_the_world() {
    return fmt::format("the place is outside the world, which ends at {} each way", limits::coordinate);
}

std::string why_rejected(WorldState& state, const Command& command, const std::optional<Slot>& subject) {
    return std::visit(
        [&]<class Kind>(const Kind& each) -> std::string {
            const Checker check(state, subject.value_or(Slot()));
            if constexpr (std::is_same_v<Kind, command::Spawn>) {
                if (subject) return fmt::format("the id is in use by {}", describe_unit(state, *subject));
            } else if constexpr (requires { each.unit; }) {
                if (!subject) return unknown_unit(each.unit);
                const bool allowed_when_dead =
                    std::is_same_v<Kind, command::Revive> && !UnitStore::is_scenery(*subject);
                const bool living = state.units.body(*subject).alive && !UnitStore::is_scenery(*subject);
                if (!living && !allowed_when_dead && !std::is_same_v<Kind, command::Remove>) {
                    return check.require_living();
                }
            }
            return check(each);
        },
        command);
}

}  // namespace aurasim
