#include "server/match/roster.hpp"

#include <utility>

namespace aurasim {

void Roster::remove(std::uint64_t number) {
    waiting_.erase(number);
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

bool Roster::add_waiting(const std::shared_ptr<MatchClient>& client) {
    return waiting_.emplace(client->number(), client).second && waiting_.size() == 1;
}

void Roster::wake_waiting() {
    for (const auto& [number, client] : std::exchange(waiting_, {})) client->wake();
}

}  // namespace aurasim
