#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "sim/rules/ruleset.hpp"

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

/// What tomes have added to a unit for good.
struct Gains {
    Amount life{}, strength{}, agility{}, intelligence{};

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

    bool operator==(const Beat&) const = default;
};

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

/// The state that most units have none of. A unit with only the defaults stores, saves and hashes nothing of
/// it.
///
/// New unit state goes here, with a row in sim/world/extras_fields.cpp. Saves, hashes and `diff` then have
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

    bool operator==(const UnitExtras&) const = default;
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
