#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "sim/rules/ruleset.hpp"
#include "sim/rules/statuses.hpp"

/// The plain values that the rulebook and World's interface share. Embedders get them through
/// sim/world/world.hpp.
namespace aurasim {

/// Starts at 1.
using UnitId = std::uint32_t;

/// Starts at 1 and is never reused.
using EffectId = std::uint64_t;

struct OwnedAbility {
    Rawcode ability;
    int rank = 1;

    auto operator<=>(const OwnedAbility&) const = default;
};

/// What tomes and the `gain` command have added to a unit for good.
struct Gains {
    Amount life{}, strength{}, agility{}, intelligence{}, mana{};

    auto operator<=>(const Gains&) const = default;
};

/// What a unit is and what it owns.
struct Loadout {
    Rawcode type;
    bool scenery = false;
    int level = 1;
    std::vector<OwnedAbility> abilities{};  ///< Native, added and learned; sorted, each alias once.
    std::vector<Rawcode> items{};           ///< Sorted.
    Gains gains{};

    auto operator<=>(const Loadout&) const = default;
};

/// One amount for each thing that auras can change.
class StatSheet {
public:
    Amount& operator[](Stat stat) { return amounts_[static_cast<std::size_t>(stat)]; }
    Amount operator[](Stat stat) const { return amounts_[static_cast<std::size_t>(stat)]; }
    StatSheet& operator+=(const StatSheet& other) {
        for (std::size_t stat = 0; stat < amounts_.size(); ++stat) amounts_[stat] += other.amounts_[stat];
        return *this;
    }
    bool operator==(const StatSheet&) const = default;

private:
    std::array<Amount, static_cast<std::size_t>(Stat::count)> amounts_{};
};

/// One aura of one provider. The one that wins its group on a unit is that group's lead.
struct Lead {
    AuraId aura = 0;
    UnitId provider = 0;

    bool operator==(const Lead&) const = default;
};

/// What a unit keeps of one group between refreshes.
struct HeldAura {
    AuraId lead = 0;
    UnitId provider = 0;
    std::array<Amount, stats_per_family> amounts{};  ///< Zero for a live family.

    /// Where auras linger: the tick from which a refresh that misses the aura drops it. It is 0 if the unit's
    /// last regular refresh found the aura, since the tick follows from that.
    Tick lingers_until = 0;

    bool operator==(const HeldAura&) const = default;
};

/// What decides whether an aura applies. The first that holds is given.
enum class Verdict : std::uint8_t {
    applies,
    applies_at_refresh,
    recipient_inactive,
    provider_inactive,
    out_of_range,
    refused_by_mask,
    refused_by_family,
    beaten,
    requirement_unmet,  ///< It comes before all the others: the provider has the aura, but it does not work.
};

/// Whether an effect marks the unit that gives an aura, or one that receives it.
enum class Role : std::uint8_t { source, recipient };

/// An effect in its slot. A unit has one slot for each group and role.
struct ShownEffect {
    EffectId id = 0;
    ArtId art = no_art;
    GroupId group : 31 = 0;
    GroupId is_recipient : 1 = 0;

    [[nodiscard]] Role role() const { return is_recipient != 0 ? Role::recipient : Role::source; }

    /// A unit's effects are sorted by this.
    [[nodiscard]] std::uint32_t slot() const {
        return static_cast<std::uint32_t>(group) * 2U + static_cast<std::uint32_t>(is_recipient);
    }
    static ShownEffect in_slot(GroupId group, Role role, ArtId art, EffectId id = 0) {
        return {id, art, group & 0x7FFF'FFFFU, role == Role::recipient};
    }

    bool operator==(const ShownEffect&) const = default;
};

/// What a timed buff gives again and again. A negative amount is taken.
struct Beat {
    Tick next = never;  ///< It comes at the end of this tick.
    Tick period = ticks_per_second;
    Amount life{}, mana{};
    UnitId source = 0;
    DamageKind kind = DamageKind::direct;
    bool spares_sleepers = false;
    /// A period that is no whole number of ticks is in `seconds`. `early` is then how long before the end of
    /// its tick the next beat falls, so that the beats do not drift.
    Amount seconds{}, early{};

    bool operator==(const Beat&) const = default;
};

/// One attacker's part of a poison that stacks.
struct Dose {
    Beat beat;
    Tick last_tick = 0;

    bool operator==(const Dose&) const = default;
};

/// Numbers the casts that go on acting, from 1. It ties their waves to a channel or a buff.
using CastId = std::uint64_t;

/// What a spell or a disease gives a unit for a time. A unit holds one for each code and buff id.
struct TimedBuff {
    Rawcode code;
    Rawcode buff;          ///< It may have none, and then it has no event and no effect.
    Rawcode ability;       ///< The alias that last gave it.
    Tick last_tick = 0;    ///< It counts in this tick, and ends with it.
    EffectId effect = 0;   ///< 0 if its buff has no model.
    bool fragile = false;  ///< It also ends when damage takes life from the unit.
    StatSheet amounts{};
    Beat beat{};
    UnitId giver = 0;
    bool is_bad = false;  ///< A foe gave it.
    bool resists_dispel = false;
    Statuses statuses = 0;
    int rank = 0;               ///< Of `ability`. It is 0 if the buff never needs its row again.
    Tick first_tick = 0;        ///< Only for a buff that changes with time.
    Tick changes_at = never;    ///< At the end of this tick it is worked out again.
    CastId cast = 0;            ///< The cast whose waves last as long as the buff.
    std::vector<Dose> doses{};  ///< In place of `beat`, for a poison that stacks. They are sorted by source.

    bool operator==(const TimedBuff&) const = default;
};

struct Cooldown {
    Rawcode ability;     ///< Or a group of items.
    Tick last_tick = 0;  ///< It can be cast again in the tick after this.

    bool operator==(const Cooldown&) const = default;
};

/// The charges that are gone from the copies of one item. They always go from the earliest copy that has any,
/// so one number says what each copy has left.
struct SpentCharges {
    Rawcode item;
    int count = 0;

    bool operator==(const SpentCharges&) const = default;
};

/// The source effect of a unit's flame.
struct FlameEffect {
    EffectId effect = 0;  ///< 0 for none.
    Rawcode code;
    Rawcode buff;  ///< It supplies the art.

    bool operator==(const FlameEffect&) const = default;
};

struct Channel {
    CastId cast = 0;  ///< 0 for none.
    Rawcode ability;

    bool operator==(const Channel&) const = default;
};

/// How often a rising chance has failed since it last came true.
struct Streak {
    Rawcode ability;
    int failures = 0;

    bool operator==(const Streak&) const = default;
};

/// The ability that will bring a dead unit back, at the end of a tick.
struct Rebirth {
    Tick tick = never;
    Rawcode ability;
    int rank = 0;

    bool operator==(const Rebirth&) const = default;
};

/// A unit's `attack` order, and the times of its weapon. Those are in seconds at an attack speed of 1.
struct AttackState {
    UnitId target = 0;
    bool marches = false;  ///< It walks to `goal`, and picks its own targets.
    bool is_swinging = false;
    Point goal{};
    Amount windup{};    ///< Until the swing is released.
    Amount cooldown{};  ///< Until the next swing may start. It outlasts the order.

    [[nodiscard]] bool has_order() const { return target != 0 || marches; }

    bool operator==(const AttackState&) const = default;
};

/// The state that most units have none of. A unit with only the defaults stores, saves and hashes nothing of
/// it.
///
/// New unit state goes here, with a row in sim/world/extras_rows.hpp. Saves, hashes and `diff` then have
/// it.
struct UnitExtras {
    std::vector<TimedBuff> timed{};             ///< Sorted by code, then buff.
    std::vector<Cooldown> cooldowns{};          ///< Sorted by ability.
    std::vector<Cooldown> item_cooldowns{};     ///< Sorted by group.
    std::vector<Rawcode> switched_on{};         ///< Sorted.
    std::vector<SpentCharges> spent_charges{};  ///< Sorted by item.
    Tick lives_through = never;                 ///< The last tick of its lifetime.
    FlameEffect flame{};
    bool decays = false;        ///< A spell summoned it, so it is removed some time after it dies.
    Tick lies_through = never;  ///< The tick at whose end such a dead unit is removed.
    Channel channel{};
    std::vector<Streak> streaks{};  ///< Sorted by ability.
    std::vector<Rawcode> orbs{};    ///< The items with an orb that it carries, the earliest first.
    Tick corpse_until = 0;          ///< It is a corpse before this tick.
    Rebirth rebirth{};
    AttackState attack{};  ///< Only in saves and answers. A world keeps it in its list of attackers.

    bool operator==(const UnitExtras&) const = default;
};

/// A blow that has been released.
struct Blow {
    Tick lands_at = 0;
    UnitId attacker = 0, target = 0;
    int owner = 0;
    Rawcode type;             ///< The attacker's, which may be gone or changed when the blow lands.
    std::uint8_t weapon = 0;  ///< 0 or 1.
    Point at{};               ///< Where the target was.
    Amount raw{};
    std::uint64_t luck = 0;  ///< All of its rolls follow from this.
    Rawcode ambush{};        ///< The ability, such as Wind Walk, that has added `ambush_damage` to `raw`.
    Amount ambush_damage{};
    bool is_sure = false;
    int bounces = 0;            ///< Those that are left.
    std::vector<UnitId> met{};  ///< The units that it has bounced off, sorted.

    bool operator==(const Blow&) const = default;
};

/// A Repeat, a Chain or a Sweep that has more to do.
struct RunningSpell {
    Tick next = 0;  ///< The tick in which it next acts.
    CastId cast = 0;
    Rawcode ability;
    int rank = 0;
    std::uint8_t part = 0;  ///< Its place among the row's outcomes.
    UnitId caster = 0, target = 0;
    int owner = 0;
    Point from{}, at{};  ///< Where the caster stood, and what it aimed at.
    Tick started_at = 0;
    std::uint32_t steps = 0;    ///< The waves, jumps or ticks that are done.
    Amount left{};              ///< A chain's share of its first amount, or the rest of a sweep's budget.
    std::vector<UnitId> met{};  ///< Sorted.

    bool operator==(const RunningSpell&) const = default;
};

/// The state of fights that belongs to no unit. Each member has a row in sim/world/extras_rows.hpp.
struct Fighting {
    std::uint64_t seed = 0;
    CastId last_cast = 0;
    std::vector<Blow> blows{};           ///< Those in flight, in the order of their release.
    std::vector<RunningSpell> spells{};  ///< In the order of their casts.

    bool operator==(const Fighting&) const = default;
};

/// What a map's script has left that would otherwise puzzle a user. No hash holds it.
struct ScriptTraces {
    bool has_run = false;
    bool froze_clock = false;      ///< And no command has set the clock since.
    std::vector<UnitId> hidden{};  ///< Sorted. They may have been shown since.
    bool operator==(const ScriptTraces&) const = default;
};

/// The clock showed `hour` at `tick`.
struct ClockSetting {
    Amount hour = Amount::whole(8);
    Tick tick = 0;
    bool frozen = false;

    bool operator==(const ClockSetting&) const = default;
};

struct TimeOfDay {
    Amount hour;
    bool day = true;
    bool frozen = false;
};

}  // namespace aurasim
