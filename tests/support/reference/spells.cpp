// Spells and pulses. Each code is spelled out here, so that a wrong row in the product's tables shows.
#include <algorithm>
#include <utility>

#include "tests/support/reference/state.hpp"

namespace aurasim::test::plain {
namespace {

bool is_any(Rawcode code, std::string_view codes) {
    return codes.find(code.bytes()) != std::string_view::npos;
}

constexpr std::string_view statues = "Arpl Arpm Arpb";
constexpr std::string_view tomes = "AImi AIsm AIam AIim AIxm";
constexpr std::string_view potions = "AIhe AIha AIma AImr AIre AIra";
constexpr std::string_view autocasts = "Ahea Anhe Ambt Arpl Arpm Arpb";

bool is_within(const Unit& from, Point to, Amount radius) {
    return distance_squared(from.at, to) <= radius_squared(radius);
}

bool reaches(const State& state, const Unit& from, const Rank& rank, Amount radius, const Unit& unit) {
    return is_there(unit) && is_in_reach(state, from.at, radius, unit) &&
           mask_admits(state, rank.mask, from.id, from.owner, unit);
}

bool can_target(const State& state, const Unit& caster, const Owned& spell, const Unit& unit) {
    const Rank& rank = spell.numbers();
    if (spell.ability->code == "Ambt"_id)
        return unit.id != caster.id && reaches(state, caster, rank, rank.area, unit);
    return reaches(state, caster, rank, rank.range, unit);
}

void add_mana(Unit& unit, Amount amount) {
    unit.mana = std::clamp(unit.mana + amount, zero, unit.max_mana);
}

UnitEffect effect_of(const State& state, const Unit& unit, const TimedBuff& buff) {
    return {buff.effect, unit.id, buff.code, state.rules->art_of_buff(buff.buff), Role::recipient};
}

void play_beat(State& state, Unit& unit, TimedBuff& buff) {
    buff.beat.next = state.now + buff.beat.period;
    add_mana(unit, buff.beat.mana);
    hurt(state, unit, -buff.beat.life);
}

void give_buff(State& state, UnitId caster, Unit& unit, const Owned& source, Tick ticks, StatSheet amounts,
               bool fragile = false) {
    if (ticks == 0) return;
    const Corrections& corrections = state.rules->corrections();
    const Rawcode code = source.ability->code;
    const Rawcode id = source.numbers().buff;
    const bool is_new = !unit.timed.contains({code, id});
    TimedBuff& buff = unit.timed[{code, id}];
    const TimedBuff old = buff;
    buff = {code, id, source.ability->id, later(state.now, ticks - 1), buff.effect, fragile, amounts};
    if (corrections.buffs_know_their_giver) buff.giver = caster;
    if (corrections.longer_buff_stays) buff.last_tick = std::max(buff.last_tick, old.last_tick);
    if (corrections.buffs_beat && is_any(code, "Arej AIrg Auhf Aapl")) {
        const auto [a, b, c, d, e, f, g, h, i] = source.numbers().data;
        const Amount parts = Amount::whole(std::max<Tick>(ticks / 10, 1));
        const Tick period = std::min<Tick>(ticks, 10);
        buff.beat =
            is_any(code, "Arej AIrg")
                ? Beat{state.now + period - 1, period, a.scaled(one, parts), b.scaled(one, parts), caster}
                : Beat{code == "Auhf"_id ? state.now : state.now + 9, 10, -b, zero, caster};
        buff.amounts[Stat::life_regen] = buff.amounts[Stat::mana_regen] = zero;
        if (!is_new) buff.beat.next = old.beat.next;
    }
    if (!is_new) return;
    if (id) state.events.emplace_back(event::BuffAdd{{unit.id, code, id}});
    if (state.rules->art_of_buff(id) != no_art) {
        buff.effect = ++state.last_effect;
        state.events.emplace_back(event::EffectSpawn{effect_of(state, unit, buff)});
    }
}

void read_tome(const State& state, Unit& unit, const Owned& tome) {
    const auto [a, b, c, d, e, f, g, h, i] = tome.numbers().data;
    const Amount lacking = unit.max_life - unit.life;
    const bool is_manual = tome.ability->code == "AImi"_id;
    if (is_manual)
        unit.gains.life += a;
    else
        unit.gains.agility += a, unit.gains.intelligence += b, unit.gains.strength += c;
    derive(state, unit);
    if (is_manual) unit.life = std::max(unit.max_life - lacking, state.rules->corrections().least_life);
}

/// The life and the mana that it gives at once; for a well, the factors.
std::pair<Amount, Amount> instant(const Owned& spell) {
    const Rawcode code = spell.ability->code;
    const Amount a = std::max(spell.numbers().data[0], zero);
    const Amount b = std::max(spell.numbers().data[1], zero);
    if (is_any(code, "AIhe AIha Ahea Anhe Arpl")) return {a, zero};
    if (is_any(code, "AIma AImr")) return {zero, a};
    if (is_any(code, "AIre AIra Arpb")) return {a, b};
    if (code == "Ambt"_id) return {b, a};
    return {zero, code == "Arpm"_id ? b : zero};
}

StatSheet timed_amounts(const Owned& spell, Tick ticks) {
    using enum Stat;
    const Rawcode code = spell.ability->code;
    const auto [a, b, c, d, e, f, g, h, i] = spell.numbers().data;
    StatSheet gives;
    if (code == "Ablo"_id) gives[attack_speed] = a, gives[move_speed] = b;
    if (is_any(code, "Aslo Acri")) gives[move_speed] = -a, gives[attack_speed] = -b;
    if (code == "Acri"_id) gives[damage_bonus] = -c;
    if (code == "Ainf"_id) gives[damage_bonus] = a, gives[armor] = b, gives[life_regen] = d;
    if (code == "Afae"_id) gives[armor] = -a;
    if (code == "Auhf"_id) gives[attack_speed] = a, gives[life_regen] = -b;
    if (code == "Aroa"_id)
        gives[damage_bonus] = a, gives[armor] = b, gives[life_regen] = c, gives[mana_regen] = d;
    if (is_any(code, "Arej AIrg") && ticks != 0) {
        gives[life_regen] = a.scaled(Amount::whole(10), Amount::whole(ticks));
        gives[mana_regen] = b.scaled(Amount::whole(10), Amount::whole(ticks));
    }
    return gives;
}

void affect(State& state, Unit& caster, const Owned& spell, Unit& unit) {
    const Rawcode code = spell.ability->code;
    const Rank& rank = spell.numbers();
    if (is_any(code, tomes)) return read_tome(state, unit, spell);
    auto [life, mana] = instant(spell);
    if (code == "Ambt"_id) {
        const Amount for_life = (unit.max_life - unit.life) * life;
        const Amount for_mana = (unit.max_mana - unit.mana) * mana;
        const Amount on_life =
            std::min(for_life, std::max(caster.mana.scaled(one, Amount::whole(2)), caster.mana - for_mana));
        const Amount on_mana = std::min(for_mana, caster.mana - on_life);
        add_mana(caster, -on_life - on_mana);
        life = life ? on_life.scaled(one, life) : zero;
        mana = mana ? on_mana.scaled(one, mana) : zero;
    }
    hurt(state, unit, -life);
    add_mana(unit, mana);
    if (!is_any(code, "Arej AIrg Ablo Aslo Acri Ainf Afae Auhf Aroa Arpl Arpm Arpb")) return;
    const Tick ticks = seconds_to_ticks(unit.type->is_hero() ? rank.hero_duration : rank.duration);
    give_buff(state, caster.id, unit, spell, ticks, timed_amounts(spell, ticks),
              is_any(code, "Arej AIrg") && rank.data[4]);
}

Amount need_for(const Owned& spell, const Unit& unit) {
    const auto [life, mana] = instant(spell);
    return five_places((life ? unit.max_life - unit.life : zero) + (mana ? unit.max_mana - unit.mana : zero));
}

/// Those in need that a heal, a well or a statue would serve, the neediest first.
std::vector<Unit*> in_need(State& state, const Unit& caster, const Owned& spell) {
    const Rank& rank = spell.numbers();
    const Rawcode code = spell.ability->code;
    const bool by_share = is_any(code, "Ahea Anhe") && state.rules->corrections().heal_takes_least_share;
    const auto need = [&](const Unit* unit) {
        return by_share ? need_for(spell, *unit).scaled(one, unit->max_life) : need_for(spell, *unit);
    };
    std::vector<Unit*> found;
    for (Unit& unit : state.units) {
        const bool fits = is_any(code, statues) ? reaches(state, caster, rank, rank.area, unit) &&
                                                      !unit.timed.contains({code, rank.buff})
                                                : can_target(state, caster, spell, unit);
        if (fits && need_for(spell, unit) >= one) found.push_back(&unit);
    }
    std::ranges::stable_sort(found, std::greater(), need);
    const std::int64_t most = is_any(code, statues) ? std::max<std::int64_t>(rank.cast.floor(), 1) : 1;
    found.resize(std::min(found.size(), static_cast<std::size_t>(most)));
    return found;
}

/// Those that a cast would act on; empty if it is rejected for its target or its point.
std::optional<std::vector<Unit*>> affected(State& state, Unit& caster, const Owned& spell, UnitId target_id,
                                           Point at) {
    const Rawcode code = spell.ability->code;
    const Rank& rank = spell.numbers();
    std::vector<Unit*> units;
    if (is_any(code, statues)) return in_need(state, caster, spell);
    const auto is_needless = [&](const Unit& unit) {
        return state.rules->corrections().heals_need_a_need && need_for(spell, unit) < one;
    };
    if (is_any(code, potions) && rank.area <= zero && is_needless(caster)) return std::nullopt;
    if (is_any(code, tomes)) {
        if (code != "AImi"_id && !caster.type->is_hero()) return std::nullopt;
        units.push_back(&caster);
    } else if (code == "Ahwd"_id) {
        if (!at.in_world() || !is_within(caster, at, rank.range) || state.rules->unit(rank.unit) == nullptr)
            return std::nullopt;
    } else if (is_any(code, "Aroa AIhe AIha AIma AImr AIre AIra") ||
               (is_any(code, "Arej AIrg") && rank.data[3])) {
        for (Unit& unit : state.units) {
            if (rank.area > zero ? reaches(state, caster, rank, rank.area, unit) : &unit == &caster)
                units.push_back(&unit);
        }
    } else {
        Unit* target = target_id == 0 ? &caster : find(state, target_id);
        if (target == nullptr || !can_target(state, caster, spell, *target)) return std::nullopt;
        if (is_any(code, "Ahea Anhe") && is_needless(*target)) return std::nullopt;
        units.push_back(target);
    }
    return units;
}

bool act_on(State& state, Unit& unit, const Owned& spell, const std::vector<Unit*>& units, Point at) {
    const Rank& rank = spell.numbers();
    for (Unit* each : units) affect(state, unit, spell, *each);
    if (spell.ability->code != "Ahwd"_id) return true;
    const std::optional<Amount> lifetime = rank.duration > zero ? std::optional(rank.duration) : std::nullopt;
    apply(state, command::Spawn{.type = rank.unit, .owner = unit.owner, .at = at, .lifetime = lifetime});
    return find(state, state.highest)->summoned = true;
}

std::optional<Owned> flame_of(const Unit& unit) {
    std::optional<Owned> best;
    const auto standing = [](const Owned& it) {
        return std::tuple(-it.numbers().data[0], it.ability->id, -it.rank);
    };
    for (const Owned& owned : unit.working) {
        const Rawcode code = owned.ability->code;
        const bool is_lit = code == "AEim"_id && unit.switched_on.contains(owned.ability->id) &&
                            (!owned.item || owned.in_book);
        if ((is_lit || is_any(code, "ANpi Apig AIcf")) && (!best || standing(owned) < standing(*best)))
            best = owned;
    }
    return best;
}

void for_each_victim(State& state, const Unit& owner, const Rank& rank,
                     const std::function<void(Unit&)>& visit) {
    for (Unit& unit : state.units) {
        if (&unit == &owner || unit.invulnerable || unit.passives.invulnerable) continue;
        if (reaches(state, owner, rank, rank.area, unit)) visit(unit);
    }
}

void burn(State& state, Unit& unit) {
    const std::optional<Owned> flame = flame_of(unit);
    if (!flame) return;
    const Rank& rank = flame->numbers();
    const Tick period = std::max<Tick>(seconds_to_ticks(rank.duration), 1);
    if (unit.id % period != state.now % period) return;
    if (flame->ability->code == "AEim"_id) {
        const Amount upkeep = rank.data[1] * Amount::millionths(std::int64_t{period} * 100'000);
        if (five_places(unit.mana) < upkeep)
            return static_cast<void>(unit.switched_on.erase(flame->ability->id));
        add_mana(unit, -upkeep);
    }
    for_each_victim(state, unit, rank,
                    [&](Unit& victim) { hurt(state, victim, std::max(rank.data[0], zero)); });
}

/// By alias, each at its highest rank.
std::map<Rawcode, Owned> of_code(const Unit& unit, Rawcode code) {
    std::map<Rawcode, Owned> found;
    for (const Owned& owned : unit.working) {
        if (owned.ability->code != code) continue;
        Owned& kept = found.try_emplace(owned.ability->id, owned).first->second;
        kept.rank = std::max(kept.rank, owned.rank);
    }
    return found;
}

void blow(State& state, const Unit& unit, const Rank& rank) {
    for_each_victim(state, unit, rank, [&](Unit& victim) {
        const auto [a, b, c, d, e, f, g, h, i] = rank.data;
        Amount taken = a;
        if (b > zero && is_in_reach(state, unit.at, b, victim)) taken = c;
        if (d > zero && is_in_reach(state, unit.at, d, victim)) taken = e;
        hurt(state, victim, std::max(taken, zero));
    });
}

void infect(State& state, const Unit& unit, const Owned& cloud) {
    StatSheet drain;
    drain[Stat::life_regen] = -cloud.numbers().data[1];
    for_each_victim(state, unit, cloud.numbers(), [&](Unit& victim) {
        give_buff(state, unit.id, victim, cloud, seconds_to_ticks(cloud.numbers().data[0]), drain);
    });
}

}  // namespace

bool is_spell(Rawcode code) {
    return is_any(code, autocasts) || is_any(code, tomes) ||
           is_any(code, "Arej AIrg Ablo Aslo Acri Ainf Afae Auhf Aroa AIhe AIha AIma AImr AIre AIra Ahwd");
}

std::optional<Owned> named(const Unit& unit, Rawcode alias) {
    for (const Owned& owned : unit.working) {
        if (owned.ability->id == alias && (!owned.item || owned.in_book)) return owned;
    }
    return std::nullopt;
}

bool cast(State& state, Unit& unit, Owned spell, UnitId target_id, Point at, const Item* item) {
    const Rawcode code = spell.ability->code;
    const Rank& rank = spell.numbers();
    const Rawcode group = item != nullptr ? item->cooldown_group : Rawcode();
    const Amount paid_for = is_any(code, statues) ? std::max(rank.data[4], one) : one;
    if (!is_spell(code) || !is_there(unit) || five_places(unit.mana) < rank.cost * paid_for ||
        state.now < unit.ready_at[spell.ability->id] || (group && state.now < unit.group_ready_at[group])) {
        return false;
    }
    const auto units = affected(state, unit, spell, target_id, at);
    if (!units) return false;
    const std::int64_t served =
        std::max<std::int64_t>(std::ssize(*units), state.rules->corrections().empty_cast_pays ? 1 : 0);
    add_mana(unit, -rank.cost * (is_any(code, statues) ? std::min(paid_for, Amount::whole(served)) : one));
    if (item == nullptr || !item->ignores_cooldown)
        unit.ready_at[spell.ability->id] = unit.group_ready_at[group] =
            std::uint64_t{state.now} + seconds_to_ticks(rank.cooldown);
    return act_on(state, unit, spell, *units, at);
}

bool act(State& state, Unit& unit, const Owned& spell, UnitId target_id, Point at) {
    const auto units = affected(state, unit, spell, target_id, at);
    return units && act_on(state, unit, spell, *units, at);
}

void play_beats(State& state, Unit& unit) {
    // A beat may end any of the buffs, so this goes over a copy of them.
    for (const auto& [key, buff] : std::map(unit.timed)) {
        if (unit.timed.contains(key) && buff.beat.next == state.now) play_beat(state, unit, unit.timed[key]);
    }
}

bool toggle(Unit& unit, Rawcode alias, bool on) {
    const std::optional<Owned> owned = named(unit, alias);
    if (!owned) return false;
    const bool is_flame = owned->ability->code == "AEim"_id;
    if (!is_flame && !is_any(owned->ability->code, autocasts)) return false;
    if (is_flame && on && !unit.switched_on.contains(alias)) {
        if (five_places(unit.mana) < owned->numbers().cost + owned->numbers().data[2]) return false;
        add_mana(unit, -owned->numbers().cost);
    }
    unit.switched_on.erase(alias);
    if (on) unit.switched_on.insert(alias);
    return true;
}

void pulse(State& state, Unit& unit) {
    if (!acts(state, unit)) return;
    burn(state, unit);
    if (unit.id % 10 != state.now % 10) return;
    for (const auto& [alias, tornado] : of_code(unit, "Atdg"_id)) blow(state, unit, tornado.numbers());
    for (const auto& [alias, cloud] : of_code(unit, "Aapl"_id)) infect(state, unit, cloud);
    for (const Rawcode alias : unit.switched_on) {
        const std::optional<Owned> spell = named(unit, alias);
        if (!spell || !is_any(spell->ability->code, autocasts)) continue;
        if (spell->ability->code == "Ambt"_id && five_places(unit.mana) <= spell->numbers().data[2]) continue;
        const std::vector<Unit*> needy = in_need(state, unit, *spell);
        if (!needy.empty()) cast(state, unit, *spell, needy.front()->id, {});
    }
}

void show_flame(State& state, Unit& unit, bool active) {
    const std::optional<Owned> flame = active ? flame_of(unit) : std::nullopt;
    const ArtId art = flame ? state.rules->art_of_buff(flame->numbers().buff) : no_art;
    if (art == unit.flame.art && (!flame || art == no_art || flame->ability->code == unit.flame.family))
        return;
    if (unit.flame.effect != 0)
        state.events.emplace_back(event::EffectDestroy{std::exchange(unit.flame, {})});
    if (!flame || art == no_art) return;
    unit.flame = {++state.last_effect, unit.id, flame->ability->code, art, Role::source};
    state.events.emplace_back(event::EffectSpawn{unit.flame});
}

void end_buffs(State& state, Unit& unit, const std::function<bool(const TimedBuff&)>& ends) {
    for (const auto& [key, buff] : unit.timed) {
        if (!ends(buff)) continue;
        if (buff.buff) state.events.emplace_back(event::BuffRemove{{unit.id, buff.code, buff.buff}});
        if (buff.effect != 0) state.events.emplace_back(event::EffectDestroy{effect_of(state, unit, buff)});
    }
    std::erase_if(unit.timed, [&](const auto& entry) { return ends(entry.second); });
}

}  // namespace aurasim::test::plain
