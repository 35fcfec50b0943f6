#pragma once

#include <deque>
#include <memory>
#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"

namespace aurasim {

enum class Encoding : std::uint8_t { delimited, binary, json, count };

/// One message, ready for the wire. A frame is encoded once and shared by all who get it.
struct Encoded {
    std::shared_ptr<const std::string> bytes;
    Encoding encoding = Encoding::delimited;

    /// The bytes count as pinned memory until the last copy is gone.
    static Encoded from(const pb::Response& response, Encoding encoding);
    static Encoded from_bytes(std::string bytes, Encoding encoding);

    /// Its size plus a fixed overhead, so that a limit on weight also bounds a flood of tiny messages.
    [[nodiscard]] std::size_t weight() const { return bytes->size() + overhead; }
    static constexpr std::size_t overhead = 64;
};

/// Messages that wait to be written.
class Outbox {
public:
    void push(Encoded message) {
        queued_ += message.weight();
        messages_.push_back(std::move(message));
    }

    /// The message still counts in weight() until note_written().
    Encoded pop() {
        Encoded message = std::move(messages_.front());
        messages_.pop_front();
        queued_ -= message.weight();
        in_flight_ += message.weight();
        return message;
    }

    /// All that was popped has been written.
    void note_written() { in_flight_ = 0; }

    [[nodiscard]] const Encoded& front() const { return messages_.front(); }
    [[nodiscard]] bool empty() const { return messages_.empty(); }
    [[nodiscard]] std::size_t weight() const { return queued_ + in_flight_; }

    /// Forgets the messages that were not popped.
    void clear() {
        messages_.clear();
        queued_ = 0;
    }

private:
    std::deque<Encoded> messages_;
    std::size_t queued_ = 0;
    std::size_t in_flight_ = 0;
};

}  // namespace aurasim
