#include "server/session/request_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/wire/json/json.hpp"
#include "sim/base/error.hpp"

namespace aurasim {
namespace {

/// A batch has thousands of small messages, and an arena saves allocating and freeing each.
struct RequestInArena {
    explicit RequestInArena(std::size_t message_bytes) : arena(options_for(message_bytes)) {}

    static google::protobuf::ArenaOptions options_for(std::size_t message_bytes) {
        google::protobuf::ArenaOptions options;
        options.start_block_size = options.max_block_size =
            std::min(512 + 4 * message_bytes, 64 * limits::kibibyte);
        return options;
    }

    google::protobuf::Arena arena;
    pb::Request* request = google::protobuf::Arena::CreateMessage<pb::Request>(&arena);
};

}  // namespace

std::shared_ptr<const pb::Request> parse_request(std::string_view message, Encoding encoding) {
    const auto held = std::make_shared<RequestInArena>(message.size());
    std::string cause;
    if (encoding == Encoding::json) {
        cause = from_json(message, *held->request);
    } else if (!held->request->ParseFromArray(message.data(), static_cast<int>(message.size()))) {
        cause = encoding == Encoding::delimited ? "it is no aurasim.v1.Request after its length as a varint"
                                                : "it is no aurasim.v1.Request";
    }
    if (!cause.empty()) throw InputError("a message is malformed: " + cause);
    return {held, held->request};
}

void RequestReader::add_bytes(std::string_view bytes) {
    decoder_.feed(bytes);
    note_input();
}

void RequestReader::add_message(std::string message, Encoding encoding) {
    message_bytes_ += sizeof(Message) + message.size();
    messages_.push_back({std::move(message), encoding});
    note_input();
}

void RequestReader::add_request(std::shared_ptr<const pb::Request> request, Encoding encoding) {
    add_message({}, encoding);
    messages_.back().parsed = std::move(request);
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
    decoder_.free_if_empty();
    pin_.resize(unparsed_bytes());
    is_drained_ = !next_;
    return next_.get();
}

std::shared_ptr<const pb::Request> RequestReader::pop() {
    is_drained_ = unparsed_bytes() == 0 && !met_oversized_;
    return std::exchange(next_, nullptr);
}

void RequestReader::parse_next() {
    if (!messages_.empty()) {
        const Message message = std::move(messages_.front());
        messages_.pop_front();
        message_bytes_ -= sizeof(Message) + message.bytes.size();
        encoding_ = message.encoding;
        next_ = message.parsed;
        return next_ ? void() : parse(message.bytes, message.encoding);
    }
    try {
        if (const auto message = decoder_.next()) return parse(*message, Encoding::delimited);
    } catch (const InputError& error) {
        return fail(DropReason::oversized, error.what());
    }
    if (met_oversized_) {
        fail(DropReason::oversized,
             fmt::format("a message is too large: it is past the limit of {} bytes", max_message_bytes()));
    } else if (ended_ && decoder_.has_partial_message()) {
        fail(DropReason::malformed, "a message is malformed: the connection ended within it");
    }
}

void RequestReader::parse(std::string_view message, Encoding encoding) {
    try {
        next_ = parse_request(message, encoding);
    } catch (const InputError& error) {
        fail(DropReason::malformed, error.what());
    }
}

}  // namespace aurasim
