#include "server/match/roster.hpp"

#include <utility>

namespace aurasim {

void Roster::remove(std::uint64_t number) {
    blocked_.erase(number);
    clients_.erase(number);
    notify_if_empty();
}

void Roster::when_empty(Task task) {
    on_empty_ = std::move(task);
    notify_if_empty();
}

void Roster::notify_if_empty() {
    if (clients_.empty() && on_empty_) std::exchange(on_empty_, nullptr)();
}

bool Roster::add_blocked(const std::shared_ptr<MatchClient>& client) {
    return blocked_.emplace(client->number(), client).second && blocked_.size() == 1;
}

void Roster::wake_blocked() {
    for (const auto& [number, client] : std::exchange(blocked_, {})) client->wake();
}

}  // namespace aurasim
