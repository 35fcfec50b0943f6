#pragma once

#include <memory>
#include <optional>

#include "server/net/address.hpp"
#include "server/runtime/clock.hpp"
#include "server/wire/responses.hpp"

namespace aurasim {

struct ClientOptions {
    Address address;
    std::string token{};
    std::string match{};
    bool tls = false;
    std::string tls_authority{};   ///< A PEM file to trust in place of the system's authorities.
    bool allow_plaintext = false;  ///< Lets the token go beyond loopback without TLS.
};

/// A blocking client of the TCP protocol. Its methods throw InputError when the connection fails.
class Client {
public:
    /// Connects. Call hello() next.
    explicit Client(const ClientOptions& options);
    Client(Client&& other) noexcept;
    Client& operator=(Client&& other) noexcept;
    ~Client();

    pb::Welcome hello();

    /// Gives the request the next id, and returns that.
    std::uint32_t send(pb::Request request);
    void send_bytes(std::string_view bytes);

    /// The next message; empty once the server has closed the connection. Waiting longer than `timeout` is an
    /// error.
    std::optional<pb::Response> receive(std::optional<Duration> timeout = std::nullopt);

    /// Sends a request and waits for its answer. Pushed messages that come first go to `on_push`.
    pb::Response call(pb::Request request, const std::function<void(const pb::Response&)>& on_push = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace aurasim
