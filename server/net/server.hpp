#pragma once

#include "server/net/address.hpp"
#include "server/net/http/site.hpp"
#include "server/net/supervisors/agones.hpp"

namespace aurasim {

struct NetworkOptions {
    Address listen;
    std::optional<Address> http;
    bool allow_plaintext = false;  ///< Lets a server with tokens listen beyond loopback without TLS.
    std::string tls_certificate;
    std::string tls_key;
    unsigned threads = 0;  ///< Shared by matches and connections; 0 chooses by the number of cores.
    std::optional<AgonesOptions> agones;
    bool end_with_input = false;  ///< It shuts down when standard input ends.
    std::string systemd_socket;   ///< Gets the news that the server is ready, or stopping.
    Site site;

    /// Reads the tokens again, for SIGHUP. It may throw InputError. Empty if they come from no file.
    std::function<Tokens()> read_tokens;
};

/// The threads, sockets and signals around a Lobby.
class Server {
public:
    /// Binds the ports, so that a taken one is found before any file is written. Throws InputError.
    explicit Server(NetworkOptions options);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Call once. The lobby lives as long as the server.
    Lobby& make_lobby(Lobby::Setup setup);

    [[nodiscard]] const Address& address() const;
    [[nodiscard]] std::optional<Address> http_address() const;

    /// Serves until SIGINT, SIGTERM or an end that the options ask for, then shuts down in good order. A
    /// second signal ends the process at once. SIGHUP reads the tokens and the certificate again.
    Ending run();

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace aurasim
