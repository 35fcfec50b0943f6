#pragma once

#include <unordered_map>

#include "clients/c/aurasim.h"
#include "server/stream/feed.hpp"

namespace aurasim::c {

/// What a host has been told to show. After a rollback it gives only the events that turn that into the new
/// world, so that a model which stays does not start its animation again.
///
/// A world that was rolled back hands out the same effect ids again. So a scene has ids of its own, which are
/// the world's until the first rollback.
class Scene {
public:
    /// Returns the events that the host has not taken yet. The caller clears the list once it has them.
    std::vector<aurasim_event>& catch_up(const World& world, const Feed& feed);

private:
    // `seen` is the number of the last comparison that found the thing in the world.
    struct Buff {
        UnitBuff buff;
        std::uint64_t seen = 0;
    };
    struct Effect {
        UnitEffect effect;
        EffectId told_as = 0;
        std::uint64_t seen = 0;
    };
    struct Unit {
        UnitSummary summary;
        std::uint64_t seen = 0;
        std::vector<Buff> buffs{};
        std::vector<Effect> effects{};
    };

    void tell(Event happened);
    void compare(const World& world);
    std::vector<Event> find_what_is_new(const Picture& picture);
    std::vector<Event> find_what_is_gone() const;

    std::shared_ptr<const Ruleset> rules_;  // It holds the texts of the events.
    std::uint64_t epoch_ = 0;
    Tick tick_ = 0;
    std::unordered_map<UnitId, Unit> units_;
    std::uint64_t comparisons_ = 0;
    EffectId highest_effect_ = 0;
    std::vector<aurasim_event> untold_;
};

}  // namespace aurasim::c
