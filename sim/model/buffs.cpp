#include "sim/model/buffs.hpp"

#include "sim/model/combat.hpp"

namespace aurasim {
namespace {

using Id = part::GiveBuff::Id;
using Until = part::GiveBuff::Until;

Rawcode id_of(const part::GiveBuff& outcome, const Giving& giving) {
    const Rank& rank = giving.ability.numbers();
    if (outcome.id == Id::cold) return cold_buff;
    if (outcome.id == Id::by_flight && (giving.holder->traits & trait::air) == 0) return rank.second_buff;
    return outcome.id == Id::none || outcome.id == Id::mark ? Rawcode() : rank.buff;
}

bool resists_dispel(const part::GiveBuff& outcome, DamageKind kind) {
    constexpr Statuses lasting =
        status::stunned | status::invulnerable | status::immune | status::transformed | status::channelled;
    const bool is_lasting = (outcome.statuses & lasting) != 0 && (outcome.statuses & status::asleep) == 0;
    return kind != DamageKind::magic || is_lasting || outcome.resists_dispel || outcome.id == Id::mark ||
           outcome.until == Until::switched_off;
}

Amount amount_after(const part::GiveBuff::Change& change, const Rank& rank, bool on_hero, Tick elapsed,
                    Tick in_all) {
    const Amount full = change.amount.of(rank);
    if (change.delay)
        return elapsed >= seconds_to_ticks((on_hero ? change.hero_delay : change.delay).of(rank)) ? full
                                                                                                  : zero;
    if (change.steps) {
        const std::int64_t steps = change.steps.of(rank).floor();
        if (steps <= 0 || elapsed >= in_all) return zero;
        const auto done = static_cast<std::int64_t>(Wide{elapsed} * steps / in_all);
        return full.scaled(Amount::whole(steps - done), Amount::whole(steps));
    }
    if (!change.fade) return full;
    const Tick left = in_all - std::min(in_all, elapsed - elapsed % ticks_per_second);
    return full * power(one.scaled(Amount::whole(left), Amount::whole(std::max<Tick>(in_all, 1))),
                        std::max(change.fade.of(rank), zero));
}

/// The beat of a buff that takes life, or shares out life and mana over its `ticks`.
Beat beat_of(const part::GiveBuff& outcome, const Giving& giving, DamageKind kind, Tick ticks) {
    const Rank& rank = giving.ability.numbers();
    Beat beat{.source = giving.giver};
    if (outcome.damage) {
        beat.life = outcome.is_direct ? -outcome.damage.of(rank) : -std::max(outcome.damage.of(rank), zero);
        beat.spares_sleepers = outcome.spares_sleepers;
        beat.kind = kind_of_beats(outcome, rank, kind);
        if (outcome.every) beat.seconds = std::max(outcome.every.of(rank), one.per_tick());
    } else {
        // What is shared out over less than a second comes at its end.
        beat.period = std::min<Tick>(ticks, ticks_per_second);
        const Amount parts = Amount::whole(ticks / beat.period);
        beat.life = outcome.life.of(rank).scaled(one, parts);
        beat.mana = outcome.mana.of(rank).scaled(one, parts);
    }
    if (outcome.from_the_start) {
        beat.next = giving.now;
    } else {
        schedule_next(beat, giving.now);
        if (beat.next != never) --beat.next;
    }
    return beat;
}

/// Before beats were corrected, the same life and mana came as a rate.
void add_as_rates(const part::GiveBuff& outcome, const Rank& rank, Tick ticks, TimedBuff& buff) {
    const auto a_second = [&](part::Number in_all) {
        return in_all.of(rank).scaled(Amount::whole(ticks_per_second), Amount::whole(ticks));
    };
    buff.amounts[Stat::life_regen] += a_second(outcome.life) - outcome.damage.of(rank);
    buff.amounts[Stat::mana_regen] += a_second(outcome.mana);
}

void keep_rhythm(Beat& given, const Beat& held) {
    if (given.next == never || held.next == never) return;
    given.next = held.next;
    given.early = held.early;
}

void add_dose(std::vector<Dose>& doses, Dose dose) {
    const auto source = [](const Dose& each) { return each.beat.source; };
    const auto place = std::ranges::lower_bound(doses, source(dose), {}, source);
    if (place != doses.end() && source(*place) == source(dose)) {
        keep_rhythm(dose.beat, place->beat);
        *place = {dose.beat, std::max(dose.last_tick, place->last_tick)};
    } else if (doses.size() < limits::poison_stacks) {
        doses.insert(place, dose);
    }
}

Amount rate_of(const Beat& beat, Stat pool) {
    const Amount each = pool == Stat::life_regen ? beat.life : beat.mana;
    return beat.seconds ? each.scaled(one, beat.seconds)
                        : each.scaled(Amount::whole(ticks_per_second), Amount::whole(beat.period));
}

}  // namespace

DamageKind kind_of_beats(const part::GiveBuff& outcome, const Rank& rank, DamageKind of_ability) {
    if (outcome.is_direct) return DamageKind::direct;
    const bool kills = (outcome.poison_bits.of(rank).floor() & 8) != 0;
    return kills ? DamageKind::universal : of_ability;
}

Tick ticks_of(const part::GiveBuff& outcome, const Rank& rank, bool on_hero) {
    if (outcome.until != Until::time_is_up && !outcome.seconds) return never;
    Amount seconds = on_hero ? rank.hero_duration : rank.duration;
    if (outcome.seconds)
        seconds = (on_hero && outcome.hero_seconds ? outcome.hero_seconds : outcome.seconds).of(rank);
    if (outcome.most_life.of(rank) > zero && outcome.stats.front().amount.of(rank) > zero)
        seconds =
            std::min(seconds, outcome.most_life.of(rank).scaled(one, outcome.stats.front().amount.of(rank)));
    return outcome.id == Id::mark ? whole_ticks_in(seconds) : seconds_to_ticks(seconds);
}

std::optional<TimedBuff> timed_buff_of(const part::GiveBuff& outcome, const Giving& giving,
                                       const Ruleset& rules) {
    const AbilityRow& row = *giving.ability.row;
    const Rank& rank = giving.ability.numbers();
    const Tick ticks = ticks_of(outcome, rank, giving.lasts_as_on_a_hero);
    if (ticks == 0) return std::nullopt;
    const DamageKind kind = kind_of(row.kind, *giving.ability.ability);
    TimedBuff buff{.code = row.code,
                   .buff = id_of(outcome, giving),
                   .ability = giving.ability.id(),
                   .last_tick = ticks == never ? never : last_tick_of(giving.now, ticks),
                   .fragile = static_cast<bool>(outcome.fragile.of(rank)),
                   .resists_dispel = resists_dispel(outcome, kind),
                   .cast = outcome.id == Id::own && row.has<part::Repeat>() ? giving.cast : 0};
    if (rules.corrections().buffs_know_their_giver) {
        buff.giver = giving.giver;
        buff.is_bad = giving.is_from_a_foe;
    }
    if (outcome.changes_with_time()) buff.first_tick = giving.now;
    if (outcome.changes_with_time() || buff.cast != 0 ||
        (outcome.statuses & (status::retaliates | status::transformed)) != 0)
        buff.rank = giving.ability.rank;
    work_out(buff, outcome, rank, giving.lasts_as_on_a_hero, giving.now);
    if (outcome.id == Id::cold) {
        buff.amounts[Stat::move_speed] = -rules.constants().frost_move_decrease;
        buff.amounts[Stat::attack_speed] = -rules.constants().frost_attack_decrease;
    }

    if (!outcome.life && !outcome.mana && !outcome.damage) return buff;
    if (!rules.corrections().buffs_beat && (outcome.is_direct || !outcome.damage)) {
        add_as_rates(outcome, rank, ticks, buff);
    } else if ((outcome.poison_bits.of(rank).floor() & 1) != 0) {
        buff.doses = {{beat_of(outcome, giving, kind, ticks), buff.last_tick}};
    } else {
        buff.beat = beat_of(outcome, giving, kind, ticks);
    }
    return buff;
}

void renew(TimedBuff& held, TimedBuff given, const Corrections& corrections) {
    given.effect = held.effect;
    given.cast = held.cast;
    if (corrections.longer_buff_stays) given.last_tick = std::max(given.last_tick, held.last_tick);
    keep_rhythm(given.beat, held.beat);
    for (const Dose& dose : given.doses) add_dose(held.doses, dose);
    given.doses = std::move(held.doses);
    held = std::move(given);
}

const part::GiveBuff* find_changing_buff(const AbilityRow& row) {
    return part::find_outcome<part::GiveBuff>(
        row.outcomes, [](const part::GiveBuff& buff) { return buff.changes_with_time(); });
}

void work_out(TimedBuff& buff, const part::GiveBuff& outcome, const Rank& rank, bool on_hero, Tick tick) {
    const Tick elapsed = tick - buff.first_tick;
    const Tick in_all = ticks_of(outcome, rank, on_hero);
    buff.amounts = {};
    for (const part::GiveBuff::Change& change : outcome.stats)
        buff.amounts[change.stat] += amount_after(change, rank, on_hero, elapsed, in_all);
    buff.statuses = outcome.statuses | (outcome.sure_hit.of(rank) ? status::sure_hit : 0);
    buff.changes_at = outcome.changes_with_time() ? tick : never;
    if (outcome.invisible_after && elapsed >= seconds_to_ticks(outcome.invisible_after.of(rank))) {
        buff.statuses |= status::invisible;
        buff.changes_at = never;
    }
}

void schedule_next(Beat& beat, Tick now) {
    if (!beat.seconds) {
        beat.next = later(now, beat.period);
        return;
    }
    const Amount wait = beat.seconds - beat.early;
    const Tick ticks = std::max<Tick>(seconds_to_ticks(wait), 1);
    beat.next = later(now, ticks);
    beat.early = std::max(Amount::whole(ticks).per_tick() - wait, zero);
}

Amount rate_of(const TimedBuff& buff, Stat pool) {
    Amount rate = buff.amounts[pool] + rate_of(buff.beat, pool);
    for (const Dose& dose : buff.doses) rate += rate_of(dose.beat, pool);
    return rate;
}

}  // namespace aurasim
