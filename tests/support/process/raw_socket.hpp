#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <string>

#include "tests/support/server/mirror.hpp"

namespace aurasim::test {

/// A plain socket on loopback, for what the project's own clients would never send.
class RawSocket {
public:
    explicit RawSocket(int descriptor = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
        : descriptor_(descriptor) {
        const timeval patience{30, 0};
        ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
    }
    RawSocket(const RawSocket&) = delete;
    RawSocket& operator=(const RawSocket&) = delete;
    ~RawSocket() { ::close(descriptor_); }

    void connect(std::uint16_t port) const {
        sockaddr_in address = loopback(port);
        insist(::connect(descriptor_, generic(address), sizeof(address)) == 0, "cannot connect");
    }

    /// Takes a free port. Connections are refused until listen().
    [[nodiscard]] std::uint16_t bind() const {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof(address);
        insist(::bind(descriptor_, generic(address), size) == 0 &&
                   ::getsockname(descriptor_, generic(address), &size) == 0,
               "cannot bind");
        return ntohs(address.sin_port);
    }
    void listen() const { ::listen(descriptor_, 8); }
    [[nodiscard]] RawSocket accept() const {
        return RawSocket(::accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC));
    }

    void send(std::string_view bytes) const { ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    /// Tells the peer that no more will be sent.
    void end_output() const { ::shutdown(descriptor_, SHUT_WR); }
    [[nodiscard]] int descriptor() const { return descriptor_; }

    /// Fewer only if the connection ends.
    [[nodiscard]] std::string read(std::size_t count) const {
        std::string bytes(count, '\0');
        bytes.resize(count == 0 ? 0
                                : static_cast<std::size_t>(std::max<ssize_t>(
                                      0, ::recv(descriptor_, bytes.data(), count, MSG_WAITALL))));
        return bytes;
    }

    [[nodiscard]] std::string read_through(std::string_view end) const {
        std::string bytes;
        for (std::string next = "?"; !next.empty() && !bytes.ends_with(end); bytes += next) next = read(1);
        return bytes;
    }

private:
    static sockaddr_in loopback(std::uint16_t port) {
        return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    }
    static sockaddr* generic(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

    int descriptor_;
};

}  // namespace aurasim::test
