#pragma once

#include <memory>
#include <optional>

#include "server/runtime/pin.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// A world's units, buffs and effects at the start of a tick. Many clients can read one copy, each at its own
/// speed, while the match goes on.
class SharedSnapshot {
public:
    SharedSnapshot(const World& world, Picture picture)
        : tick_(world.tick()),
          rules_(world.rules()),
          pin_(size_of(picture.units) + size_of(picture.buffs) + size_of(picture.effects)),
          picture_(std::move(picture)) {}

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const Ruleset& rules() const { return *rules_; }
    [[nodiscard]] std::size_t pinned_bytes() const { return pin_.bytes(); }

    /// Empty after evict().
    [[nodiscard]] const std::optional<Picture>& picture() const { return picture_; }

    /// Frees the memory, though clients are still reading. They cannot go on.
    void evict() {
        picture_.reset();
        pin_.resize(0);
    }

private:
    template <class Entry>
    static std::size_t size_of(const std::vector<Entry>& entries) {
        return entries.capacity() * sizeof(Entry);
    }

    Tick tick_;
    std::shared_ptr<const Ruleset> rules_;
    Pin pin_;
    std::optional<Picture> picture_;
};

}  // namespace aurasim
