#include "server/match/turn_queue.hpp"

#include <algorithm>
#include <utility>

namespace aurasim {

void TurnQueue::add(const std::shared_ptr<MatchClient>& client, Position position) {
    Account& account = accounts_[client->number()];
    if (std::exchange(account.is_waiting, true)) return;
    const Duration earliest =
        position == Position::last && !waiting_.empty() ? waiting_.rbegin()->first.first : clock_;
    account.place = {std::max(account.place.first, earliest), ++arrivals_};
    waiting_.emplace(account.place, client);
}

void TurnQueue::forget(std::uint64_t number) {
    const auto account = accounts_.find(number);
    if (account == accounts_.end()) return;
    waiting_.erase(account->second.place);
    accounts_.erase(account);
}

std::shared_ptr<MatchClient> TurnQueue::pop() {
    auto first = waiting_.extract(waiting_.begin());
    clock_ = std::max(clock_, first.key().first);
    accounts_.at(first.mapped()->number()).is_waiting = false;
    return std::move(first.mapped());
}

void TurnQueue::charge(const std::shared_ptr<MatchClient>& client, Duration cost) {
    // The client may have asked for another turn during this one. Its place then moves back.
    Account& account = accounts_.at(client->number());
    auto queued = waiting_.extract(account.place);
    account.place.first += cost;
    if (queued) {
        queued.key() = account.place;
        waiting_.insert(std::move(queued));
    }
    // New clients start at the queue's clock. If that stood still, a stream of them would starve all others.
    clock_ += cost / (4 * (std::ssize(waiting_) + 1));
}

}  // namespace aurasim
