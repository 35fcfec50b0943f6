#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "server/match/match_client.hpp"

namespace aurasim {

/// Decides which client is served next, so that all get an equal share of the match's time.
///
/// What a request costs cannot be known before it is done, so each turn is timed and charged afterwards.
/// Every client has a clock of the time that it has used, and the client with the earliest clock goes first.
/// A client that was idle has its clock moved up to the queue's, so it cannot save time up. This is
/// start-time fair queuing. A cheap client waits for one turn of each costly one at most, and usually less.
class TurnQueue {
public:
    enum class Position : std::uint8_t { fair, last };

    /// Does nothing if the client is already waiting.
    void add(const std::shared_ptr<MatchClient>& client, Position position);
    void forget(std::uint64_t number);

    [[nodiscard]] bool empty() const { return waiting_.empty(); }

    /// Takes the next client out of the queue. Call charge() after its turn.
    std::shared_ptr<MatchClient> pop();
    void charge(const std::shared_ptr<MatchClient>& client, Duration cost);

private:
    /// A client's clock, then the order of arrival.
    using Place = std::pair<Duration, std::uint64_t>;

    struct Account {
        Place place{};
        bool is_waiting = false;
    };

    std::map<Place, std::shared_ptr<MatchClient>> waiting_;
    std::unordered_map<std::uint64_t, Account> accounts_;  // By client number.
    Duration clock_{};
    std::uint64_t arrivals_ = 0;
};

}  // namespace aurasim
