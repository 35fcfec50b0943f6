#pragma once

#include <memory>

#include "server/stream/subscription.hpp"
#include "server/wire/responses.hpp"

namespace aurasim {

/// Queues what the server sends to one client: its answers, and the messages of its subscription. The
/// transport takes them from the outbox.
class ResponseWriter {
public:
    ResponseWriter(Encoding encoding, std::size_t max_queued_bytes)
        : encoding_(encoding), max_queued_bytes_(max_queued_bytes) {}

    void set_encoding(Encoding encoding) { encoding_ = encoding; }

    /// For a player who does not see every unit: no status says how many there are.
    void hide_unit_counts() { hides_unit_counts_ = true; }
    [[nodiscard]] Outbox& outbox() { return outbox_; }

    /// Whether any message is not yet fully written.
    [[nodiscard]] bool has_output() const { return outbox_.weight() != 0; }
    [[nodiscard]] std::size_t pinned_bytes() const {
        return outbox_.weight() + (subscription_ ? subscription_->pinned_bytes() : 0);
    }

    /// How many more bytes may be queued. At 0, the session makes nothing more until the client reads.
    [[nodiscard]] std::size_t room() const;

    void send(pb::Response response);
    void answer(std::uint32_t request_id, pb::Response response);

    /// Null if the client has none.
    [[nodiscard]] Subscription* subscription() const { return subscription_.get(); }
    void set_subscription(std::unique_ptr<Subscription> subscription) {
        subscription_ = std::move(subscription);
        waiting_status_.reset();
    }
    [[nodiscard]] bool is_caught_up() const { return !subscription_ || subscription_->is_caught_up(); }
    [[nodiscard]] bool is_sending_snapshot() const {
        return subscription_ && subscription_->is_sending_snapshot();
    }
    [[nodiscard]] std::size_t view_work(const World& world) const {
        return subscription_ ? subscription_->view_work(world) : 0;
    }

    /// Lets the subscription see a simulated tick. This and the next need a subscription.
    void on_tick(const World& world);

    /// Does a piece of the subscription's work. False if there is none to do until the client reads.
    bool catch_up(const World& world);

    /// Pushes a status, after the frames of the ticks before it.
    void send_status(const pb::MatchStatus& status);

    /// Whether it has room for frames that are not encoded yet.
    [[nodiscard]] bool has_frames_to_encode() const {
        return subscription_ && room() != 0 && subscription_->has_frame_ready();
    }

    /// Queues the frames that are ready, as far as there is room.
    void send_ready_frames(const World& world);

    /// Ends the subscription, and ignores all later messages. What is queued stays.
    void close();

private:
    bool work_on_subscription(const World& world);

    Encoding encoding_;
    std::size_t max_queued_bytes_;
    std::unique_ptr<Subscription> subscription_;
    std::optional<pb::MatchStatus> waiting_status_;
    Outbox outbox_;
    bool hides_unit_counts_ = false;
    bool closed_ = false;
};

}  // namespace aurasim
