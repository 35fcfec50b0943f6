#include "tests/support/server/side_match.hpp"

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
    const int choice = random.below(12);
    ++requests_;
    is_restoring_ = false;
    asked_spawn_ = 0;
    if (!server.lobby.find("side")) {
        exists_.ask(true), paused_.ask(false), tick_.ask(0);
        ask(server,
            fmt::format(
                R"({{"create_match": {{"match": "side", "step": true, "empty": true, "record": "r{}"}}}})",
                requests_));
    } else if (choice < 2) {
        exists_.ask(false);
        ask(server, R"({"close_match": {"match": "side"}})", choice == 0 ? "side" : "default");
    } else if (choice < 4) {
        paused_.ask(choice == 2);
        ask(server, fmt::format(R"({{"control": {{"match": "side", "paused": {}}}}})", choice == 2));
    } else if (choice < 6) {
        is_saving_ = true;
        ask(server, R"({"save_match": {"save": "s"}})");
    } else if (choice < 10) {
        // A restored world holds the main match's units, whose ids are lower.
        asked_spawn_ = static_cast<UnitId>(2'000'000'000 + requests_);
        tick_.ask(server.lobby.find("side")->status().tick() + 1);
        ask(server,
            fmt::format(
                R"({{"batch": {{"commands": [{{"spawn": {{"unit": {}, "type": "Tree"}}}}], "step": 1}}}})",
                asked_spawn_),
            "side");
    } else {
        is_restoring_ = true;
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
    if (asked_spawn_ != 0 && is_acknowledged) spawned_.push_back(asked_spawn_);
    exists_.settle(is_acknowledged), paused_.settle(is_acknowledged), tick_.settle(is_acknowledged);
    std::exchange(client_, nullptr)->disconnect();
    return is_acknowledged;
}

void SideMatch::check_recordings(Folder& library) const {
    std::vector<UnitId> missing = spawned_;
    for (const std::string& file : library.list()) {
        if (!file.ends_with(".recording")) continue;
        Playback playback{BlockIndex(library.open(file))};
        for (World world = playback.seek(playback.first_tick()); world.tick() < playback.end_tick();
             world.advance()) {
            playback.play(world, nullptr);
            for (const Event& happened : world.events()) std::erase(missing, unit_of(happened));
        }
        insist(playback.mismatch().empty(), playback.mismatch());
    }
    insist(missing.empty(), "a command from before a restore is in no recording");
}

}  // namespace aurasim::test
