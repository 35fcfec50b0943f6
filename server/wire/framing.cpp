#include "server/wire/framing.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include "sim/base/error.hpp"

namespace aurasim {

std::string delimit(const google::protobuf::MessageLite& message) {
    using Coder = google::protobuf::io::CodedOutputStream;
    const std::size_t size = message.ByteSizeLong();
    std::string bytes(Coder::VarintSize64(size) + size, '\0');
    message.SerializeWithCachedSizesToArray(
        Coder::WriteVarint64ToArray(size, reinterpret_cast<std::uint8_t*>(bytes.data())));
    return bytes;
}

void StreamDecoder::feed(std::string_view bytes) {
    buffer_.erase(0, taken_);
    taken_ = 0;
    buffer_.append(bytes);
}

void StreamDecoder::free_if_empty() {
    if (has_partial_message() || buffer_.capacity() <= limits::request_bytes) return;
    std::string().swap(buffer_);
    taken_ = 0;
}

std::optional<std::string_view> StreamDecoder::next() {
    constexpr std::size_t longest_varint = 5;
    const std::string_view rest = std::string_view(buffer_).substr(taken_);
    std::uint64_t size = 0;
    for (std::size_t used = 0; used < rest.size();) {
        const auto byte = static_cast<std::uint8_t>(rest[used]);
        size |= std::uint64_t{byte & 0x7FU} << (7 * used++);
        const bool continues = byte >= 0x80;
        if (size > max_message_bytes_ || (continues && used == longest_varint)) {
            throw InputError(fmt::format("a message is too large: its length is past the limit of {} bytes",
                                         max_message_bytes_));
        }
        if (continues) continue;
        if (rest.size() - used < size) break;
        taken_ += used + size;
        return rest.substr(used, size);
    }
    return std::nullopt;
}

}  // namespace aurasim
