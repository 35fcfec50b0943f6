#include "server/match/client_service.hpp"

#include <utility>

#include "server/match/commands/budgets.hpp"

namespace aurasim {

void ClientService::remove(std::uint64_t number) {
    turns_.forget(number);
    roster_.remove(number);
}

void ClientService::serve(Time stop) {
    for (Time now = loop_.now(); !turns_.empty();) {
        const std::shared_ptr<MatchClient> client = turns_.pop();
        try {
            client->take_turn(stop);
        } catch (const std::exception& error) {
            // Work that changes the world is guarded by the match, so the world is still sound.
            client->drop({DropReason::internal_error, pb::ERROR_CODE_UNAVAILABLE,
                          std::string("the server could not serve this client: ") + error.what()});
        }
        const Time start = std::exchange(now, loop_.now());
        turns_.charge(client, now - start);
        if (now >= stop) break;
    }
    limit_memory(limits_.pinned_bytes);
}

void ClientService::on_tick(std::optional<Time> due) {
    // Views were admitted by an estimate. This bounds what they really take, and they get less in a tick that
    // began late.
    constexpr double seconds_a_step = 1.25 * 20e-9;  // The step of View::work(), with a margin.
    const Duration allowed = std::max<Duration>(
        std::chrono::milliseconds(50), seconds(seconds_a_step * static_cast<double>(limits_.view_work)));
    show_tick(roster_, loop_, due ? std::max(*due + allowed, loop_.now() + allowed / 2) : Time::max());
    limit_memory(limits_.pinned_bytes);
}

void ClientService::do_housekeeping(Time now) {
    roster_.for_each([&](MatchClient& client) { client.check_timeouts(now); });
    enforce_view_budget(roster_, limits_.view_work);
    // A match can drop only its own clients. So every match starts early, and an idle one frees its share
    // too.
    limit_memory(limits_.pinned_bytes / 4 * 3);
}

void ClientService::limit_memory(std::size_t budget) {
    enforce_memory_budget(roster_, budget, static_cast<std::size_t>(metrics_.clients));
}

}  // namespace aurasim
