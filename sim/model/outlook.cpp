#include "sim/model/outlook.hpp"

#include <algorithm>

#include "sim/model/regeneration.hpp"

namespace aurasim {
namespace {

Amount in_seconds(Wide ticks) {
    return Amount::from_raw(ticks * (Amount::scale / ticks_per_second));
}

/// Follows a pool through stretches of ticks that each have one rate.
class PoolFollower {
public:
    PoolFollower(PoolNow pool, bool is_life) : pool_(pool), is_life_(is_life) {}

    /// Goes on until `end` ticks from now, or for ever if that is empty.
    void follow_until(std::optional<Wide> end) {
        if (is_life_ && outlook_.seconds_until_empty) return;
        if (end && *end <= ticks_) return;
        const Amount step = pool_.per_second.per_tick();
        const Amount distance = step < zero ? pool_.value : pool_.maximum - pool_.value;
        std::optional<Amount>& time =
            step < zero ? outlook_.seconds_until_empty : outlook_.seconds_until_full;
        if (!time && (step || !distance)) {
            const Wide reached =
                ticks_ + (distance ? (Wide{distance.raw()} + step.magnitude() - 1) / step.magnitude() : 0);
            if (!end || reached <= *end) time = in_seconds(reached);
        }
        if (!end) return;
        pool_.value = after_ticks(pool_.value, step, static_cast<Tick>(*end - ticks_), pool_.maximum);
        ticks_ = *end;
    }

    void lose_rate(Amount per_second) { pool_.per_second += -per_second; }

    void die() {
        if (is_life_ && !outlook_.seconds_until_empty) outlook_.seconds_until_empty = in_seconds(ticks_);
    }

    [[nodiscard]] const Outlook& outlook() const { return outlook_; }

private:
    PoolNow pool_;
    bool is_life_;
    Wide ticks_ = 0;
    Outlook outlook_;
};

}  // namespace

Outlook look_ahead(PoolNow pool, Stat stat, const UnitExtras& extras, Tick next_tick) {
    const auto end_of = [&](Tick last_tick) { return Wide{last_tick} + 1 - next_tick; };
    std::vector<TimedBuff> buffs = extras.timed;
    std::ranges::sort(buffs, {}, &TimedBuff::last_tick);

    PoolFollower follower(pool, stat == Stat::life_regen);
    for (const TimedBuff& buff : buffs) {
        if (buff.last_tick >= extras.lives_through) break;
        follower.follow_until(end_of(buff.last_tick));
        follower.lose_rate(buff.amounts[stat]);
    }
    if (extras.lives_through == never) {
        follower.follow_until(std::nullopt);
    } else {
        follower.follow_until(end_of(extras.lives_through));
        follower.die();
    }
    return follower.outlook();
}

}  // namespace aurasim
