#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "sim/base/list_pool.hpp"
#include "sim/model/daylight.hpp"
#include "sim/model/values.hpp"

/// How one unit is stored.
///
/// A large world is far bigger than the cache, so a tick costs what it loads from memory. A unit is therefore
/// split into records by who reads them. Every refresh reads its Body. Only a change of rate or a hit reads
/// its Vitals, and little else reads its Details. No record lies across two cache lines.
namespace aurasim {

using StatsId = std::uint32_t;
using WalkId = std::uint32_t;
using EmitterId = std::uint32_t;
using ExtrasId = std::uint32_t;
using AttackerId = std::uint32_t;

inline constexpr WalkId no_walk = std::numeric_limits<WalkId>::max();
inline constexpr EmitterId no_emitter = std::numeric_limits<EmitterId>::max();

/// The result of visible_until() for the night and for the day. Fading then needs no timer: comparing this
/// with the present tick says whether the unit is visible.
using VisibleUntil = ByDaylight<Tick>;

/// A unit's place in the UnitStore: a bucket and an index in it. It stays the same while the unit exists.
struct Slot {
    std::uint32_t bits = 0;

    static constexpr unsigned index_bits = 27;
    static constexpr Slot at(std::uint32_t bucket, std::uint32_t index) {
        return {bucket << index_bits | index};
    }
    [[nodiscard]] constexpr std::uint32_t bucket() const { return bits >> index_bits; }
    [[nodiscard]] constexpr std::uint32_t index() const { return bits & ((1U << index_bits) - 1); }
    auto operator<=>(const Slot&) const = default;
};

/// A unit's id and slot, for lists that must be handled in the order of ids.
struct UnitRef {
    UnitId id = 0;
    Slot slot;

    auto operator<=>(const UnitRef&) const = default;
};

/// Exactly 16 bits, so that any_of() reads no padding.
struct BodyFlags {
    // State, which is saved.
    bool alive : 1 = false;
    bool hidden : 1 = false;
    bool invisible : 1 = false;
    bool invulnerable : 1 = false;
    bool on_blight : 1 = false;
    bool fresh : 1 = false;  ///< It was spawned or revived in this tick, and so is refreshed in it.

    // Derived from the state, so that the tick can skip work without loading other records.
    bool present : 1 = false;           ///< See is_present().
    bool draining : 1 = false;          ///< It loses life, by day or by night.
    bool may_die_soon : 1 = false;      ///< It could drain to death before its next refresh.
    bool follows_daylight : 1 = false;  ///< It must be refreshed after dusk and dawn.
    bool dirty : 1 = false;             ///< Something has changed it since its last refresh.
    bool uses_aura_list : 1 = false;    ///< Its auras are in a list with their amounts, not in a LeadRow.
    bool has_speed_bonus : 1 = false;   ///< An aura that it holds changes its move speed.
    bool watches_art : 1 = false;       ///< Its effects depend on more than the auras that it receives.
    bool needs_blight : 1 = false;      ///< Its regeneration depends on blight.
    bool postponed : 1 = false;         ///< One of its commands waits for the serial part of a batch.

    /// Tests several flags at once.
    [[nodiscard]] bool any_of(BodyFlags wanted) const {
        return (std::bit_cast<std::uint16_t>(*this) & std::bit_cast<std::uint16_t>(wanted)) != 0;
    }
};

/// What every refresh reads.
struct alignas(32) Body : BodyFlags {
    std::uint8_t owner = 0;
    // Whether it has a record in the ExtrasStore, and what its timed buffs do. Most readers then need not
    // load it.
    bool has_extras : 1 = false;
    bool has_timed_rates : 1 = false;
    bool has_timed_speed : 1 = false;  ///< Of moving or of attacking.
    bool has_fragile_buff : 1 = false;
    bool is_channelling : 1 = false;
    bool is_attacker : 1 = false;  ///< It is in the list of attackers.
    bool has_attack_order : 1 = false;
    UnitId id = 0;  ///< 0 in a free slot.
    StatsId stats = 0;
    Point at;  ///< While it walks, this is where the order began.
    WalkId walk = no_walk;
    VisibleUntil visible_until;

    [[nodiscard]] bool walking() const { return walk != no_walk; }
};

/// Life or mana as it stood at Vitals::since, and what each tick adds to it.
struct Pool {
    Amount value;
    ByDaylight<Amount> per_tick;
};

/// Read these through regeneration/pools.hpp, which adds what has been regenerated since.
struct alignas(64) Vitals {
    Pool life;
    Pool mana;
    Tick since = 0;
    ExtrasId extras = 0;      ///< If Body::has_extras. It lies here because rates depend on timed buffs.
    AttackerId attacker = 0;  ///< If Body::is_attacker.
};

/// What is read only by commands, and by refreshes that change something.
struct alignas(32) Details {
    Tick last_acted_at = 0;  ///< See Stealth.
    Tick still_since = 0;    ///< See Stealth.
    ListRef effects;
    ListRef aura_list;
    EmitterId first_emitter = no_emitter;
    EmitterId first_live_emitter = no_emitter;
};

/// A unit that has an `attack` order, or whose weapon is cooling down. Each tick visits all of these, so they
/// lie in one array, in no particular order.
struct Attacker {
    AttackState attack;
    Slot slot;
    Slot target;  ///< Where its target was last found. It must be checked, since the target may be gone.
};

static_assert(sizeof(Body) == 32 && sizeof(Vitals) == 64 && sizeof(Details) == 32);

}  // namespace aurasim
