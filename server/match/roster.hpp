#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "server/match/match_client.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

/// The clients that live on one loop, in the order in which they connected.
class Roster {
public:
    void add(const std::shared_ptr<MatchClient>& client) { clients_.emplace(client->number(), client); }

    /// Must not be called from within for_each().
    void remove(std::uint64_t number);

    /// Runs `task` once, as soon as no client is left.
    void when_empty(Task task);

    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& entry : clients_) visit(*entry.second);
    }

    [[nodiscard]] bool any_of(bool (MatchClient::*test)() const) const {
        return std::ranges::any_of(clients_, [&](const auto& entry) { return (*entry.second.*test)(); });
    }

    [[nodiscard]] std::size_t size() const { return clients_.size(); }

    /// Notes a client that has work which it cannot do yet. True if it is the first such client.
    bool add_blocked(const std::shared_ptr<MatchClient>& client);
    [[nodiscard]] bool has_blocked() const { return !blocked_.empty(); }
    void wake_blocked();

private:
    using Clients = std::map<std::uint64_t, std::shared_ptr<MatchClient>>;

    void notify_if_empty();

    Clients clients_;
    Clients blocked_;
    Task on_empty_;
};

}  // namespace aurasim
