#pragma once

#include "aurasim/v1/protocol.pb.h"
#include "server/stream/shared_snapshot.hpp"
#include "server/wire/pb.hpp"

namespace aurasim {

/// Cuts a snapshot into the messages that one client gets.
class SnapshotSender {
public:
    /// Each piece starts as a copy of `first`, but only the first keeps its id. `tracks` go with the last
    /// piece.
    SnapshotSender(std::shared_ptr<const SharedSnapshot> snapshot, pb::Response first,
                   std::unique_ptr<pb::Tracks> tracks)
        : snapshot_(std::move(snapshot)), piece_start_(std::move(first)), tracks_(std::move(tracks)) {}

    [[nodiscard]] const SharedSnapshot& snapshot() const { return *snapshot_; }

    /// Nothing if the snapshot was evicted. The last piece has no `more`.
    std::optional<pb::Response> next_piece();

private:
    std::shared_ptr<const SharedSnapshot> snapshot_;
    pb::Response piece_start_;
    std::unique_ptr<pb::Tracks> tracks_;
    std::size_t entries_sent_ = 0;
};

}  // namespace aurasim
