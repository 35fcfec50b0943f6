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

/// The server's matches, by MatchOptions::key(). Making and closing a match both take time on other threads.
/// Meanwhile its name stays in the map with a null match, so that no second match can take the name and its
/// journal files. Unless noted, any thread may call it.
class MatchRegistry {
public:
    /// `loop` is the lobby's.
    MatchRegistry(Loop& loop, const ServerLimits& limits, Metrics& metrics)
        : loop_(loop), limits_(limits), metrics_(metrics) {}

    /// Null if there is none. An empty name is the default match.
    [[nodiscard]] std::shared_ptr<Match> find(const std::string& name) const;

    /// These two leave out the matches that the sender may not join. A guest's own replays go by their plain
    /// names, and come before another match of such a name.
    [[nodiscard]] std::shared_ptr<Match> find_for(const Sender& sender, const std::string& name) const;
    [[nodiscard]] std::vector<pb::MatchStatus> statuses_for(const Sender& sender) const;

    /// Whether a match with that MatchOptions::id is open.
    [[nodiscard]] bool is_in_play(std::uint64_t id) const;

    /// The tokens that may open replays share ServerLimits::guest_replays equally.
    void set_guest_count(std::size_t count) { guest_count_ = count; }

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

    /// A temporary match closes as its last client leaves. This closes those that no client has joined. Such
    /// a match lasts as long as the connection that created it, and then for the time that a hello may take.
    /// A guest's lasts a minute at most.
    void close_abandoned(Time now);

    /// From now on no name can be reserved.
    void begin_shutdown();

    /// Starts to close every match. Call it again until it is true, which means that none is left.
    bool close_all();

    /// The worst ending of the matches closed so far. Call it on the lobby's loop.
    [[nodiscard]] Ending ending() const { return ending_; }

private:
    struct Temporary {
        std::optional<std::uint64_t> guest;
        std::weak_ptr<const void> creator;
        std::optional<Time> creator_gone_at{};
        std::optional<Time> opened_at{};
    };

    /// Call it with the mutex held.
    [[nodiscard]] std::string check_guest_share(std::uint64_t guest) const;

    Loop& loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    Ending ending_ = Ending::clean;
    std::atomic<std::size_t> guest_count_ = 0;

    mutable std::mutex mutex_;  // Guards the four below.
    std::map<std::string, std::shared_ptr<Match>> matches_;
    std::map<std::string, Temporary> temporary_;
    std::set<std::string> set_aside_;
    bool shutting_down_ = false;
};

}  // namespace aurasim
