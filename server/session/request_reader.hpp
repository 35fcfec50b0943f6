#pragma once

#include <deque>
#include <optional>

#include "server/match/match_client.hpp"
#include "server/stream/outbox.hpp"
#include "server/wire/framing.hpp"

namespace aurasim {

/// Turns what a client sends into a queue of requests. Bad input does not close the connection at once. It is
/// kept as a fault, so that the requests before it are answered first.
class RequestReader {
public:
    explicit RequestReader(std::size_t max_message_bytes)
        : max_message_bytes_(max_message_bytes), decoder_(max_message_bytes) {}

    /// Any piece of a stream of length-delimited messages.
    void add_bytes(std::string_view bytes);

    /// One whole message.
    void add_message(std::string_view message, Encoding encoding);

    /// The transport met a message that is past the limit.
    void add_oversized();
    void end_input();

    [[nodiscard]] bool empty() const { return requests_.empty(); }
    [[nodiscard]] const pb::Request& front() const { return requests_.front(); }
    pb::Request pop();
    void clear() { requests_.clear(); }

    /// What was wrong with the input that came after the queued requests.
    [[nodiscard]] const std::optional<Drop>& fault() const { return fault_; }
    [[nodiscard]] bool has_ended() const { return ended_; }

private:
    void fail(DropReason reason, std::string message) {
        fault_ = {reason, pb::ERROR_CODE_MALFORMED, std::move(message)};
    }

    std::size_t max_message_bytes_;
    StreamDecoder decoder_;
    std::deque<pb::Request> requests_;
    std::optional<Drop> fault_;
    bool ended_ = false;
};

}  // namespace aurasim
