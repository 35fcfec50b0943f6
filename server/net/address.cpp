#include "server/net/address.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <charconv>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

bool is_numeric_address(const std::string& host) {
    in6_addr ignored{};
    return inet_pton(AF_INET, host.c_str(), &ignored) == 1 ||
           inet_pton(AF_INET6, host.c_str(), &ignored) == 1;
}

bool is_loopback(const std::string& host) {
    constexpr std::size_t ipv4_offset = 12;
    in6_addr address{};
    const bool is_ipv6 = inet_pton(AF_INET6, host.c_str(), &address) == 1;
    if (is_ipv6 && !IN6_IS_ADDR_V4MAPPED(&address)) return IN6_IS_ADDR_LOOPBACK(&address);
    if (!is_ipv6 && inet_pton(AF_INET, host.c_str(), &address.s6_addr[ipv4_offset]) != 1)
        return host == "localhost";
    return address.s6_addr[ipv4_offset] == IN_LOOPBACKNET;
}

Address Address::parse(std::string_view text, std::string_view flag) {
    const std::size_t colon = text.rfind(':');
    Address address;
    std::string_view host = text.substr(0, colon);
    const char* end = text.data() + text.size();
    const auto port =
        std::from_chars(colon == std::string_view::npos ? end : text.data() + colon + 1, end, address.port);
    if (host.empty() || port.ec != std::errc() || port.ptr != end) {
        throw InputError(
            fmt::format("{} {}: write it as HOST:PORT with a port from 0 to 65535, such as 127.0.0.1:7450",
                        flag, quote(text)));
    }
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    address.host = host;
    return address;
}

std::string Address::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                               : fmt::format("[{}]:{}", host, port);
}

}  // namespace aurasim
