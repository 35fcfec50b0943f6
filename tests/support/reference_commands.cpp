#include "sim/base/overloaded.hpp"
#include "tests/support/reference.hpp"

namespace aurasim::test {

bool Reference::apply(const Command& command) {
    return std::visit(
        [&]<class Kind>(const Kind& each) {
            if constexpr (requires { run(each); }) {
                return run(each);
            } else {
                Unit* unit = find(each.unit);
                if (unit == nullptr) return false;
                if constexpr (std::is_same_v<Kind, command::Remove>) {
                    hold(*unit, {});
                    show(*unit, false);
                    events_.emplace_back(event::UnitRemove{summary(*unit)});
                    units_.erase(units_.begin() + (unit - units_.data()));
                    return true;
                } else if constexpr (std::is_same_v<Kind, command::Revive>) {
                    if (unit->alive) return false;
                    unit->alive = unit->fresh = true;
                    unit->life = unit->max_life;
                    unit->struck_at = unit->still_since = now_;
                    events_.emplace_back(event::UnitRevive{unit->id});
                    return true;
                } else {
                    return unit->alive && unit->type != nullptr && run_on_living(*unit, command);
                }
            }
        },
        command);
}

bool Reference::run_on_living(Unit& unit, const Command& command) {
    // Does the thing if the condition holds, and says whether it did.
    const auto given = [&](bool condition, auto change) {
        if (!condition) return false;
        change();
        derive(unit);
        return true;
    };
    const auto levels = [&](Rawcode id) {
        return rules_->ability(id) == nullptr ? 0 : rules_->ability(id)->levels;
    };
    const auto rank = [&](Rawcode id) { return unit.abilities.contains(id) ? unit.abilities[id] : 0; };
    const auto is_skill = [&](Rawcode id) {
        return unit.type->is_hero() && std::ranges::count(unit.type->hero_abilities, id) != 0;
    };
    return std::visit(Overloaded{
                          [&](const command::Stop& /*stop*/) { return given(true, [&] { rest(unit); }); },
                          [&](const command::Place& it) {
                              return given(it.at.in_world(), [&] { unit.at = it.at, rest(unit); });
                          },
                          [&](const command::Move& it) {
                              return given(unit.type->speed > zero && it.goal.in_world(), [&] {
                                  unit.path = Path(unit.at, it.goal), unit.travelled = zero;
                              });
                          },
                          [&](const command::AddAbility& it) {
                              return given(it.rank >= 1 && it.rank <= levels(it.ability),
                                           [&] { unit.abilities[it.ability] = it.rank; });
                          },
                          [&](const command::RemoveAbility& it) {
                              return given(rank(it.ability) != 0, [&] { unit.abilities.erase(it.ability); });
                          },
                          [&](const command::Learn& it) {
                              return given(is_skill(it.ability) && rank(it.ability) < levels(it.ability),
                                           [&] { ++unit.abilities[it.ability]; });
                          },
                          [&](const command::AddItem& it) {
                              return given(rules_->item(it.item) != nullptr && unit.items.size() < 6,
                                           [&] { unit.items.insert(it.item); });
                          },
                          [&](const command::RemoveItem& it) {
                              return given(unit.items.contains(it.item),
                                           [&] { unit.items.erase(unit.items.find(it.item)); });
                          },
                          [&](const command::Damage& it) {
                              return given(it.amount >= zero, [&] { hurt(unit, it.amount); });
                          },
                          [&](const command::Set& it) { return run(unit, it); },
                          [&](const command::Strike& it) { return run(unit, it); },
                          [](const auto& /*not_about_a_living_unit*/) { return false; },
                      },
                      command);
}

bool Reference::run(const command::Spawn& spawn) {
    Unit unit;
    unit.id = spawn.unit == 0 ? highest_ + 1 : spawn.unit;
    unit.type = spawn.scenery ? nullptr : rules_->unit(spawn.type);
    const bool known = unit.type != nullptr || spawn.scenery || rules_->is_scenery(spawn.type);
    const bool level_fits =
        spawn.level == 1 || (spawn.level > 1 && unit.type != nullptr && unit.type->is_hero());
    if (find(unit.id) != nullptr || !known || !level_fits || !is_player(spawn.owner) ||
        !spawn.at.in_world() || spawn.life.value_or(zero) < zero || spawn.mana.value_or(zero) < zero) {
        return false;
    }

    highest_ = std::max(highest_, unit.id);
    unit.type_id = spawn.type;
    unit.owner = spawn.owner;
    unit.at = spawn.at;
    unit.level = spawn.level;
    unit.fresh = true;
    unit.struck_at = unit.still_since = now_;
    events_.emplace_back(event::UnitSpawn{summary(unit)});
    if (unit.type != nullptr) {
        for (const Rawcode ability : unit.type->abilities) unit.abilities[ability] = 1;
        derive(unit);
        unit.mana = std::clamp(spawn.mana.value_or(unit.type->start_mana), zero, unit.max_mana);
        set_life(unit, spawn.life.value_or(unit.max_life));
    }
    const auto place = std::ranges::lower_bound(units_, unit.id, {}, &Unit::id);
    units_.insert(place, std::move(unit));
    return true;
}

bool Reference::run(const command::Ally& ally) {
    if (!is_player(ally.player) || !is_player(ally.other)) return false;
    allies_.erase({ally.player, ally.other});
    if (ally.allied) allies_.emplace(ally.player, ally.other);
    return true;
}

bool Reference::run(const command::Blight& blight) {
    if (blight.radius < zero || !blight.centre.in_world()) return false;
    const std::int64_t span = blight.radius.floor() / 128 + 2;
    const std::int64_t squared = radius_squared(blight.radius);
    for (std::int64_t row = blight.centre.y / 128'000 - span; row <= blight.centre.y / 128'000 + span;
         ++row) {
        for (std::int64_t column = blight.centre.x / 128'000 - span;
             column <= blight.centre.x / 128'000 + span; ++column) {
            if (distance_squared(
                    {static_cast<std::int32_t>(column * 128'000), static_cast<std::int32_t>(row * 128'000)},
                    blight.centre) > squared) {
                continue;
            }
            blight_.erase({column, row});
            if (blight.blighted) blight_.emplace(column, row);
        }
    }
    return true;
}

bool Reference::run(Unit& unit, const command::Set& set) {
    if (set.level && (!unit.type->is_hero() || *set.level < 1)) return false;
    if (!is_player(set.owner.value_or(0)) || set.life.value_or(zero) < zero ||
        set.mana.value_or(zero) < zero) {
        return false;
    }
    unit.level = set.level.value_or(unit.level);
    derive(unit);
    unit.mana = std::min(set.mana.value_or(unit.mana), unit.max_mana);
    unit.hidden = set.hidden.value_or(unit.hidden);
    unit.invisible = set.invisible.value_or(unit.invisible);
    unit.invulnerable = set.invulnerable.value_or(unit.invulnerable);
    if (const int owner = set.owner.value_or(unit.owner); owner != unit.owner) {
        events_.emplace_back(event::OwnerChange{unit.id, static_cast<std::uint8_t>(owner),
                                                static_cast<std::uint8_t>(std::exchange(unit.owner, owner))});
    }
    set_life(unit, set.life.value_or(unit.life));
    return true;
}

bool Reference::run(Unit& unit, const command::Strike& strike) {
    Unit* target = find(strike.target);
    if (strike.damage < zero || unit.type->weapon == Weapon::none || target == nullptr || target == &unit ||
        !target->alive || target->type == nullptr) {
        return false;
    }
    unit.struck_at = unit.still_since = now_;
    if (target->invulnerable || target->passives.invulnerable) return true;

    const Amount per_point = rules_->constants().defense_armor;
    const Amount points = armor(*target);
    const Amount raw = std::max(
        zero, strike.damage * (one + unit.stats[Stat::damage_bonus]) + unit.stats[Stat::damage_flat]);
    const Amount dealt = points >= zero ? raw.scaled(one, one + per_point * points)
                                        : raw * (Amount::whole(2) - power(one - per_point, -points));
    const Amount healed = (target->type->traits & (trait::mechanical | trait::structure)) != 0
                              ? zero
                              : unit.stats[Stat::lifesteal] * dealt;
    const Amount returned = unit.type->weapon == Weapon::melee
                                ? target->stats[Stat::thorns] * raw + target->stats[Stat::thorns_flat]
                                : zero;
    hurt(*target, dealt);
    hurt(unit, -healed);
    hurt(unit, returned);
    return true;
}

void Reference::derive(Unit& unit) const {
    std::vector<std::pair<Rawcode, int>> owned(unit.abilities.begin(), unit.abilities.end());
    for (const Rawcode item : unit.items) {
        for (const Rawcode ability : rules_->item(item)->abilities) owned.emplace_back(ability, 1);
    }
    unit.passives = {};
    unit.auras.clear();
    for (const auto& [id, rank] : owned) {
        const Ability& ability = *rules_->ability(id);
        if (const auto aura = rules_->find_aura(id, rank)) unit.auras.push_back(*aura);
        if (const Passive* passive = find_passive(ability.code)) {
            passive->add(unit.passives, ability.ranks.at(static_cast<std::size_t>(rank - 1)));
        }
    }
    const UnitType& type = *unit.type;
    if (type.is_hero()) {
        const auto grown = [&](Amount per_level) {
            return Amount::whole(Amount::from_raw(Wide{per_level.raw()} * (unit.level - 1)).floor());
        };
        unit.strength = type.strength + grown(type.strength_plus) + unit.passives.strength;
        unit.agility = type.agility + grown(type.agility_plus) + unit.passives.agility;
        unit.intelligence = type.intelligence + grown(type.intelligence_plus) + unit.passives.intelligence;
    }
    const auto rescale = [](Amount& value, Amount& maximum, Amount next) {
        value = maximum ? value.scaled(next, maximum) : zero;
        maximum = next;
    };
    rescale(unit.life, unit.max_life,
            std::max(one, type.life + unit.strength * rules_->constants().str_hit_point_bonus +
                              unit.passives.max_life));
    rescale(unit.mana, unit.max_mana,
            std::max(zero, type.mana + unit.intelligence * rules_->constants().int_mana_bonus +
                               unit.passives.max_mana));
}

void Reference::hurt(Unit& unit, Amount amount) {
    if (unit.alive && (amount < zero || !(unit.invulnerable || unit.passives.invulnerable))) {
        set_life(unit, unit.life - amount);
    }
}

void Reference::set_life(Unit& unit, Amount life) {
    unit.life = std::clamp(life, zero, unit.max_life);
    if (unit.life) return;
    unit.alive = unit.on_blight = false;
    unit.path.reset();
    hold(unit, {});
    show(unit, false);
    events_.emplace_back(event::UnitDeath{unit.id});
}

void Reference::rest(Unit& unit) const {
    unit.path.reset();
    unit.still_since = now_;
}

}  // namespace aurasim::test
