#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "server/match/match.hpp"

namespace aurasim {

inline constexpr std::string_view shutdown_reason = "the server is shutting down";

pb::Response no_such_match(std::string_view name);

/// The server's matches, by name. Making and closing a match both take time on other threads. Meanwhile its
/// name stays in the map with a null match, so that no second match can take the name and its journal files.
/// Unless noted, any thread may call it.
class MatchRegistry {
public:
    /// `loop` is the lobby's.
    MatchRegistry(Loop& loop, const ServerLimits& limits, Metrics& metrics)
        : loop_(loop), limits_(limits), metrics_(metrics) {}

    /// Null if there is none. An empty name is the default match.
    [[nodiscard]] std::shared_ptr<Match> find(const std::string& name) const;
    [[nodiscard]] std::vector<pb::MatchStatus> statuses() const;
    [[nodiscard]] bool is_healthy() const;
    [[nodiscard]] bool is_ready() const;

    /// Holds a name for a match that is about to be made; add() or release() must follow. Returns the error
    /// if it cannot.
    std::optional<pb::Response> reserve(const MatchOptions& options, std::weak_ptr<const void> creator);
    void release(const std::string& name);

    /// Keeps new matches from a name whose journal could not be resumed, since they would overwrite it.
    void set_aside(const std::string& name);

    /// Registers the match and starts it.
    void add(const std::shared_ptr<Match>& match);

    /// Closing::on_clients_gone runs on the lobby's loop, once the name is free. False if there is no such
    /// match, or it is being made or closed.
    bool close(const std::string& name, Match::Closing closing);

    /// Closes the temporary matches whose last client has gone. One that has had no client yet lasts as long
    /// as the connection that created it, and then for the time that a hello may take. A guest's lasts a
    /// minute at most.
    void close_abandoned(Time now);

    /// From now on no name can be reserved.
    void begin_shutdown();

    /// Starts to close every match. Call it again until it is true, which means that none is left.
    bool close_all();

    /// The worst ending of the matches closed so far. Call it on the lobby's loop.
    [[nodiscard]] Ending ending() const { return ending_; }

private:
    struct Temporary {
        bool is_guest = false;
        std::weak_ptr<const void> creator;
        std::optional<Time> creator_gone_at{};
        std::optional<Time> opened_at{};
    };

    Loop& loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    Ending ending_ = Ending::clean;

    mutable std::mutex mutex_;  // Guards the four below.
    std::map<std::string, std::shared_ptr<Match>> matches_;
    std::map<std::string, Temporary> temporary_;
    std::set<std::string> set_aside_;
    bool shutting_down_ = false;
};

}  // namespace aurasim
