#include "server/stream/snapshot_sender.hpp"

#include "server/wire/events.hpp"

namespace aurasim {

std::optional<pb::Response> SnapshotSender::next_piece() {
    const std::optional<Picture>& picture = snapshot_->picture();
    if (!picture) return std::nullopt;
    pb::Response response = piece_start_;
    piece_start_.set_id(0);
    pb::Snapshot& piece = *response.mutable_snapshot();
    const std::size_t buffs_from = picture->units.size();
    const std::size_t effects_from = buffs_from + picture->buffs.size();
    const std::size_t total = effects_from + picture->effects.size();
    for (const std::size_t end = std::min(total, entries_sent_ + limits::snapshot_piece_entries);
         entries_sent_ < end; ++entries_sent_) {
        if (entries_sent_ < buffs_from) {
            to_proto(picture->units[entries_sent_], *piece.add_units());
        } else if (entries_sent_ < effects_from) {
            to_proto(snapshot_->rules(), picture->buffs[entries_sent_ - buffs_from], *piece.add_buffs());
        } else {
            to_proto(snapshot_->rules(), picture->effects[entries_sent_ - effects_from],
                     *piece.add_effects());
        }
    }
    piece.set_more(entries_sent_ < total);
    if (!piece.more() && tracks_) *piece.mutable_tracks() = std::move(*tracks_);
    return response;
}

}  // namespace aurasim
