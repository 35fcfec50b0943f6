#include "server/net/http/site.hpp"

#include <fmt/format.h>

#include "server/net/address.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// A URL's host and port, or all of a text that has no more than those.
std::string_view authority_of(std::string_view url) {
    if (const std::size_t scheme = url.find("://"); scheme != std::string_view::npos)
        url.remove_prefix(scheme + 3);
    return url.substr(0, url.find('/'));
}

std::string name_in(std::string_view url) {
    const std::string_view host = authority_of(url);
    std::string name =
        lower(host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':')));
    if (name.ends_with('.')) name.pop_back();
    return name;
}

/// As a browser writes it: in lower case, with no path and no default port.
std::string origin_of(std::string_view url) {
    const std::string_view authority = authority_of(url);
    std::string origin = lower({url.begin(), authority.end()});
    if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
        (origin.starts_with("https:") && origin.ends_with(":443")))
        origin.resize(origin.rfind(':'));
    return origin;
}

bool is_among(const std::vector<std::string>& list, std::string_view text,
              std::string (*normalise)(std::string_view)) {
    return std::ranges::find(list, normalise(text), normalise) != list.end();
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

/// The metrics count the units of every match, hidden ones too, so they are only for a role that sees all.
std::optional<Site::Page> refusal_of_metrics(std::string_view token, const Tokens& tokens) {
    const std::optional<Grant> grant = token.empty() ? std::nullopt : tokens.check(token);
    if (grant && grant->access != pb::ACCESS_PLAYER && grant->match.empty()) return std::nullopt;
    return Site::Page{
        .status = grant ? 403U : 401U,
        .body =
            "beyond loopback, /metrics needs the header `Authorization: Bearer TOKEN`, with the "
            "token of an observer or an admin that is not tied to a match"};
}

}  // namespace

bool names_loopback(std::string_view url) {
    return is_loopback(name_in(url));
}

std::optional<Site::Page> Site::refusal_of(const Request& request, const Tokens& tokens) const {
    // Monitors ask by any name that the server has, such as a service's, and these two tell nothing of a
    // match.
    if (request.path == "/healthz" || request.path == "/readyz") return std::nullopt;

    // A proxy connects from loopback too. It shows by a header of its own, or by the Host that it passes on.
    const bool is_direct = request.is_from_loopback && !request.is_forwarded;
    const bool is_local = is_direct && (request.host.empty() || names_loopback(request.host));
    if (request.path == "/metrics") {
        if (has_tokens ? is_local : is_direct) return std::nullopt;
        if (has_tokens) return refusal_of_metrics(request.token, tokens);
    }
    const std::string problem =
        has_tokens || is_local
            ? check_host_and_origin(request.host, request.origin)
            : "this request was forwarded, or its Host is not loopback, and with no tokens everyone is an "
              "admin. Set tokens with --tokens or AURASIM_TOKENS, and pass the server's name to --allow-host";
    if (problem.empty()) return std::nullopt;
    return Page{.status = 403, .body = problem};
}

std::string Site::check_host_and_origin(std::string_view host, std::optional<std::string_view> origin) const {
    const std::string name = name_in(host);
    if (!host.empty() && name != "localhost" && !is_numeric_address(name) &&
        !is_among(allowed_hosts, host, name_in)) {
        return fmt::format("the Host {} is not this server's; if it is, pass it to --allow-host",
                           quote(host));
    }
    const std::vector own{fmt::format("http://{}", host), fmt::format("https://{}", host)};
    if (!origin || is_among(allowed_origins, *origin, origin_of) || is_among(own, *origin, origin_of))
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
