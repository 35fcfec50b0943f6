#pragma once

#include "server/match/access.hpp"
#include "server/match/match_factory.hpp"
#include "server/match/outbox.hpp"
#include "server/match/transport.hpp"

namespace aurasim {

inline constexpr std::string_view default_match = "default";

/// The server without its sockets: the matches, the saves, and the sessions that have yet to say hello.
class Lobby {
public:
    struct Setup {
        MatchFactory::Setup matches;
        ServerLimits limits{};
        Tokens tokens{};
        std::shared_ptr<Folder> saves{};  ///< If null, they are kept in memory.
    };

    /// It must outlive every task on the platform's loops.
    Lobby(Setup setup, const Platform& platform);

    /// For any thread.
    [[nodiscard]] const ServerLimits& limits() const { return limits_; }
    [[nodiscard]] const Tokens& tokens() const { return tokens_; }
    [[nodiscard]] Metrics& metrics() { return metrics_; }
    [[nodiscard]] const MatchFactory& factory() const { return factory_; }
    [[nodiscard]] const std::shared_ptr<Loop>& loop() const { return loop_; }
    [[nodiscard]] bool is_healthy() const;
    [[nodiscard]] bool is_ready() const;

    /// Null if there is none. An empty name is the default match.
    [[nodiscard]] std::shared_ptr<Match> find(const std::string& name) const;

    /// Starts the default match, and those that the journal has beside it. Throws InputError.
    void open(const std::shared_ptr<Match>& first);

    /// The requests about matches. `reply` runs on any thread.
    void handle(const pb::Request& request, const Grant& grant, const std::string& own_match,
                const Reply& reply);

    /// On the lobby's loop. The caller lets the transport know its session, then calls greet().
    std::shared_ptr<Session> connect(std::shared_ptr<Transport> transport, Encoding encoding);
    void greet(Session& session);
    [[nodiscard]] Roster& roster() { return roster_; }

    /// On the lobby's loop. Closes every match and connection; `done` gets the worst ending.
    void shut_down(std::function<void(Ending)> done);

private:
    void add(const std::shared_ptr<Match>& match);
    void sweep();
    void release(const std::string& name);

    /// False if there is no such match, or it is being made or closed.
    bool close(const std::string& name, const std::string& reason, bool erase, const Task& done);

    /// True once none is left.
    bool close_all_matches();

    // In lobby_requests.cpp.
    [[nodiscard]] pb::Response list(const Grant& grant) const;
    [[nodiscard]] std::vector<std::string> save_names() const;
    void create(const pb::CreateMatch& request, const Reply& reply);
    void save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void restore(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void close_on_request(const std::string& name, const std::string& own_match, const Reply& reply);
    std::optional<pb::Response> reserve(const std::string& name);
    [[nodiscard]] std::optional<World> load(const std::string& name, const Reply& reply);
    void in_background(const Reply& reply, Task work);

    ServerLimits limits_;
    Tokens tokens_;
    Metrics metrics_;
    MatchFactory factory_;
    std::shared_ptr<Folder> saves_;
    std::shared_ptr<Loop> loop_;
    Executor background_;
    Roster roster_;
    std::uint64_t sessions_ = 0;

    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Match>> matches_;  // Null while one is being made or closed.
    bool shutting_down_ = false;

    // On the lobby's loop.
    std::function<void(Ending)> on_shut_down_;
    Ending ending_ = Ending::sound;
};

}  // namespace aurasim
