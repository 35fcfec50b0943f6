#pragma once

#include "server/match/match.hpp"
#include "server/session/caller.hpp"
#include "server/session/tokens.hpp"

namespace aurasim {

/// All that a session knows of the server around it. The lobby implements it. Unless noted, any thread may
/// call it.
class SessionHost {
public:
    SessionHost() = default;
    SessionHost(const SessionHost&) = delete;
    SessionHost& operator=(const SessionHost&) = delete;
    virtual ~SessionHost() = default;

    [[nodiscard]] virtual const ServerLimits& limits() const = 0;
    [[nodiscard]] virtual Metrics& metrics() = 0;

    /// The operator can replace the tokens. The version then changes, and is cheap to ask for.
    [[nodiscard]] virtual std::shared_ptr<const Tokens> tokens() const = 0;
    [[nodiscard]] virtual std::uint64_t tokens_version() const = 0;

    /// Where a session lives until its hello.
    [[nodiscard]] virtual const std::shared_ptr<Loop>& loop() const = 0;

    /// The account that all clients of this token share. On a server without tokens, each call makes a new
    /// one.
    virtual std::shared_ptr<Account> account_of(const Tokens::Fingerprint& token, const Grant& grant) = 0;

    /// Null if there is no such match that the sender may join. An empty name is the default match.
    [[nodiscard]] virtual std::shared_ptr<Match> find_for(const Sender& sender,
                                                          const std::string& name) const = 0;

    /// Handles a request about matches, saves or recordings. `reply` runs on any thread.
    virtual void handle(const pb::Request& request, const Caller& caller, const Reply& reply) = 0;

    /// The session has left the host's loop: it moves to a match, or has closed before hello. Call it on that
    /// loop.
    virtual void release_session(std::uint64_t number) = 0;
};

}  // namespace aurasim
