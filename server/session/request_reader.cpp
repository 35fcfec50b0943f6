#include "server/session/request_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/wire/json.hpp"
#include "sim/base/error.hpp"

namespace aurasim {

void RequestReader::add_bytes(std::string_view bytes) {
    decoder_.feed(bytes);
    note_input();
}

void RequestReader::add_message(std::string message, Encoding encoding) {
    message_bytes_ += sizeof(Message) + message.size();
    messages_.push_back({std::move(message), encoding});
    note_input();
}

void RequestReader::add_oversized() {
    met_oversized_ = true;
    note_input();
}

void RequestReader::end_input() {
    ended_ = true;
    note_input();
}

void RequestReader::note_input() {
    is_drained_ = false;
    pin_.resize(unparsed_bytes());
}

bool RequestReader::can_take_more() const {
    return !ended_ && !met_oversized_ && !fault_ && (is_drained_ || unparsed_bytes() < limits::mebibyte);
}

const pb::Request* RequestReader::peek() {
    if (!next_ && !fault_) parse_next();
    pin_.resize(unparsed_bytes());
    is_drained_ = !next_;
    return next_ ? &*next_ : nullptr;
}

pb::Request RequestReader::pop() {
    is_drained_ = unparsed_bytes() == 0 && !met_oversized_;
    return std::exchange(next_, std::nullopt).value();
}

void RequestReader::parse_next() {
    if (!messages_.empty()) {
        const Message message = std::move(messages_.front());
        messages_.pop_front();
        message_bytes_ -= sizeof(Message) + message.bytes.size();
        encoding_ = message.encoding;
        return parse(message.bytes, message.encoding);
    }
    try {
        if (const auto message = decoder_.next()) return parse(*message, Encoding::delimited);
    } catch (const InputError& error) {
        return fail(DropReason::oversized, error.what());
    }
    if (met_oversized_) {
        fail(DropReason::oversized,
             fmt::format("a message is too large: it is past the limit of {} bytes", max_message_bytes_));
    } else if (ended_ && decoder_.has_partial_message()) {
        fail(DropReason::malformed, "a message is malformed: the connection ended within it");
    }
}

void RequestReader::parse(std::string_view message, Encoding encoding) {
    pb::Request request;
    std::string cause;
    if (encoding == Encoding::json) {
        cause = from_json(message, request);
    } else if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
        cause = encoding == Encoding::delimited ? "it is no aurasim.v1.Request after its length as a varint"
                                                : "it is no aurasim.v1.Request";
    }
    if (!cause.empty()) return fail(DropReason::malformed, "a message is malformed: " + cause);
    next_ = std::move(request);
}

}  // namespace aurasim
