#pragma once

#include <deque>
#include <memory>
#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/framing.hpp"
#include "server/wire/json.hpp"
#include "server/wire/pb.hpp"

namespace aurasim {

enum class Encoding : std::uint8_t { delimited, binary, json, count };

/// One message, ready for the wire. A frame is encoded once and shared by all who get it.
struct Encoded {
    std::shared_ptr<const std::string> bytes;
    Encoding encoding = Encoding::delimited;

    static Encoded from(const pb::Response& response, Encoding encoding) {
        if (encoding == Encoding::json) {
            return {std::make_shared<const std::string>(to_json(response)), encoding};
        }
        return {std::make_shared<const std::string>(
                    encoding == Encoding::delimited ? delimit(response) : response.SerializeAsString()),
                encoding};
    }

    /// Its size plus a fixed overhead, so that a limit on weight also bounds a flood of tiny messages.
    [[nodiscard]] std::size_t weight() const { return bytes->size() + 64; }
};

/// Messages that wait to be written.
class Outbox {
public:
    void push(Encoded message) {
        weight_ += message.weight();
        messages_.push_back(std::move(message));
    }

    Encoded pop() {
        Encoded message = std::move(messages_.front());
        messages_.pop_front();
        weight_ -= message.weight();
        return message;
    }

    [[nodiscard]] const Encoded& front() const { return messages_.front(); }
    [[nodiscard]] bool empty() const { return messages_.empty(); }
    [[nodiscard]] std::size_t weight() const { return weight_; }
    void clear() { *this = {}; }

private:
    std::deque<Encoded> messages_;
    std::size_t weight_ = 0;
};

}  // namespace aurasim
