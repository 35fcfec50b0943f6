#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/world/events.hpp"
#include "sim/world/loadout.hpp"

namespace aurasim {

/// One amount for each thing that auras can change.
class StatSheet {
public:
    Amount& operator[](Stat stat) { return amounts_[static_cast<std::size_t>(stat)]; }
    Amount operator[](Stat stat) const { return amounts_[static_cast<std::size_t>(stat)]; }
    bool operator==(const StatSheet&) const = default;

private:
    std::array<Amount, static_cast<std::size_t>(Stat::count)> amounts_{};
};

/// The part of a unit that changes without an event; cheap enough to read for every unit in every tick.
struct UnitGlance : UnitSummary {
    Amount life, max_life, mana, max_mana;
    bool hidden = false;
    bool invisible = false;
    std::span<const AuraId> provides;  ///< Valid until the next command.
};

struct Lead {
    AuraId aura = 0;
    UnitId provider = 0;

    bool operator==(const Lead&) const = default;
};

/// The answer to `inspect`. The dead and scenery have no rates, stats, leads or effects.
struct UnitState : UnitGlance {
    Loadout loadout;
    bool invulnerable = false;
    std::optional<Point> goal;
    Amount life_regen, mana_regen;  ///< Net, per second.
    Amount armor, move_speed, attack_speed;
    StatSheet from_auras;
    std::vector<Lead> leads;
    std::vector<UnitEffect> effects;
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
};

struct ExplainedAura : Lead {
    Verdict verdict = Verdict::applies;
    Amount distance;
    std::string reason;

    /// Whether a refresh now would let it lead its group or give an amount.
    [[nodiscard]] bool applies() const {
        return verdict == Verdict::applies || verdict == Verdict::applies_at_refresh;
    }
};

struct RegenTerm {
    std::string source;
    Amount per_second;
    std::string stopped_by{};  ///< Why it does not count now; empty when it does.
};

struct RegenBreakdown {
    std::vector<RegenTerm> terms;
    Amount per_second;
    std::optional<Amount> seconds_until_full;  ///< At the present rate.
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
    /// Auras that a hero nearby has yet to learn; of a provider that was asked for, also that it has none.
    std::vector<std::string> notes{};
};

/// Whom one aura of a provider reaches now, whether or not it wins there.
struct AuraReach {
    AuraId aura = 0;
    std::vector<UnitId> units;  ///< Ascending.
};

struct TimeOfDay {
    Amount hour;
    bool day = true;
    bool frozen = false;
};

}  // namespace aurasim
