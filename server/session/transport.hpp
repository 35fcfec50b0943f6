#pragma once

#include <memory>
#include <string>

#include "server/runtime/loop.hpp"

namespace aurasim {

/// What a Session needs of a connection: TCP, WebSocket, or a test's fake. Calls in both directions are made
/// on the session's loop. Before it returns, a method here may only use the session's outbox() and wrote();
/// other calls come from a later task.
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

    /// Ends the connection at once, and makes no more calls to the session.
    virtual void abort() = 0;

    /// Makes later calls to the session run on another loop. Call it only while nothing is being read or
    /// written.
    virtual void move_to(const std::shared_ptr<Loop>& loop) = 0;
};

}  // namespace aurasim
