#include "server/net/http/http_head.hpp"

#include <algorithm>

#include "server/net/address.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using HeaderName = boost::beast::http::field;

template <class Text>
std::string_view view_of(const Text& text) {
    return {text.data(), text.size()};
}

/// Removes `prefix`, in any letter case, if `text` starts with it.
bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!same_ignoring_case(text.substr(0, prefix.size()), prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// A name or an address, and perhaps a port.
bool is_valid_host(std::string_view text) {
    const std::string host = lower(text);
    const bool is_ipv6 = host.starts_with('[');
    const std::size_t end = host.find_first_not_of(
        is_ipv6 ? "0123456789abcdef:." : "abcdefghijklmnopqrstuvwxyz0123456789-._~%!$&'()*+,;=",
        is_ipv6 ? 1 : 0);
    std::string_view rest = text.substr(std::min(end, text.size()));
    if (text.empty() || end == 0 || (is_ipv6 && !take_prefix(rest, "]"))) return false;
    return rest.empty() ||
           (take_prefix(rest, ":") && rest.find_first_not_of("0123456789") == std::string_view::npos);
}

std::string_view host_header_of(const HttpRequest& request) {
    constexpr unsigned http_1_1 = 11;
    const std::size_t count = request.count(HeaderName::host);
    if (count == 0 && request.version() < http_1_1) return {};
    const std::string_view host = view_of(request[HeaderName::host]);
    if (count != 1 || !is_valid_host(host))
        throw InputError("a request needs exactly one Host header, such as `Host: localhost:7451`");
    return host;
}

bool is_added_by_proxies(std::string_view header) {
    const std::string name = lower(header);
    return name == "forwarded" || name == "via" || name.starts_with("x-forwarded-") || name == "x-real-ip" ||
           name == "true-client-ip" || name == "cf-connecting-ip";
}

}  // namespace

Site::Request read_head(const HttpRequest& request, const std::string& peer) {
    Site::Request head{view_of(request.target()), host_header_of(request)};
    head.path = head.path.substr(0, head.path.find('?'));
    // The host in an absolute target takes the place of the header.
    if (take_prefix(head.path, "http://") || take_prefix(head.path, "https://")) {
        head.host = head.path.substr(0, head.path.find('/'));
        if (!is_valid_host(head.host)) throw InputError("the target has no valid host; send only its path");
        head.path = head.host == head.path ? "/" : head.path.substr(head.host.size());
    }
    if (request.count(HeaderName::origin) != 0) head.origin = view_of(request[HeaderName::origin]);
    if (std::string_view credentials = view_of(request[HeaderName::authorization]);
        take_prefix(credentials, "Bearer "))
        head.token = trim(credentials);
    head.is_from_loopback = is_loopback(Address::parse(peer, "the peer").host);
    head.is_forwarded = std::any_of(request.begin(), request.end(), [](const auto& header) {
        return is_added_by_proxies(view_of(header.name_string()));
    });
    return head;
}

}  // namespace aurasim
