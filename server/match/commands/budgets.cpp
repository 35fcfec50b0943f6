#include "server/match/commands/budgets.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "server/runtime/pin.hpp"

namespace aurasim {
namespace {

struct Cost {
    std::size_t amount = 0;
    MatchClient* client = nullptr;
};

using Measure = std::size_t (MatchClient::*)() const;

/// The clients that cost more than `least`, the costliest first.
std::vector<Cost> costliest(const Roster& clients, Measure measure, std::size_t least = 0) {
    std::vector<Cost> costs;
    clients.for_each([&](MatchClient& client) {
        if (const std::size_t amount = (client.*measure)(); amount > least)
            costs.push_back({amount, &client});
    });
    std::ranges::stable_sort(costs, std::greater{}, &Cost::amount);
    return costs;
}

std::size_t total_of(const std::vector<Cost>& costs) {
    return std::accumulate(costs.begin(), costs.end(), std::size_t{0},
                           [](std::size_t sum, const Cost& cost) { return sum + cost.amount; });
}

void drop_until_within(const std::vector<Cost>& costs, std::size_t total, std::size_t budget,
                       const Drop& cause) {
    for (const Cost& cost : costs) {
        if (total <= budget) return;
        total -= std::min(total, cost.amount);
        cost.client->drop(cause);
    }
}

}  // namespace

void show_tick(const Roster& clients, const Loop& loop, Time deadline) {
    std::vector<Cost> views = costliest(clients, &MatchClient::view_work);
    clients.for_each([](MatchClient& client) {
        if (client.view_work() == 0) client.on_tick();
    });
    for (; !views.empty(); views.pop_back()) {
        MatchClient& client = *views.back().client;
        loop.now() < deadline ? client.on_tick() : client.on_tick_missed();
    }
}

bool has_room_for_view(const Roster& clients, std::size_t work, std::size_t replaced, std::size_t budget) {
    const std::vector<Cost> views = costliest(clients, &MatchClient::view_work);
    if (total_of(views) - replaced + work <= budget) return true;
    return !views.empty() && views.front().amount > 2 * work;
}

void enforce_view_budget(const Roster& clients, std::size_t budget) {
    const std::vector<Cost> views = costliest(clients, &MatchClient::view_work);
    drop_until_within(views, total_of(views), budget,
                      {DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                       "the subscription or the match's load has grown, and the match has no time for it; "
                       "narrow its filter"});
}

void enforce_memory_budget(const Roster& clients, std::size_t budget, std::size_t all_clients) {
    if (Pin::total() <= budget) return;
    const std::size_t share = budget / std::max<std::size_t>(all_clients, 1);
    drop_until_within(costliest(clients, &MatchClient::pinned_bytes, share), Pin::total(), budget,
                      {DropReason::over_memory, pb::ERROR_CODE_LIMIT,
                       "the server is short of memory, and this client holds more than its share; read "
                       "faster, or ask for less"});
}

}  // namespace aurasim
