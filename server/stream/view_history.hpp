#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>

#include "server/stream/frame_content.hpp"

namespace aurasim {

/// The recent frames of one view, for a client that resumes.
///
/// Two views with one filter nearly always hold the same units, but not in the tick in which one began. So
/// each frame is kept with a digest of the units in view, by which a resuming client's view can be told from
/// another.
class ViewHistory {
public:
    /// Forgets all. `units` are in view at the start of `tick`.
    void restart(Tick tick, std::span<const UnitId> units);

    /// Adds the next tick's frame, with the units that it leaves in view, and keeps at most `kept_ticks`.
    void add(std::shared_ptr<const FrameContent> frame, std::span<const UnitId> units, Tick kept_ticks);

    /// It can serve no client until it is restarted.
    void break_off() { *this = {}; }

    /// The digest of the units in view at the start of `from`. Empty unless it has all frames from then to
    /// `next_tick`.
    [[nodiscard]] std::optional<std::uint64_t> digest_at(Tick from, Tick next_tick) const;

    /// The frame of a tick that it has.
    [[nodiscard]] std::shared_ptr<const FrameContent> frame(Tick tick) const;
    [[nodiscard]] std::size_t memory_bytes() const { return bytes_; }

private:
    struct Entry {
        std::shared_ptr<const FrameContent> frame;
        std::uint64_t digest_after = 0;
    };

    [[nodiscard]] std::deque<Entry>::const_iterator first_from(Tick tick) const;

    Tick first_tick_ = never;
    Tick next_tick_ = never;
    std::uint64_t first_digest_ = 0;
    std::deque<Entry> entries_;  // Only the frames that have events.
    std::size_t bytes_ = 0;
};

}  // namespace aurasim
