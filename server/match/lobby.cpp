#include "server/match/lobby.hpp"

#include <fmt/format.h>

#include "server/match/session.hpp"
#include "server/record/memory.hpp"

namespace aurasim {
namespace {

constexpr std::string_view farewell = "the server is shutting down";

}  // namespace

Lobby::Lobby(Setup setup, const Platform& platform)
    : limits_(setup.limits),
      tokens_(std::move(setup.tokens)),
      factory_(std::move(setup.matches), platform, limits_, metrics_),
      saves_(setup.saves ? setup.saves : std::make_shared<MemoryFolder>()),
      loop_(platform.make_loop()),
      background_(platform.make_background()) {}

bool Lobby::is_healthy() const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::all_of(matches_,
                               [](const auto& entry) { return !entry.second || entry.second->is_healthy(); });
}

bool Lobby::is_ready() const {
    const std::scoped_lock lock(mutex_);
    return !matches_.empty() && !shutting_down_;
}

std::shared_ptr<Match> Lobby::find(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = matches_.find(name.empty() ? std::string(default_match) : name);
    return found == matches_.end() ? nullptr : found->second;
}

void Lobby::open(const std::shared_ptr<Match>& first) {
    std::vector<std::shared_ptr<Match>> all{first};
    for (const std::string& name : factory_.journaled()) {
        if (name != first->name()) {
            all.push_back(
                factory_.open({name}, World(factory_.rules()), false, MatchFactory::Resume::as_it_ran));
        }
    }
    for (const std::shared_ptr<Match>& match : all) add(match);
    loop_->post([this] { sweep(); });
}

void Lobby::add(const std::shared_ptr<Match>& match) {
    match->loop()->post([match] { match->start(); });
    const std::scoped_lock lock(mutex_);
    matches_[match->name()] = match;
    ++metrics_.matches;
}

std::shared_ptr<Session> Lobby::connect(std::shared_ptr<Transport> transport, Encoding encoding) {
    auto session = std::make_shared<Session>(*this, std::move(transport), encoding, ++sessions_);
    roster_.add(session->number(), session);
    ++metrics_.clients;
    return session;
}

void Lobby::greet(Session& session) {
    if (!is_ready()) return session.say_goodbye(std::string(farewell));
    if (static_cast<std::size_t>(metrics_.clients) <= limits_.connections) return session.pump();
    session.drop(
        DropReason::too_many_connections, pb::ERROR_CODE_LIMIT,
        fmt::format("the server has {} connections, its limit; try again later", limits_.connections));
}

void Lobby::sweep() {
    const Time now = loop_->now();
    roster_.for_each([&](Session& session) { session.check_timeouts(now); });
    if (on_shut_down_ && close_all_matches() && roster_.size() == 0) {
        return std::exchange(on_shut_down_, nullptr)(ending_);
    }
    loop_->set_alarm(now + std::chrono::milliseconds(on_shut_down_ ? 5 : 250), [this] { sweep(); });
}

void Lobby::shut_down(std::function<void(Ending)> done) {
    {
        const std::scoped_lock lock(mutex_);
        shutting_down_ = true;
    }
    on_shut_down_ = std::move(done);
    roster_.for_each([](Session& session) { session.say_goodbye(std::string(farewell)); });
    sweep();
}

bool Lobby::close_all_matches() {
    std::vector<std::string> names;
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& entry : matches_) names.push_back(entry.first);
    }
    for (const std::string& name : names) close(name, std::string(farewell), false, {});
    return names.empty();
}

bool Lobby::close(const std::string& name, const std::string& reason, bool erase, const Task& done) {
    std::shared_ptr<Match> match;
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = matches_.find(name); found != matches_.end()) {
            match = std::exchange(found->second, nullptr);
        }
    }
    if (!match) return false;
    const auto forget = [this, name, done](Ending ending) {
        loop_->post([this, name, done, ending] {
            ending_ = std::max(ending_, ending);
            --metrics_.matches;
            release(name);
            if (done) done();
        });
    };
    match->loop()->post([match, reason, erase, forget] { match->close(reason, erase, forget); });
    return true;
}

void Lobby::release(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    matches_.erase(name);
}

}  // namespace aurasim
