#include "server/lobby/lobby.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"

namespace aurasim {

Lobby::Lobby(Setup setup, const Platform& platform)
    : limits_(setup.limits),
      tokens_(std::make_shared<const Tokens>(std::move(setup.tokens))),
      factory_(std::move(setup.matches), platform, limits_, metrics_),
      loop_(platform.make_loop()),
      matches_(*loop_, limits_, metrics_),
      requests_(matches_, factory_, SaveStore(std::move(setup.saves), factory_.rules(), limits_.saves),
                platform.make_background(), limits_, metrics_) {
    matches_.set_guest_count(tokens_->guest_count());
}

std::shared_ptr<const Tokens> Lobby::tokens() const {
    const std::scoped_lock lock(tokens_mutex_);
    return tokens_;
}

void Lobby::set_tokens(Tokens tokens) {
    const std::scoped_lock lock(tokens_mutex_);
    std::erase_if(accounts_, [&](const auto& entry) {
        return tokens.check(entry.first) != tokens_->check(entry.first);
    });
    matches_.set_guest_count(tokens.guest_count());
    tokens_ = std::make_shared<const Tokens>(std::move(tokens));
    ++tokens_version_;
}

std::shared_ptr<Account> Lobby::account_of(const Tokens::Fingerprint& token, const Grant& grant) {
    const std::scoped_lock lock(tokens_mutex_);
    if (const auto found = accounts_.find(token); found != accounts_.end()) return found->second;
    auto account = std::make_shared<Account>(++last_account_, grant.access == pb::ACCESS_ADMIN, limits_);
    if (tokens_->are_required() && tokens_->check(token) == grant) accounts_.emplace(token, account);
    return account;
}

bool Lobby::has_clients_in_matches() const {
    return std::ranges::any_of(matches_.statuses_for({}),
                               [](const pb::MatchStatus& status) { return status.clients() != 0; });
}

void Lobby::open(const std::shared_ptr<Match>& first) {
    std::vector<std::shared_ptr<Match>> all{first};
    for (const std::string& name : factory_.journaled()) {
        if (name == first->name()) continue;
        try {
            all.push_back(
                factory_.open({name}, {World(factory_.rules())}, false, MatchFactory::Resume::as_it_ran));
        } catch (const InputError& error) {
            ++metrics_.storage_failures;
            log::error(fmt::format("match {} cannot be resumed, and is left out: {}", name, error.what()));
            matches_.set_aside(name);
        }
    }
    for (const std::shared_ptr<Match>& match : all) matches_.add(match);
    loop_->post([this] { do_housekeeping(); });
}

std::shared_ptr<Session> Lobby::connect(std::shared_ptr<Transport> transport, Encoding encoding) {
    auto session = std::make_shared<Session>(*this, std::move(transport), encoding, ++last_session_number_);
    awaiting_hello_.add(session);
    ++metrics_.clients;
    return session;
}

void Lobby::greet(Session& session) {
    if (!is_ready()) return session.say_goodbye(std::string(shutdown_reason));
    if (static_cast<std::size_t>(metrics_.clients) <= limits_.connections) return session.wake();
    session.drop(
        {DropReason::too_many_connections, pb::ERROR_CODE_LIMIT,
         fmt::format("the server has {} connections, its limit; try again later", limits_.connections)});
}

void Lobby::do_housekeeping() {
    const Time now = loop_->now();
    awaiting_hello_.for_each([&](MatchClient& session) { session.check_timeouts(now); });
    matches_.close_abandoned(now);
    if (on_shut_down_ && matches_.close_all() && awaiting_hello_.size() == 0) {
        return std::exchange(on_shut_down_, nullptr)(matches_.ending());
    }
    loop_->set_alarm(now + std::chrono::milliseconds(on_shut_down_ ? 5 : 250), [this] { do_housekeeping(); });
}

void Lobby::shut_down(std::function<void(Ending)> done) {
    matches_.begin_shutdown();
    on_shut_down_ = std::move(done);
    awaiting_hello_.for_each([](MatchClient& session) { session.say_goodbye(std::string(shutdown_reason)); });
    do_housekeeping();
}

}  // namespace aurasim
