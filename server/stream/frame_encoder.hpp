#pragma once

#include <optional>
#include <span>

#include "aurasim/v1/protocol.pb.h"
#include "server/runtime/pin.hpp"
#include "server/stream/frame_content.hpp"
#include "server/stream/outbox.hpp"
#include "server/wire/pb.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

/// The message that carries one tick's events: as a list, or with `packed` as columns.
pb::Response make_frame(const Ruleset& rules, Tick tick, std::span<const Event> events, bool packed);

/// A frame that is still to be encoded.
struct PendingFrame {
    std::shared_ptr<const FrameContent> content;
    std::unique_ptr<pb::Tracks> tracks{};

    /// Set for the answer to `refilter`, which has the form of a frame.
    std::optional<std::uint32_t> request_id{};
};

/// Encodes a frame a piece at a time. One tick can have a million events, and encoding them at once would
/// keep the next tick waiting. The result is one message all the same.
class FrameEncoder {
public:
    static constexpr std::size_t events_in_a_piece = 2000;

    FrameEncoder(std::shared_ptr<const Ruleset> rules, PendingFrame pending, bool packed, Encoding encoding)
        : rules_(std::move(rules)), pending_(std::move(pending)), packed_(packed), encoding_(encoding) {}

    /// Encodes the next piece, if there is one. True once all is done.
    bool advance();

    /// Once all is done: the frame, or nothing if it is past limits::frame_bytes.
    [[nodiscard]] const std::optional<Encoded>& frame() const { return frame_; }
    [[nodiscard]] std::size_t pinned_bytes() const { return pin_.bytes(); }

private:
    /// The frame with these events, and with its tracks if `is_last`.
    [[nodiscard]] pb::Response make_piece(std::span<const Event> events, bool is_last) const;
    void add_piece(const pb::Response& piece, bool is_first, bool is_last);
    void finish(std::optional<Encoded> frame);

    std::shared_ptr<const Ruleset> rules_;
    PendingFrame pending_;  // Empty once all is done.
    bool packed_;
    Encoding encoding_;
    std::size_t events_done_ = 0;
    std::string bytes_;
    Pin pin_;
    std::optional<Encoded> frame_;
};

}  // namespace aurasim
