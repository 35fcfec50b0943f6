#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/runtime/loop.hpp"

namespace aurasim {

/// Why a connection ends, for transports that can say so.
enum class CloseCause : std::uint8_t {
    finished,
    going_away,
    malformed,
    too_large,
    refused,
    overloaded,
    server_error
};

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

    /// Writes from Session::outbox() until it would have to wait, and tells Session::wrote() and
    /// Outbox::note_written(). After a wait it calls Session::wake(), and goes on in the session's next turn.
    virtual void flush() = 0;

    /// Ends the connection once the outbox is empty, then calls Session::closed().
    virtual void close(CloseCause cause) = 0;

    /// Ends the connection at once, and makes no more calls to the session.
    virtual void abort() = 0;

    /// Makes later calls to the session run on another loop. Call it only while nothing is being read or
    /// written.
    virtual void move_to(const std::shared_ptr<Loop>& loop) = 0;
};

}  // namespace aurasim
