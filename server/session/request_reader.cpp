#include "server/session/request_reader.hpp"

#include <fmt/format.h>

#include "server/wire/json.hpp"
#include "sim/base/error.hpp"

namespace aurasim {

void RequestReader::add_bytes(std::string_view bytes) {
    decoder_.feed(bytes);
    try {
        for (auto message = decoder_.next(); message && !fault_; message = decoder_.next()) {
            if (requests_.emplace_back().ParseFromArray(message->data(), static_cast<int>(message->size()))) {
                continue;
            }
            requests_.pop_back();
            fail(DropReason::malformed,
                 "a message is malformed: it is no aurasim.v1.Request after its length as a varint");
        }
    } catch (const InputError& error) {
        if (!fault_) fail(DropReason::oversized, error.what());
    }
}

void RequestReader::add_message(std::string_view message, Encoding encoding) {
    pb::Request& request = requests_.emplace_back();
    std::string cause;
    if (encoding == Encoding::json) {
        cause = from_json(message, request);
    } else if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
        cause = "it is no aurasim.v1.Request";
    }
    if (!cause.empty()) {
        requests_.pop_back();
        fail(DropReason::malformed, "a message is malformed: " + cause);
    }
}

void RequestReader::add_oversized() {
    fail(DropReason::oversized,
         fmt::format("a message is too large: it is past the limit of {} bytes", max_message_bytes_));
}

void RequestReader::end_input() {
    ended_ = true;
    if (decoder_.has_partial_message()) {
        fail(DropReason::malformed, "a message is malformed: the connection ended within it");
    }
}

pb::Request RequestReader::pop() {
    pb::Request request = std::move(requests_.front());
    requests_.pop_front();
    return request;
}

}  // namespace aurasim
