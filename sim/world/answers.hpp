#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/world/events.hpp"
#include "sim/world/loadout.hpp"

namespace aurasim {

/// The part of a unit that changes without an event; cheap enough to read for every unit in every tick.
struct UnitGlance : UnitSummary {
    Amount life, max_life, mana, max_mana;
    bool hidden = false;
    bool invisible = false;
    std::span<const AuraId> provides;  ///< Valid until the next command.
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
    /// Names the auras that heroes nearby have yet to learn, and says so if the provider asked for has none.
    std::vector<std::string> notes{};
};

/// Whom one aura of a provider reaches now, whether or not it wins there.
struct AuraReach {
    AuraId aura = 0;
    std::vector<UnitId> units;  ///< Ascending.
};

}  // namespace aurasim
