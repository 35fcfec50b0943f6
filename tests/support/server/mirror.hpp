#pragma once

#include <map>
#include <set>

#include "server/wire/responses.hpp"
#include "server/wire/unit_filter.hpp"
#include "sim/world/world.hpp"

namespace aurasim::test {

/// What a client knows from a snapshot and the frames after it. Anything missed, told twice or out of order
/// throws std::logic_error.
class Mirror {
public:
    /// Ignores all but snapshots, frames and changes of view.
    void take(pb::Response response);

    /// Whether it has a whole snapshot.
    [[nodiscard]] bool is_whole() const { return started_ && !within_snapshot_; }
    [[nodiscard]] Tick next_tick() const { return next_tick_; }
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
    [[nodiscard]] int snapshots() const { return snapshots_; }

    /// Each unit, buff and effect as a line.
    [[nodiscard]] std::set<std::string> facts() const;

    /// The same of a world at the start of its coming tick.
    static std::set<std::string> facts_of(const World& world, const UnitFilter& filter = {});

private:
    struct Known {
        pb::UnitSpawn unit;
        std::map<std::string, pb::BuffAdd> buffs;
        std::map<EffectId, pb::EffectSpawn> effects;
    };

    void take(const pb::Event& event);
    void add(const pb::UnitSpawn& unit);
    void add(const pb::BuffAdd& buff);
    void add(const pb::EffectSpawn& effect);
    Known& known(UnitId unit);

    std::map<UnitId, Known> units_;
    Tick next_tick_ = 0;
    std::uint64_t epoch_ = 0;
    int snapshots_ = 0;
    bool started_ = false;
    bool within_snapshot_ = false;
};

/// For invariants that are checked away from Catch2's macros.
inline void insist(bool holds, const std::string& otherwise) {
    if (!holds) throw std::logic_error(otherwise);
}

}  // namespace aurasim::test
