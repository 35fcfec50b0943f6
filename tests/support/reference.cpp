#include "tests/support/reference.hpp"

namespace aurasim::test {
namespace {

Wide micro(Amount amount) {
    return amount.raw() / 1000;
}

std::int64_t nearest_blight_point(std::int32_t coordinate) {
    return static_cast<std::int64_t>(std::floor((coordinate + 64'000) / 128'000.0));
}

}  // namespace

Reference::Reference(std::shared_ptr<const Ruleset> rules) : rules_(std::move(rules)) {
    for (int other = 0; is_player(other); ++other) allies_.emplace(rules_->switches().slots() - 1, other);
    run(command::SetTime{Amount::from_raw(Amount::whole(8).raw() % rules_->constants().day_hours.raw())});
}

bool Reference::run(const command::SetTime& time) {
    if (time.hour < zero || time.hour >= rules_->constants().day_hours) return false;
    clock_ = micro(time.hour) * micro(rules_->constants().day_length) * 10;
    frozen_ = time.frozen;
    day_ = is_day();
    return true;
}

bool Reference::is_day() const {
    const Constants& constants = rules_->constants();
    const Wide hour = clock_ / (micro(constants.day_length) * 10);
    return hour >= micro(constants.dawn) && hour < micro(constants.dusk);
}

void Reference::advance() {
    const Constants& constants = rules_->constants();
    if (!frozen_) {
        clock_ = (clock_ + micro(constants.day_hours) * 1'000'000) %
                 (micro(constants.day_hours) * micro(constants.day_length) * 10);
    }
    day_ = is_day();
    ++now_;
    events_.clear();
}

bool Reference::is_invisible(const Unit& unit) const {
    const Passives& has = unit.passives;
    const bool melded =
        !unit.path && now_ - unit.still_since >= (day_ ? has.meld_delay_by_day : has.meld_delay_at_night);
    return unit.invisible || has.ghost || now_ - unit.struck_at >= has.fade_delay || melded;
}

bool Reference::admits(const Provider& provider, const Unit& unit) const {
    const Switches& switches = rules_->switches();
    Traits relation = allies_.contains({provider.owner, unit.owner}) ? trait::ally : trait::enemy;
    if (unit.owner >= switches.players && !(switches.creeps_are_enemies && unit.owner == switches.players)) {
        relation = trait::neutral;
    }
    if (unit.owner == provider.owner) relation = trait::own;
    if (unit.id == provider.id) relation = trait::self;

    const Aura& aura = rules_->aura(provider.aura);
    const auto passes = [&](Traits row, Traits is) {
        return (aura.mask & row) == 0 || (aura.mask & row & is) != 0;
    };
    const auto passes_either = [&](Traits yes, Traits no, bool is) {
        return passes(yes | no, is ? yes : no);
    };
    const auto is = [&](Traits bit) { return (unit.type->traits & bit) != 0; };
    const Traits weapon = std::array{trait::weaponless, trait::melee, trait::ranged}.at(
        static_cast<std::size_t>(unit.type->weapon));
    return passes(trait::kinds, unit.type->traits) && passes(trait::relations, relation) &&
           passes_either(trait::not_self, 0, unit.id != provider.id) &&
           passes_either(trait::invulnerable, trait::vulnerable,
                         unit.invulnerable || unit.passives.invulnerable) &&
           passes_either(trait::hero, trait::nonhero, unit.type->is_hero()) &&
           passes_either(trait::mechanical, trait::organic, is(trait::mechanical)) &&
           passes_either(trait::ancient, trait::nonancient, is(trait::ancient)) &&
           passes_either(trait::sapper, trait::nonsapper, is(trait::sapper)) &&
           passes_either(trait::undead, 0, is(trait::undead)) &&
           passes_either(trait::alive, trait::dead, true) &&
           (aura.gift.refused & (weapon | (unit.max_mana ? 0 : trait::no_mana))) == 0;
}

std::vector<Reference::Provider> Reference::providers(bool only_live) const {
    std::vector<Provider> all;
    for (const Unit& unit : units_) {
        for (const AuraId id : unit.auras) {
            if (is_active(unit) && (!only_live || rules_->aura(id).live)) {
                all.push_back({unit.at, rules_->aura(id).area_squared, unit.id, unit.owner, id});
            }
        }
    }
    return all;
}

Reference::Groups Reference::contest(const Unit& unit, const std::vector<Provider>& all) const {
    Groups groups;
    if (!is_active(unit)) return groups;
    const auto standing = [&](const Offer& offer) {
        return std::tuple(-offer.amount.magnitude(), offer.amount < zero, offer.provider,
                          rules_->aura(offer.aura).ability, -rules_->aura(offer.aura).rank);
    };
    const auto challenge = [&](Offer& best, const Offer& offer) {
        if (best.provider == 0 || standing(offer) < standing(best)) best = offer;
    };
    const std::array bases{one, unit.max_life, unit.max_mana, unit.type->armor, own_mana_regen(unit)};
    const Point at = unit.at;
    for (const Provider& provider : all) {
        if (distance_squared(provider.at, at) > provider.area_squared || !admits(provider, unit)) continue;
        const Aura& aura = rules_->aura(provider.aura);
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

StatSheet Reference::with_live(const Unit& unit, const std::vector<Provider>& live) const {
    StatSheet stats = unit.stats;
    for (const auto& [group, winners] : contest(unit, live)) {
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            stats[rules_->group(group).family->stats.at(stat)] += winners.stats.at(stat).amount;
        }
    }
    return stats;
}

Amount Reference::speed(const Unit& unit, const StatSheet& stats) const {
    const UnitType& type = *unit.type;
    const Amount capped = std::min(type.speed * (one + stats[Stat::move_speed]),
                                   type.max_speed ? type.max_speed : rules_->constants().max_unit_speed);
    return std::max(
        {capped, std::min(type.speed, type.min_speed ? type.min_speed : rules_->constants().min_unit_speed),
         zero});
}

Amount Reference::armor(const Unit& unit) const {
    const Amount hero = unit.type->is_hero() ? rules_->constants().agi_defense_base +
                                                   unit.agility * rules_->constants().agi_defense_bonus
                                             : zero;
    return unit.type->armor + hero + unit.passives.armor + unit.stats[Stat::armor];
}

Amount Reference::own_mana_regen(const Unit& unit) const {
    return day_ && unit.passives.mana_only_at_night
               ? zero
               : unit.type->mana_regen + unit.intelligence * rules_->constants().int_regen_bonus;
}

Amount Reference::life_regen(const Unit& unit) const {
    const bool gate = std::array{true, false, day_, !day_, unit.on_blight}.at(
        static_cast<std::size_t>(unit.type->regen_type));
    const Amount natural = unit.type->life_regen + unit.strength * rules_->constants().str_regen_bonus +
                           unit.stats[Stat::natural_life_regen];
    return unit.stats[Stat::life_regen] + unit.passives.life_regen + (gate ? natural : zero);
}

Amount Reference::mana_regen(const Unit& unit) const {
    return own_mana_regen(unit) * (one + unit.passives.mana_regen_fraction) + unit.stats[Stat::mana_regen];
}

void Reference::move() {
    const std::vector<Provider> live = providers(true);
    std::vector<std::pair<Unit*, Amount>> steps;
    for (Unit& unit : units_) {
        if (unit.path) steps.emplace_back(&unit, speed(unit, with_live(unit, live)).per_tick());
    }
    for (const auto& [unit, step] : steps) {
        unit->travelled += step;
        const bool arrived = unit->travelled >= unit->path->length();
        unit->at = arrived ? unit->path->goal() : unit->path->at(unit->travelled);
        if (arrived) rest(*unit);
    }
}

void Reference::hold(Unit& unit, Groups groups) {
    std::map<GroupId, std::pair<Rawcode, Rawcode>> buffs;
    for (const auto& [group, winners] : unit.held) buffs[group].first = rules_->aura(winners.lead.aura).buff;
    for (const auto& [group, winners] : groups) buffs[group].second = rules_->aura(winners.lead.aura).buff;
    for (const auto& [group, change] : buffs) {
        if (change.first == change.second) continue;
        if (change.first) events_.emplace_back(event::BuffRemove{{unit.id, family(group), change.first}});
        if (change.second) events_.emplace_back(event::BuffAdd{{unit.id, family(group), change.second}});
    }
    unit.held = std::move(groups);
    unit.stats = {};
    for (const auto& [group, winners] : unit.held) {
        const Family& row = *rules_->group(group).family;
        for (std::size_t stat = 0; stat < stats_per_family && !row.live; ++stat) {
            unit.stats[row.stats.at(stat)] += winners.stats.at(stat).amount;
        }
    }
}

void Reference::show(Unit& unit, bool active) {
    std::map<std::pair<GroupId, Role>, ArtId> wanted;
    for (const auto& [slot, effect] : unit.effects) wanted[slot] = no_art;
    for (const auto& [group, winners] : unit.held) {
        wanted[{group, Role::recipient}] = rules_->aura(winners.lead.aura).recipient_art;
    }
    const auto standing = [](const Aura* aura) {
        return std::tuple(-aura->authored_a().magnitude(), aura->authored_a() < zero, aura->ability,
                          -aura->rank);
    };
    std::map<GroupId, const Aura*> sources;
    for (const AuraId id : unit.auras) {
        const Aura* aura = &rules_->aura(id);
        if (active && aura->has_source_slot &&
            (!sources.contains(aura->group) || standing(aura) < standing(sources[aura->group]))) {
            sources[aura->group] = aura;
        }
    }
    for (const auto& [group, aura] : sources) {
        if (rules_->art(wanted[{group, Role::recipient}]).model != rules_->art(aura->source_art).model) {
            wanted[{group, Role::source}] = aura->source_art;
        }
    }
    for (const auto& [slot, art] : wanted) {
        const auto shown = unit.effects.find(slot);
        if (shown != unit.effects.end()) {
            if (shown->second.art == art) continue;
            events_.emplace_back(event::EffectDestroy{shown->second});
            unit.effects.erase(shown);
        }
        if (art != no_art) {
            events_.emplace_back(event::EffectSpawn{
                unit.effects[slot] = {++last_effect_, unit.id, family(slot.first), art, slot.second}});
        }
    }
}

void Reference::simulate() {
    move();
    const std::vector<Provider> all = providers(false);
    for (Unit& unit : units_) {
        if (unit.type == nullptr || !unit.alive ||
            !(std::exchange(unit.fresh, false) || unit.id % 20 == now_ % 20)) {
            continue;
        }
        hold(unit, contest(unit, all));
        show(unit, is_active(unit));
        unit.on_blight = blight_.contains({nearest_blight_point(unit.at.x), nearest_blight_point(unit.at.y)});
    }
    for (Unit& unit : units_) {
        if (unit.type == nullptr || !unit.alive) continue;
        unit.mana = std::clamp(unit.mana + mana_regen(unit).per_tick(), zero, unit.max_mana);
        set_life(unit, unit.life + life_regen(unit).per_tick());
    }
}

UnitSummary Reference::summary(const Unit& unit) {
    return {unit.id,    unit.type_id, unit.at, static_cast<std::uint8_t>(unit.owner), unit.type == nullptr,
            !unit.alive};
}

Reference::Unit* Reference::find(UnitId id) {
    const auto found = std::ranges::lower_bound(units_, id, {}, &Unit::id);
    return found != units_.end() && found->id == id ? &*found : nullptr;
}

std::vector<UnitId> Reference::unit_ids() const {
    std::vector<UnitId> ids(units_.size());
    std::ranges::transform(units_, ids.begin(), &Unit::id);
    return ids;
}

UnitState Reference::inspect(UnitId id) {
    const Unit& unit = *find(id);
    UnitState state;
    static_cast<UnitGlance&>(state) = {summary(unit), unit.life,   unit.max_life, unit.mana,
                                       unit.max_mana, unit.hidden, false,         {}};
    if (unit.type == nullptr || !unit.alive) return state;
    state.invisible = is_invisible(unit);
    state.from_auras = with_live(unit, providers(true));
    state.life_regen = life_regen(unit);
    state.mana_regen = mana_regen(unit);
    state.armor = armor(unit);
    state.move_speed = speed(unit, state.from_auras);
    state.attack_speed = one + std::clamp(unit.agility * rules_->constants().agi_attack_speed_bonus +
                                              state.from_auras[Stat::attack_speed],
                                          Amount::millionths(-900'000), Amount::whole(4));
    for (const auto& [group, winners] : unit.held) {
        state.leads.push_back({winners.lead.aura, winners.lead.provider});
    }
    for (const auto& [slot, effect] : unit.effects) state.effects.push_back(effect);
    return state;
}

std::set<std::pair<UnitId, AuraId>> Reference::applying(UnitId id) {
    std::set<std::pair<UnitId, AuraId>> all;
    for (const auto& [group, winners] : contest(*find(id), providers(false))) {
        all.emplace(winners.lead.provider, winners.lead.aura);
        for (const Offer& offer : winners.stats) {
            if (offer.amount) all.emplace(offer.provider, offer.aura);
        }
    }
    return all;
}

}  // namespace aurasim::test
