#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "sim/world/commands.hpp"
#include "sim/world/store/list_pool.hpp"

/// A unit is several records, split by who reads them, so that each part of a tick pulls the least through
/// the cache. None lies across two lines.
namespace aurasim {

using KitId = std::uint32_t;
using WalkId = std::uint32_t;
using EmitterId = std::uint32_t;

inline constexpr WalkId no_walk = std::numeric_limits<WalkId>::max();
inline constexpr EmitterId no_emitter = std::numeric_limits<EmitterId>::max();

/// One value for the night and one for the day, so that dusk and dawn need not visit any unit.
template <class Value>
struct ByDaylight {
    Value night{};
    Value day{};

    constexpr const Value& operator[](bool is_day) const { return is_day ? day : night; }
    [[nodiscard]] constexpr bool varies() const { return night != day; }
    bool operator==(const ByDaylight&) const = default;
};

/// A unit is active before this tick. Death, hiding, flags and fade times all come down to it.
using Presence = ByDaylight<Tick>;

/// The last tick at which a presence changes by itself, and at least `now`.
constexpr Tick last_fade(Presence presence, Tick now) {
    return std::max(
        {now, presence.night == never ? 0 : presence.night, presence.day == never ? 0 : presence.day});
}

/// A unit's place in the UnitStore; stable while the unit exists.
struct Slot {
    std::uint32_t bits = 0;

    static constexpr unsigned index_bits = 27;
    static constexpr Slot at(std::uint32_t shelf, std::uint32_t index) {
        return {shelf << index_bits | index};
    }
    [[nodiscard]] constexpr std::uint32_t shelf() const { return bits >> index_bits; }
    [[nodiscard]] constexpr std::uint32_t index() const { return bits & ((1U << index_bits) - 1); }
    auto operator<=>(const Slot&) const = default;
};

struct BodyFlags {
    bool alive : 1 = false;
    bool hidden : 1 = false;
    bool invisible : 1 = false;
    bool invulnerable : 1 = false;
    bool on_blight : 1 = false;
    bool fresh : 1 = false;             ///< Spawned or revived in this tick.
    bool draining : 1 = false;          ///< Loses life by day or by night.
    bool watched : 1 = false;           ///< May drain to death before its next refresh.
    bool follows_daylight : 1 = false;  ///< Must be visited after dusk and dawn.
    bool restless : 1 = false;          ///< Has been changed since its last refresh.
    bool itemised : 1 = false;      ///< Its auras are in Details, with their amounts, and not in a LeadRow.
    bool holds_speed : 1 = false;   ///< Holds an aura that gives move speed.
    bool has_sources : 1 = false;   ///< May have or need an effect in a source slot.
    bool needs_blight : 1 = false;  ///< Its regeneration hangs on blight.
    bool postponed : 1 = false;     ///< One of its commands in a batch waits for its turn.
    bool unused : 1 = false;        ///< So that any_of() reads no padding.

    /// Tests several at once.
    [[nodiscard]] bool any_of(BodyFlags wanted) const {
        return (std::bit_cast<std::uint16_t>(*this) & std::bit_cast<std::uint16_t>(wanted)) != 0;
    }
};

/// What a refresh reads.
struct alignas(32) Body : BodyFlags {
    std::uint8_t owner = 0;
    UnitId id = 0;  ///< 0 in a free slot.
    KitId kit = 0;
    Point at;  ///< While walking, where the order began.
    WalkId walk = no_walk;
    Presence presence;

    [[nodiscard]] bool walking() const { return walk != no_walk; }
};

/// Life or mana as it stood at Vitals::since, and what each tick adds.
struct Pool {
    Amount value;
    ByDaylight<Amount> per_tick;
};

/// Regeneration visits no unit: a pool is worked out when it is read or its rate changes.
struct alignas(64) Vitals {
    Pool life;
    Pool mana;
    Tick since = 0;
};

/// What only commands and changed refreshes read.
struct alignas(32) Details {
    Tick struck_at = 0;
    Tick still_since = 0;
    ListRef effects;
    ListRef itemised_auras;
    EmitterId first_emitter = no_emitter;
    EmitterId first_live_emitter = no_emitter;
};

static_assert(sizeof(Body) == 32 && sizeof(Vitals) == 64 && sizeof(Details) == 32);

}  // namespace aurasim
