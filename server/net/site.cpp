#include "server/net/site.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

std::string name_in(std::string_view host) {
    return lower(host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':')));
}

bool is_address(const std::string& name) {
    in6_addr ignored{};
    return inet_pton(AF_INET, name.c_str(), &ignored) == 1 ||
           inet_pton(AF_INET6, name.c_str(), &ignored) == 1;
}

bool is_among(const std::vector<std::string>& list, std::string_view text) {
    return std::ranges::any_of(list, [&](const std::string& each) { return same_ignoring_case(each, text); });
}

std::string_view type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

Site::Page health_page(bool good, std::string_view otherwise) {
    return good ? Site::Page{.body = "ok\n"}
                : Site::Page{.status = 503, .body = fmt::format("{}\n", otherwise)};
}

}  // namespace

std::string Site::check_host_and_origin(std::string_view host, std::optional<std::string_view> origin) const {
    const std::string name = name_in(host);
    if (!host.empty() && name != "localhost" && !is_address(name) && !is_among(allowed_hosts, name)) {
        return fmt::format("the Host {} is not this server's; if it is, pass it to --allow-host",
                           quote(host));
    }
    if (!origin || is_among(allowed_origins, *origin) ||
        is_among({fmt::format("http://{}", host), fmt::format("https://{}", host)}, *origin))
        return {};
    return fmt::format("the Origin {} is another site; to trust it, pass it to --allow-origin",
                       quote(*origin));
}

Site::Page Site::get(Lobby& lobby, std::string_view path) const {
    if (path == "/healthz") return health_page(lobby.is_healthy(), "a match is stuck");
    if (path == "/readyz") return health_page(lobby.is_ready(), "not taking clients");
    if (path == "/metrics") return {200, "text/plain; version=0.0.4; charset=utf-8", lobby.metrics().text()};
    const auto file = files.find(
        path == "/" ? "index.html" : std::string(path.substr(std::min<std::size_t>(1, path.size()))));
    if (file == files.end()) return {.status = 404, .body = "no such page\n"};
    return {200, type_of(file->first), file->second};
}

}  // namespace aurasim
