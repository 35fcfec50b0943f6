#include "tests/support/side_match.hpp"

#include <fmt/format.h>

namespace aurasim::test {

void SideMatch::on_start(FakeServer& server) {
    client_.reset();
    is_saving_ = false;
    const std::shared_ptr<Match> match = server.lobby.find("side");
    insist(exists_.values.contains(match != nullptr),
           match ? "a closed match came back" : "a created match was lost");
    exists_ = {{match != nullptr}};
    if (!match) return;
    insist(paused_.values.contains(match->status().paused()), "an acknowledged pause was lost");
    insist(tick_.values.contains(match->status().tick()), "an acknowledged restore was lost");
    paused_ = {{match->status().paused()}};
    tick_ = {{match->status().tick()}};
}

void SideMatch::ask(FakeServer& server, std::string_view json, std::string_view own_match) {
    client_ = FakeClient::connect(server.lobby);
    client_->send(
        fmt::format(R"({{"hello": {{"protocol": 1, "token": "admin", "match": "{}"}}}})", own_match));
    awaited_id_ = client_->send(json);
}

void SideMatch::act(FakeServer& server, Random& random) {
    if (client_) return;
    const int choice = random.below(8);
    if (!server.lobby.find("side")) {
        exists_.ask(true), paused_.ask(false), tick_.ask(0);
        ask(server, R"({"create_match": {"match": "side", "step": true, "empty": true}})");
    } else if (choice < 2) {
        exists_.ask(false);
        ask(server, R"({"close_match": {"match": "side"}})", choice == 0 ? "side" : "default");
    } else if (choice < 4) {
        paused_.ask(choice == 2);
        ask(server, fmt::format(R"({{"control": {{"match": "side", "paused": {}}}}})", choice == 2));
    } else if (choice < 6) {
        is_saving_ = true;
        ask(server, R"({"save_match": {"save": "s"}})");
    } else {
        tick_.ask(saved_tick_);
        ask(server, R"({"restore_match": {"match": "side", "save": "s"}})");
    }
}

bool SideMatch::take_answer() {
    if (!client_) return false;
    const auto answer = std::ranges::find(client_->received, awaited_id_, &pb::Response::id);
    const bool is_answered = answer != client_->received.end();
    if (!is_answered && !client_->is_closed()) return false;
    const bool is_acknowledged = is_answered && !answer->has_error();
    if (std::exchange(is_saving_, false) && is_acknowledged) saved_tick_ = answer->ok().tick();
    exists_.settle(is_acknowledged), paused_.settle(is_acknowledged), tick_.settle(is_acknowledged);
    std::exchange(client_, nullptr)->disconnect();
    return is_acknowledged;
}

}  // namespace aurasim::test
