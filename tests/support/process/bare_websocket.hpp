#pragma once

#include "tests/support/process/process.hpp"
#include "tests/support/process/raw_socket.hpp"

namespace aurasim::test {

/// Just enough of a WebSocket client, written apart from the library that the server uses.
class BareWebSocket {
public:
    static constexpr char text = '\x81';
    static constexpr char binary = '\x82';

    explicit BareWebSocket(const RealServer& server, const std::string& headers = "Host: localhost\r\n") {
        socket_.connect(server.http.port);
        socket_.send(
            "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: "
            "AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n" +
            headers + "\r\n");
        answer = socket_.read_through("\r\n\r\n");
    }

    void send(char kind, const std::string& payload) const { socket_.send(frame(kind, payload)); }

    static std::string frame(char kind, const std::string& payload) {
        const std::size_t size = payload.size();
        const std::string length =
            size < 126 ? std::string{static_cast<char>(0x80U | size)}
                       : std::string{'\xFE', static_cast<char>(size >> 8U), static_cast<char>(size)};
        return kind + length + std::string(4, '\0') + payload;
    }

    /// The frame's first byte, then its payload.
    [[nodiscard]] std::string receive() const {
        const auto number = [](char byte) -> std::size_t { return static_cast<std::uint8_t>(byte); };
        const std::string head = socket_.read(2);
        std::size_t size = number(head.at(1));
        if (size == 126) {
            const std::string longer = socket_.read(2);
            size = number(longer.at(0)) * 256 + number(longer.at(1));
        }
        return head[0] + socket_.read(size);
    }

    [[nodiscard]] const RawSocket& socket() const { return socket_; }

    std::string answer;

private:
    RawSocket socket_;
};

}  // namespace aurasim::test
