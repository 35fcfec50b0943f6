#pragma once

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

}  // namespace aurasim
