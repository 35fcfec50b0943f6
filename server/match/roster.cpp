#include "server/match/roster.hpp"

#include <algorithm>
#include <utility>
#include <vector>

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

void Roster::flush() const {
    for_each([](MatchClient& client) { client.flush(); });
}

bool Roster::add_waiting(const std::shared_ptr<MatchClient>& client) {
    return waiting_.emplace(client->number(), client).second && waiting_.size() == 1;
}

void Roster::pump_waiting() {
    for (const auto& [number, client] : std::exchange(waiting_, {})) client->pump();
}

std::size_t Roster::view_work() const {
    std::size_t work = 0;
    for_each([&](const MatchClient& client) { work += client.view_work(); });
    return work;
}

void Roster::enforce_view_budget(std::size_t budget) const {
    std::size_t total = view_work();
    if (total <= budget) return;
    std::vector<MatchClient*> costliest_first;
    for_each([&](MatchClient& client) { costliest_first.push_back(&client); });
    std::ranges::stable_sort(costliest_first, std::greater{}, &MatchClient::view_work);
    for (MatchClient* client : costliest_first) {
        if (total <= budget) return;
        total -= client->view_work();
        client->drop({DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                      "the subscription has grown, and the match has no time for it; narrow its filter"});
    }
}

}  // namespace aurasim
