#pragma once

#include "server/host/host.hpp"

namespace aurasim {

/// A client's connection to a Host. It says hello by itself, as an admin. It throws InputError.
class LocalConnection {
public:
    /// An empty name is the default match. `host` must outlive it.
    LocalConnection(Host& host, const std::string& match);
    LocalConnection(const LocalConnection&) = delete;
    LocalConnection& operator=(const LocalConnection&) = delete;
    ~LocalConnection();

    /// Carries out one request. A malformed one is refused, and the connection stays open.
    void send(std::string_view request, Encoding encoding);

    /// The next message; null if there is none. It is valid until pop().
    const Encoded* peek();
    void pop();

    /// For the calls that go past the protocol. It throws if the match has closed or stopped.
    [[nodiscard]] Match& match() const;

private:
    class Pipe;

    Host& host_;
    std::shared_ptr<Pipe> pipe_;
    std::shared_ptr<Match> match_;
};

}  // namespace aurasim
