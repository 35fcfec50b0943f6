// Whom auras reach, which win, and what they show.
#include <algorithm>

#include "tests/support/reference/state.hpp"

namespace aurasim::test::plain {
namespace {

Rawcode family(const State& state, GroupId group) {
    return state.rules->group(group).family->code;
}

bool admits(const State& state, const Provider& provider, const Unit& unit) {
    const Aura& aura = state.rules->aura(provider.aura);
    const Rawcode code = aura.family->code;
    const Traits refused = aura.gift.refused;
    const bool is_melee = unit.type->weapon == Weapon::melee;
    bool has_the_weapon =
        unit.type->weapon != Weapon::none && (refused & (is_melee ? trait::melee : trait::ranged)) == 0;
    if (unit.type->has_both_weapons && code != "AUav"_id) has_the_weapon = true;
    return mask_admits(state, aura.mask, provider.id, provider.owner, unit) &&
           (has_the_weapon || (refused & trait::weaponless) == 0) &&
           (unit.max_mana || (refused & trait::no_mana) == 0);
}

bool hides_its_art(const State& state, const Unit& unit, Rawcode code) {
    if (!state.rules->switches().art_while_healing) return false;
    if (code == "Aarm"_id) return five_places(unit.max_mana - unit.mana) < one;
    return (code == "Aoar"_id || code == "Aabr"_id) && five_places(unit.max_life - unit.life) < one;
}

}  // namespace

bool is_invisible(const State& state, const Unit& unit) {
    const Passives& has = unit.passives;
    const bool melded =
        !unit.path && !unit.attack.has_order() && !unit.is_deciding &&
        state.now - unit.still_since >= (state.day ? has.meld_delay_by_day : has.meld_delay_at_night);
    return unit.invisible || has.ghost || state.now - unit.struck_at >= has.fade_delay || melded;
}

bool acts(const State& state, const Unit& unit) {
    return is_there(unit) && !is_invisible(state, unit);
}

bool mask_admits(const State& state, Traits mask, UnitId viewer, int viewer_owner, const Unit& unit) {
    const Switches& switches = state.rules->switches();
    Traits relation = state.allies.contains({viewer_owner, unit.owner}) ? trait::ally : trait::enemy;
    if (unit.owner >= switches.players && !(switches.creeps_are_enemies && unit.owner == switches.players)) {
        relation = trait::neutral;
    }
    if (unit.owner == viewer_owner) relation = trait::own;
    if (unit.id == viewer) relation = trait::self;

    const auto passes = [&](Traits row, Traits is) { return (mask & row) == 0 || (mask & row & is) != 0; };
    const auto passes_either = [&](Traits yes, Traits no, bool is) {
        return passes(yes | no, is ? yes : no);
    };
    const auto is = [&](Traits bit) { return (unit.type->traits & bit) != 0; };

    return passes(trait::kinds, unit.type->traits) && passes(trait::relations, relation) &&
           passes_either(trait::not_self, 0, unit.id != viewer) &&
           passes_either(trait::invulnerable, trait::vulnerable,
                         unit.invulnerable || unit.passives.invulnerable) &&
           passes_either(trait::hero, trait::nonhero, unit.type->is_hero()) &&
           passes_either(trait::mechanical, trait::organic, is(trait::mechanical)) &&
           passes_either(trait::ancient, trait::nonancient, is(trait::ancient)) &&
           passes_either(trait::sapper, trait::nonsapper, is(trait::sapper)) &&
           passes_either(trait::undead, trait::not_undead, is(trait::undead)) &&
           passes_either(trait::alive, trait::dead, true);
}

std::vector<Provider> providers(const State& state, bool only_live) {
    std::vector<Provider> all;
    for (const Unit& unit : state.units) {
        for (const AuraId id : unit.auras) {
            const bool gives_to_itself = state.rules->switches().retail && is_there(unit);
            if ((acts(state, unit) || gives_to_itself) && (!only_live || state.rules->aura(id).live)) {
                all.push_back({unit.at, state.rules->aura(id).area_squared, unit.id, unit.owner, id,
                               !acts(state, unit)});
            }
        }
    }
    return all;
}

Groups contest(const State& state, const Unit& unit, const std::vector<Provider>& all) {
    Groups groups;
    if (!(state.rules->switches().invisible_receive ? is_there(unit) : acts(state, unit))) return groups;
    const auto standing = [&](const Offer& offer) {
        return std::tuple(state.rules->switches().retail ? -offer.amount.raw() : -offer.amount.magnitude(),
                          offer.amount < zero, offer.provider, state.rules->aura(offer.aura).ability,
                          -state.rules->aura(offer.aura).rank);
    };
    const auto challenge = [&](Offer& best, const Offer& offer) {
        if (best.provider == 0 || standing(offer) < standing(best)) best = offer;
    };
    const std::array bases{one, unit.max_life, unit.max_mana, unit.type->armor, own_mana_regen(state, unit)};
    const Point at = unit.at;
    const bool is_retail = state.rules->switches().retail;
    for (const Provider& provider : all) {
        const bool reaches =
            is_retail ? is_in_reach(state, provider.at, state.rules->aura(provider.aura).area, unit)
                      : distance_squared(provider.at, at) <= provider.area_squared;
        if (!reaches || (provider.only_to_itself && provider.id != unit.id) || !admits(state, provider, unit))
            continue;
        const Aura& aura = state.rules->aura(provider.aura);
        Winners& winners = groups[aura.group];
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            const Term& term = aura.gift.terms.at(stat);
            const Offer offer{term.value * bases.at(static_cast<std::size_t>(term.basis)), provider.id,
                              provider.aura};
            challenge(winners.stats.at(stat), offer);
            if (stat == aura.gift.lead_term) challenge(winners.lead, offer);
        }
    }
    return groups;
}

StatSheet with_live(const State& state, const Unit& unit, const std::vector<Provider>& live) {
    StatSheet stats = unit.from_auras;
    for (const auto& [group, winners] : contest(state, unit, live)) {
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            stats[state.rules->group(group).family->stats.at(stat)] += winners.stats.at(stat).amount;
        }
    }
    return stats;
}

Groups with_lingering(const State& state, const Unit& unit, Groups found) {
    if (!state.rules->switches().retail) return found;
    for (auto& [group, winners] : found) winners.lingers_until = state.now / 20 * 20 + 40;
    const std::array bases{one, unit.max_life, unit.max_mana, unit.type->armor, own_mana_regen(state, unit)};
    for (const auto& [group, held] : unit.held) {
        const Gift& gift = state.rules->aura(held.lead.aura).gift;
        const Term& term = gift.terms.at(gift.lead_term);
        const bool is_renewed =
            found.contains(group) &&
            found[group].lead.amount >= term.value * bases.at(static_cast<std::size_t>(term.basis));
        if (state.now < held.lingers_until && !is_renewed) found[group] = held;
    }
    return found;
}

void hold(State& state, Unit& unit, Groups groups) {
    std::map<GroupId, std::pair<Rawcode, Rawcode>> buffs;
    for (const auto& [group, winners] : unit.held)
        buffs[group].first = state.rules->aura(winners.lead.aura).buff;
    for (const auto& [group, winners] : groups)
        buffs[group].second = state.rules->aura(winners.lead.aura).buff;
    for (const auto& [group, change] : buffs) {
        if (change.first == change.second) continue;
        if (change.first)
            state.events.emplace_back(event::BuffRemove{{unit.id, family(state, group), change.first}});
        if (change.second)
            state.events.emplace_back(event::BuffAdd{{unit.id, family(state, group), change.second}});
    }
    unit.held = std::move(groups);
    unit.from_auras = {};
    for (const auto& [group, winners] : unit.held) {
        const Family& row = *state.rules->group(group).family;
        for (std::size_t stat = 0; stat < stats_per_family && !state.rules->aura(winners.lead.aura).live;
             ++stat) {
            unit.from_auras[row.stats.at(stat)] += winners.stats.at(stat).amount;
        }
    }
}

void show(State& state, Unit& unit, bool active) {
    std::map<std::pair<GroupId, Role>, ArtId> wanted;
    for (const auto& [slot, effect] : unit.effects) wanted[slot] = no_art;
    for (const auto& [group, winners] : unit.held) {
        if (hides_its_art(state, unit, family(state, group))) continue;
        wanted[{group, Role::recipient}] = state.rules->aura(winners.lead.aura).recipient_art;
    }
    const auto standing = [&](const Aura* aura) {
        return std::tuple(
            state.rules->switches().retail ? -aura->authored_a().raw() : -aura->authored_a().magnitude(),
            aura->authored_a() < zero, aura->ability, -aura->rank);
    };
    std::map<GroupId, const Aura*> sources;
    for (const AuraId id : unit.auras) {
        const Aura* aura = &state.rules->aura(id);
        if (active && aura->has_source_slot &&
            (!sources.contains(aura->group) || standing(aura) < standing(sources[aura->group]))) {
            sources[aura->group] = aura;
        }
    }
    for (const auto& [group, aura] : sources) {
        if (state.rules->art(wanted[{group, Role::recipient}]).model !=
            state.rules->art(aura->source_art).model) {
            wanted[{group, Role::source}] = aura->source_art;
        }
    }
    for (const auto& [slot, art] : wanted) {
        const auto shown = unit.effects.find(slot);
        if (shown != unit.effects.end()) {
            if (shown->second.art == art) continue;
            state.events.emplace_back(event::EffectDestroy{shown->second});
            unit.effects.erase(shown);
        }
        if (art != no_art) {
            state.events.emplace_back(
                event::EffectSpawn{unit.effects[slot] = {++state.last_effect, unit.id,
                                                         family(state, slot.first), art, slot.second}});
        }
    }
}

}  // namespace aurasim::test::plain
