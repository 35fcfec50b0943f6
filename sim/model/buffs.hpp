#pragma once

#include "sim/model/abilities.hpp"

#include <optional>

/// What a timed buff holds, and how that changes with time.
namespace aurasim {

/// Something that lasts `ticks` from `now` ends in this tick. `ticks` is at least 1.
constexpr Tick last_tick_of(Tick now, Tick ticks) {
    return later(now, ticks - 1);
}

/// A time in seconds, rounded down to ticks.
constexpr Tick whole_ticks_in(Amount seconds) {
    return later(0, static_cast<std::uint64_t>(std::max(seconds, zero).raw() / one.per_tick().raw()));
}

/// A unit holds one timed buff for each of these.
constexpr std::pair<Rawcode, Rawcode> key_of_buff(const TimedBuff& buff) {
    return {buff.code, buff.buff};
}

/// How long the outcome's buff lasts. It is `never` for one that no time ends.
Tick ticks_of(const part::GiveBuff& outcome, const Rank& rank, bool on_hero);

/// The kind of the damage that the outcome's buff deals, given that of its ability.
DamageKind kind_of_beats(const part::GiveBuff& outcome, const Rank& rank, DamageKind of_ability);

/// One giving of a buff.
struct Giving {
    AbilityCopy ability;
    UnitId giver = 0;
    bool is_from_a_foe = false;
    const UnitType* holder = nullptr;
    bool lasts_as_on_a_hero = false;
    Tick now = 0;
    CastId cast = 0;
};

/// The timed buff that the outcome gives, without its effect. Empty if it lasts no time.
std::optional<TimedBuff> timed_buff_of(const part::GiveBuff& outcome, const Giving& giving,
                                       const Ruleset& rules);

/// Lets `given` take over from `held`.
void renew(TimedBuff& held, TimedBuff given, const Corrections& corrections);

/// The outcome of a row whose buff changes with time; null if it has none.
const part::GiveBuff* find_changing_buff(const AbilityRow& row);

/// Gives the buff the amounts and the statuses that it has in `tick`, and sets when it next changes.
void work_out(TimedBuff& buff, const part::GiveBuff& outcome, const Rank& rank, bool on_hero, Tick tick);

/// Sets the tick of the beat that follows the one in `now`.
void schedule_next(Beat& beat, Tick now);

/// The life or the mana a second that a buff gives. What comes in beats counts as a rate.
Amount rate_of(const TimedBuff& buff, Stat pool);

inline Statuses statuses_of(std::span<const TimedBuff> buffs) {
    Statuses statuses = 0;
    for (const TimedBuff& buff : buffs) statuses |= buff.statuses;
    return statuses;
}

}  // namespace aurasim
