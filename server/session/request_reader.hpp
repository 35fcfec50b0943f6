#pragma once

#include <deque>
#include <optional>

#include "server/match/match_client.hpp"
#include "server/runtime/pin.hpp"
#include "server/stream/outbox.hpp"
#include "server/wire/framing.hpp"

namespace aurasim {

/// Throws InputError, with what is wrong.
std::shared_ptr<const pb::Request> parse_request(std::string_view message, Encoding encoding);

/// Turns what a client sends into requests. It keeps the bytes, and parses a request only when that is asked
/// for, so that the parsing falls in the client's turn. Bad input does not close the connection at once. It
/// is kept as a fault, so that the requests before it are answered first.
class RequestReader {
public:
    explicit RequestReader(std::size_t max_message_bytes) : decoder_(max_message_bytes) {}

    [[nodiscard]] std::size_t max_message_bytes() const { return decoder_.max_message_bytes(); }
    void set_max_message_bytes(std::size_t bytes) { decoder_.set_max_message_bytes(bytes); }

    /// Any piece of a stream of length-delimited messages.
    void add_bytes(std::string_view bytes);

    /// One whole message.
    void add_message(std::string message, Encoding encoding);

    /// One that is parsed already.
    void add_request(std::shared_ptr<const pb::Request> request, Encoding encoding);

    /// The transport holds this much of the next message.
    void note_partial_message(std::size_t bytes) { pin_.resize(unparsed_bytes() + bytes); }

    /// The transport met a message that is past the limit.
    void add_oversized();
    void end_input();

    /// The next request; null if none has arrived whole.
    const pb::Request* peek();

    /// Takes the request that peek() gave.
    std::shared_ptr<const pb::Request> pop();

    /// Whether peek() is known to have nothing to give.
    [[nodiscard]] bool is_drained() const { return is_drained_; }

    /// Whether more input may come, and there is room for it.
    [[nodiscard]] bool can_take_more() const;
    [[nodiscard]] bool has_ended() const { return ended_; }
    [[nodiscard]] std::size_t pinned_bytes() const { return pin_.bytes(); }

    /// The form of the message that was parsed last, if it was a whole one.
    [[nodiscard]] std::optional<Encoding> encoding() const { return encoding_; }

    /// What was wrong with the input that came after the last request.
    [[nodiscard]] const std::optional<Drop>& fault() const { return fault_; }

private:
    struct Message {
        std::string bytes;
        Encoding encoding = Encoding::binary;
        std::shared_ptr<const pb::Request> parsed{};  ///< In place of the bytes.
    };

    [[nodiscard]] std::size_t unparsed_bytes() const { return decoder_.unread_bytes() + message_bytes_; }
    void note_input();
    void parse_next();
    void parse(std::string_view message, Encoding encoding);
    void fail(DropReason reason, std::string message) {
        fault_ = {reason, pb::ERROR_CODE_MALFORMED, std::move(message)};
    }

    StreamDecoder decoder_;
    std::deque<Message> messages_;
    std::size_t message_bytes_ = 0;
    Pin pin_;

    std::shared_ptr<const pb::Request> next_;
    std::optional<Encoding> encoding_;
    std::optional<Drop> fault_;
    bool is_drained_ = true;
    bool met_oversized_ = false;
    bool ended_ = false;
};

}  // namespace aurasim
