#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/model/stats.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

/// The player on whose behalf a query is asked; empty for one who sees everything. A player sees all of the
/// units of those who are allied to it. Of other units it sees those that are neither hidden nor invisible,
/// and not their orders and items.
using Viewer = std::optional<int>;

/// The part of a unit that changes without an event; cheap enough to read for every unit in every tick.
struct UnitGlance : UnitSummary {
    Amount life, max_life, mana, max_mana;
    bool hidden = false;
    bool invisible = false;
    std::span<const AuraId> provides;  ///< Valid until the next command.
    bool will_return = false;          ///< It is dead, and Reincarnation or the like will bring it back.
};

/// One unit of `observe`: the numbers of UnitState that a bot needs in every tick, without its lists.
struct UnitObservation : UnitGlance {
    Amount armor, move_speed, attack_speed;
    bool invulnerable = false;
    std::optional<Point> goal;
    Amount life_regen{}, mana_regen{};  ///< Net, per second.
    int level = 1;
    StatSheet bonuses{};
    AttackState attack{};
    Tick next_tick = 0;  ///< The first that is not simulated yet.

    // These are valid only while the unit is visited.
    const DerivedStats* stats = nullptr;
    const UnitExtras* extras = nullptr;
    std::span<const Rawcode> buffs{};
};

/// An enabled weapon, with what research and attributes add, but without auras and buffs.
struct WeaponState {
    const WeaponType* type = nullptr;
    Amount least, most;  ///< Of its roll.
    Amount range, cooldown;
};

/// The answer to `inspect`. The dead and scenery have no rates, stats, leads or effects.
struct UnitState : UnitGlance {
    Loadout loadout;
    bool invulnerable = false;
    std::optional<Point> goal;
    Amount life_regen, mana_regen;  ///< Net, per second.
    Amount armor, move_speed, attack_speed;
    StatSheet from_auras;
    StatSheet bonuses;  ///< `from_auras`, and what timed buffs, passives and research add.
    std::vector<Lead> leads;
    std::vector<UnitEffect> effects;
    std::vector<UpgradeLevel> upgrades;  ///< Those of its owner that its type lists.
    Statuses statuses = 0;
    std::vector<WeaponState> weapons;
    UnitExtras extras;
    Tick next_tick = 0;  ///< The first that is not simulated yet.

    /// The time that is left of a timed buff, a cooldown or a lifetime.
    [[nodiscard]] Tick ticks_left(Tick last_tick) const { return later(last_tick - next_tick, 1); }
};

struct ExplainedAura : Lead {
    Verdict verdict = Verdict::applies;
    Amount distance;
    std::string reason;
    Rawcode book{};  ///< The spellbook that holds it, if the provider has it in no other way.

    /// Whether a refresh now would let it lead its group or give an amount.
    [[nodiscard]] bool applies() const {
        return verdict == Verdict::applies || verdict == Verdict::applies_at_refresh;
    }
};

/// An ability that changes life, mana, armor or speed in the game, and that is not simulated.
struct IgnoredAbility {
    UnitId provider = 0;
    Rawcode ability;
    Rawcode code;
    Amount distance;
    std::string reason;
};

struct RegenTerm {
    std::string source;
    Amount per_second;
    std::string stopped_by{};  ///< Why it does not count now; empty when it does.
};

struct RegenBreakdown {
    std::vector<RegenTerm> terms;
    Amount per_second;
    /// Both count timed buffs and a lifetime running out, and take all else to stay as it is.
    std::optional<Amount> seconds_until_full;
    std::optional<Amount> seconds_until_empty;
};

/// The answer to `explain`.
struct Explanation {
    UnitId unit = 0;
    Tick refresh_in_ticks = 0;
    std::vector<ExplainedAura> auras;  ///< Those that apply, then the nearest.
    std::size_t auras_left_out = 0;
    RegenBreakdown life;
    RegenBreakdown mana;
    /// What else a user may be looking for, such as auras that are not learned yet, and flames that burn the
    /// unit.
    std::vector<std::string> notes{};
    std::vector<IgnoredAbility> ignored{};  ///< The unit's own, then those of the nearest units.
    std::size_t ignored_left_out = 0;
};

/// Units within an aura's Area that it does not reach, all for one reason.
struct PassedOver {
    Verdict verdict = Verdict::recipient_inactive;
    std::string reason;
    std::vector<UnitId> units;  ///< Ascending.
};

/// Whom one aura of a provider reaches now, whether or not it wins there.
struct AuraReach {
    AuraId aura = 0;
    std::vector<UnitId> units;     ///< Ascending.
    std::vector<UnitId> beaten{};  ///< Where another aura wins, among the first limits::listed_units.
    std::vector<PassedOver> passed_over{};
};

}  // namespace aurasim
