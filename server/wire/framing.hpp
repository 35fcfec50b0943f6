#pragma once

#include <google/protobuf/message_lite.h>

#include <optional>
#include <string>
#include <string_view>

namespace aurasim {

/// Encodes a message for a byte stream: its length as a varint, then its bytes.
std::string delimit(const google::protobuf::MessageLite& message);

/// Splits a byte stream into length-delimited messages. The bytes may arrive in pieces of any size.
class StreamDecoder {
public:
    explicit StreamDecoder(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

    [[nodiscard]] std::size_t max_message_bytes() const { return max_message_bytes_; }
    void set_max_message_bytes(std::size_t bytes) { max_message_bytes_ = bytes; }

    void feed(std::string_view bytes);

    /// The next whole message, valid until feed(). Throws InputError as soon as a length is past the limit.
    std::optional<std::string_view> next();

    /// Gives back the memory that a large message took. What next() returned is then no longer valid.
    void free_if_empty();

    [[nodiscard]] bool has_partial_message() const { return unread_bytes() != 0; }
    [[nodiscard]] std::size_t unread_bytes() const { return buffer_.size() - taken_; }

private:
    std::size_t max_message_bytes_;
    std::string buffer_;
    std::size_t taken_ = 0;
};

}  // namespace aurasim
