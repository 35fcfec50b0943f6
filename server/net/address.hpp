#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace aurasim {

/// Whether `host` is an IPv4 or IPv6 address, and not a name.
bool is_numeric_address(const std::string& host);

/// Whether `host` is `localhost` or a loopback address. No name is looked up.
bool is_loopback(const std::string& host);

struct Address {
    std::string host;
    std::uint16_t port = 0;

    /// Parses `HOST:PORT` or `[IPv6]:PORT`. `flag` names its source in error messages. Throws InputError.
    static Address parse(std::string_view text, std::string_view flag);

    [[nodiscard]] std::string text() const;
};

}  // namespace aurasim
