#include "server/session/response_writer.hpp"

#include <algorithm>

#include "sim/base/limits.hpp"

namespace aurasim {

std::size_t ResponseWriter::room() const {
    return max_queued_bytes_ - std::min(max_queued_bytes_, outbox_.weight());
}

void ResponseWriter::send(const pb::Response& response) {
    if (!closed_) outbox_.push(Encoded::from(response, encoding_));
}

void ResponseWriter::answer(std::uint32_t request_id, pb::Response response) {
    response.set_id(request_id);
    send(response);
}

bool ResponseWriter::send_next(const World& world) {
    std::optional<Encoded> message = subscription_->next(world, encoding_);
    if (!message) return false;
    outbox_.push(std::move(*message));
    return true;
}

bool ResponseWriter::catch_up(const World& world) {
    constexpr std::size_t snapshot_bytes_ahead = 256 * limits::kibibyte;
    if (is_sending_snapshot() && outbox_.weight() > snapshot_bytes_ahead) return false;
    return send_next(world);
}

bool ResponseWriter::send_ready_frame(const World& world) {
    return subscription_ && room() != 0 && subscription_->has_frame_ready() && send_next(world);
}

void ResponseWriter::close() {
    closed_ = true;
    subscription_.reset();
}

}  // namespace aurasim
