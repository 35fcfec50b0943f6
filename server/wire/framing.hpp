#pragma once

#include <google/protobuf/message_lite.h>

#include <optional>
#include <string>
#include <string_view>

namespace aurasim {

/// A message after its length as a varint.
std::string delimit(const google::protobuf::MessageLite& message);

/// Cuts a byte stream into messages, however it arrives.
class StreamDecoder {
public:
    explicit StreamDecoder(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

    void feed(std::string_view bytes);

    /// The next whole message, valid until feed(). Throws InputError as soon as a length is past the limit.
    std::optional<std::string_view> next();

    [[nodiscard]] bool has_partial_message() const { return taken_ < buffer_.size(); }

private:
    std::size_t max_message_bytes_;
    std::string buffer_;
    std::size_t taken_ = 0;
};

}  // namespace aurasim
