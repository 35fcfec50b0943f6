#include "server/cli/serve_network.hpp"

#include <fmt/format.h>

#include "server/cli/inputs.hpp"
#include "server/runtime/embedded.hpp"
#include "server/runtime/log.hpp"
#include "sim/base/encoding.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {

Tokens read_tokens(const ServeOptions& options) {
    Tokens tokens;
    if (!options.tokens.empty()) {
        std::error_code missing;
        const std::filesystem::file_status file = std::filesystem::status(options.tokens, missing);
        if (std::filesystem::is_regular_file(file) &&
            (file.permissions() & std::filesystem::perms::others_write) != std::filesystem::perms::none) {
            throw InputError(fmt::format(
                "{0}: other users may write to this file, and so make themselves admins; run chmod 600 {0}",
                options.tokens));
        }
        tokens.add(options.tokens, decode_text_file(read_file(options.tokens, limits::config_bytes)));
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
    network.loopback_only = !has_tokens;
    network.tls_certificate = options.tls_certificate;
    network.tls_key = options.tls_key;
    network.threads = options.server_threads;
    network.site = {viewer_files(), options.allowed_hosts, options.allowed_origins};
    for (const std::string& origin : options.allowed_origins) {
        if (origin.find("://") == std::string::npos && origin != "null") {
            log::warning(fmt::format(
                "--allow-origin {} matches no page; write it with its scheme, such as https://example.com",
                origin));
        }
    }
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
