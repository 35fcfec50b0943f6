#pragma once

#include <functional>
#include <optional>

#include "aurasim/v1/record.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Gives a world as keyframe pieces of bounded size. `more` is false for the last.
void store_world(const World& world,
                 const std::function<void(const pb::file::Keyframe& piece, bool more)>& emit);

/// Builds a world from keyframe pieces. Throws InputError for what no world could hold.
class WorldLoader {
public:
    explicit WorldLoader(std::shared_ptr<const Ruleset> rules) : rules_(std::move(rules)) {}

    void add(const pb::file::Keyframe& piece);

    /// With `check_hash`, the world must have the hash that was stored with it.
    World finish(bool check_hash) &&;

private:
    void start(const pb::file::Globals& stored);

    std::shared_ptr<const Ruleset> rules_;
    std::optional<World> world_;
    std::vector<BlightSpan> blight_;  // What came before the globals.
    std::vector<ArtId> arts_;
    std::uint64_t state_hash_ = 0;
};

}  // namespace aurasim
