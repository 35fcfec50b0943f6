#pragma once

#include <memory>
#include <string>

#include "server/runtime/loop.hpp"

namespace aurasim {

/// What a Session needs of a connection: TCP, WebSocket, or a test's fake. All calls, both ways, are made on
/// the session's loop, and none of these calls back into the session before it returns, other than to take
/// from its outbox.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    [[nodiscard]] virtual const std::string& peer() const = 0;

    /// Reads once, and gives it to Session::receive_bytes() or receive_message(), or calls end_of_input().
    virtual void read() = 0;

    /// Takes messages from Session::outbox() as fast as the peer reads, and tells Session::wrote(). When it
    /// has had to wait, it calls Session::pump() afterwards.
    virtual void flush() = 0;

    /// Ends the connection once the outbox is empty, then calls Session::closed().
    virtual void close() = 0;

    /// Ends it at once, and calls nothing more.
    virtual void abort() = 0;

    /// Only while nothing is being read or written.
    virtual void move_to(const std::shared_ptr<Loop>& loop) = 0;
};

}  // namespace aurasim
