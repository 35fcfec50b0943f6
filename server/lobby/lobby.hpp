#pragma once

#include "server/lobby/match_registry.hpp"
#include "server/lobby/match_requests.hpp"
#include "server/match/match_factory.hpp"
#include "server/match/roster.hpp"
#include "server/runtime/names.hpp"
#include "server/session/session.hpp"
#include "server/session/session_host.hpp"

namespace aurasim {

/// The server without its sockets. It holds the matches, takes new connections, keeps their sessions until
/// they say hello, and shuts everything down. It has a loop of its own for those sessions.
class Lobby final : public SessionHost {
public:
    struct Setup {
        MatchFactory::Setup matches;
        ServerLimits limits{};
        Tokens tokens{};
        std::shared_ptr<Folder> saves{};  ///< If null, saves are kept in memory.
    };

    /// The lobby must outlive every task on the platform's loops.
    Lobby(Setup setup, const Platform& platform);

    [[nodiscard]] const ServerLimits& limits() const override { return limits_; }
    [[nodiscard]] std::shared_ptr<const Tokens> tokens() const override;
    [[nodiscard]] std::uint64_t tokens_version() const override { return tokens_version_; }
    [[nodiscard]] Metrics& metrics() override { return metrics_; }
    [[nodiscard]] const std::shared_ptr<Loop>& loop() const override { return loop_; }
    std::shared_ptr<Account> account_of(const Tokens::Fingerprint& token, const Grant& grant) override;
    [[nodiscard]] std::shared_ptr<Match> find_for(const Sender& sender,
                                                  const std::string& name) const override {
        return matches_.find_for(sender, name);
    }
    void handle(const pb::Request& request, const Caller& caller, const Reply& reply) override {
        requests_.handle(request, caller, reply);
    }
    void release_session(std::uint64_t number) override { awaiting_hello_.remove(number); }

    /// Any thread may call these six.
    [[nodiscard]] std::shared_ptr<Match> find(const std::string& key) const { return matches_.find(key); }
    [[nodiscard]] const MatchFactory& factory() const { return factory_; }
    [[nodiscard]] bool is_healthy() const { return matches_.is_healthy(); }
    [[nodiscard]] bool is_ready() const { return matches_.is_ready(); }
    [[nodiscard]] bool has_clients_in_matches() const;

    /// Clients whose tokens are gone, or have another role, are dropped before they are served again.
    void set_tokens(Tokens tokens);

    /// Starts `first`, which is the default match, and resumes the journal's other matches. One that cannot
    /// be resumed is logged, and its files are left as they are.
    void open(const std::shared_ptr<Match>& first);

    /// Makes the session of a new connection. Call this and the next two on the lobby's loop.
    std::shared_ptr<Session> connect(std::shared_ptr<Transport> transport, Encoding encoding);

    /// Call it once the transport knows its session and has finished its handshake. The session starts to
    /// read, or is turned away.
    void greet(Session& session);

    /// Closes every match and connection. `done` gets the worst ending of any match.
    void shut_down(std::function<void(Ending)> done);

private:
    /// Checks the timeouts of the sessions here, and moves a shutdown on. It sets the alarm for its next run.
    void do_housekeeping();

    ServerLimits limits_;
    mutable std::mutex tokens_mutex_;  // Guards the three below.
    std::shared_ptr<const Tokens> tokens_;
    std::map<Tokens::Fingerprint, std::shared_ptr<Account>> accounts_;
    std::uint64_t last_account_ = 0;
    std::atomic<std::uint64_t> tokens_version_ = 0;
    Metrics metrics_;
    MatchFactory factory_;
    std::shared_ptr<Loop> loop_;
    MatchRegistry matches_;
    MatchRequests requests_;

    // Used only on the lobby's loop.
    Roster awaiting_hello_;
    std::uint64_t last_session_number_ = 0;
    std::function<void(Ending)> on_shut_down_;
};

}  // namespace aurasim
