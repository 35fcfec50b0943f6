#include "server/cli/serve/serve_network.hpp"

#include <fmt/format.h>

#include "server/cli/inputs.hpp"
#include "server/runtime/embedded.hpp"
#include "sim/base/encoding.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// Refuses an --allow-host or an --allow-origin that can never match, or that would make strangers admins.
void check_site(const Site& site) {
    const auto need_tokens = [&](std::string_view flag, const std::string& value) {
        if (site.has_tokens || names_loopback(value)) return;
        throw InputError(
            fmt::format("{} {}: with no tokens, everyone who comes that way would be an admin. Set tokens "
                        "with --tokens or AURASIM_TOKENS",
                        flag, value));
    };
    for (const std::string& host : site.allowed_hosts) need_tokens("--allow-host", host);
    for (const std::string& origin : site.allowed_origins) {
        if (origin.find("://") == std::string::npos && origin != "null") {
            throw InputError(fmt::format(
                "--allow-origin {} matches no page; write it with its scheme, such as https://example.com",
                origin));
        }
        need_tokens("--allow-origin", origin);
    }
}

}  // namespace

Tokens read_tokens(const ServeOptions& options) {
    Tokens tokens;
    if (!options.tokens.empty()) {
        std::error_code missing;
        const std::filesystem::file_status file = std::filesystem::status(options.tokens, missing);
        if (std::filesystem::is_regular_file(file) &&
            (file.permissions() & (std::filesystem::perms::group_write |
                                   std::filesystem::perms::others_write)) != std::filesystem::perms::none) {
            throw InputError(fmt::format(
                "{0}: other users may write to this file, and so make themselves admins; run chmod 600 {0}",
                options.tokens));
        }
        tokens.add(options.tokens,
                   decode_text_file(options.tokens, read_file(options.tokens, limits::config_bytes)));
    }
    if (const std::string listed = environment("AURASIM_TOKENS"); !listed.empty()) {
        tokens.add("AURASIM_TOKENS", listed);
    }
    return tokens;
}

NetworkOptions network_options(const ServeOptions& options, bool has_tokens) {
    constexpr std::uint16_t default_http_port = 7451;
    NetworkOptions network;
    network.listen = Address::parse(options.listen, "--listen");
    if (options.http.empty()) {
        network.http = {"127.0.0.1", network.listen.port == 0 ? std::uint16_t{0} : default_http_port};
    } else if (options.http != "off") {
        network.http = Address::parse(options.http, "--http");
    }
    network.allow_plaintext = options.allow_plaintext;
    network.end_with_input = options.end_with_input;
    network.systemd_socket = environment("NOTIFY_SOCKET");
    network.tls_certificate = options.tls_certificate;
    network.tls_key = options.tls_key;
    network.threads = options.server_threads;
    network.site = {viewer_files(), options.allowed_hosts, options.allowed_origins, has_tokens};
    check_site(network.site);
    if (!options.tokens.empty()) network.read_tokens = [options] { return read_tokens(options); };
    if (options.agones) {
        const std::string port = environment("AGONES_SDK_HTTP_PORT");
        network.agones = {
            Address::parse("localhost:" + (port.empty() ? "9358" : port), "AGONES_SDK_HTTP_PORT in").port,
            options.agones_idle_seconds};
    }
    return network;
}

}  // namespace aurasim
