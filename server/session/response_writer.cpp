#include "server/session/response_writer.hpp"

#include <algorithm>

#include "sim/base/limits.hpp"

namespace aurasim {

std::size_t ResponseWriter::room() const {
    return max_queued_bytes_ - std::min(max_queued_bytes_, outbox_.weight());
}

void ResponseWriter::send(pb::Response response) {
    if (hides_unit_counts_ && response.has_status()) response.mutable_status()->clear_units();
    if (hides_unit_counts_ && response.has_match_list()) {
        for (pb::MatchStatus& status : *response.mutable_match_list()->mutable_matches())
            status.clear_units();
    }
    if (!closed_) outbox_.push(Encoded::from(response, encoding_));
}

void ResponseWriter::answer(std::uint32_t request_id, pb::Response response) {
    response.set_id(request_id);
    send(std::move(response));
}

bool ResponseWriter::work_on_subscription(const World& world) {
    const bool did_work = subscription_->work(world, encoding_, outbox_);
    if (waiting_status_ && subscription_->has_sent_until(waiting_status_->tick())) {
        send(status_response(std::move(*waiting_status_)));
        waiting_status_.reset();
    }
    return did_work;
}

void ResponseWriter::send_status(const pb::MatchStatus& status) {
    waiting_status_.reset();
    if (subscription_->has_frame_ready()) {
        waiting_status_ = status;
    } else if (room() != 0) {
        send(status_response(status));
    }
}

void ResponseWriter::on_tick(const World& world) {
    subscription_->on_tick(world, room());
    // Many ticks can be played between two turns. So a frame that costs next to nothing is queued at once,
    // before the feed drops it.
    if (room() != 0 && subscription_->has_cheap_frame()) work_on_subscription(world);
}

bool ResponseWriter::catch_up(const World& world) {
    // The pieces of a snapshot are made as the client reads them, not megabytes ahead.
    constexpr std::size_t snapshot_bytes_ahead = 256 * limits::kibibyte;
    if (is_sending_snapshot() && outbox_.weight() > snapshot_bytes_ahead) return false;
    return work_on_subscription(world);
}

void ResponseWriter::send_ready_frames(const World& world) {
    while (has_frames_to_encode()) work_on_subscription(world);
}

void ResponseWriter::close() {
    closed_ = true;
    if (subscription_) subscription_->park();
    subscription_.reset();
}

}  // namespace aurasim
