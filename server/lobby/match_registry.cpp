#include "server/lobby/match_registry.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

pb::Response no_such_match(std::string_view name) {
    return error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no match {}", quote(name)));
}

bool MatchRegistry::is_healthy() const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::all_of(matches_,
                               [](const auto& entry) { return !entry.second || entry.second->is_healthy(); });
}

bool MatchRegistry::is_ready() const {
    const std::scoped_lock lock(mutex_);
    return !matches_.empty() && !shutting_down_;
}

std::shared_ptr<Match> MatchRegistry::find(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = matches_.find(name.empty() ? std::string(default_match) : name);
    return found == matches_.end() ? nullptr : found->second;
}

std::shared_ptr<Match> MatchRegistry::find_for(const Sender& sender, const std::string& name) const {
    std::shared_ptr<Match> match =
        sender.account ? find(MatchOptions::guest_key(name, sender.account->number())) : nullptr;
    if (!match) match = find(name);
    return match && may_join(sender, match->options()) ? match : nullptr;
}

std::vector<pb::MatchStatus> MatchRegistry::statuses_for(const Sender& sender) const {
    const std::scoped_lock lock(mutex_);
    std::vector<pb::MatchStatus> all;
    for (const auto& [key, match] : matches_) {
        if (!match || !may_join(sender, match->options())) continue;
        all.push_back(match->status());
        if (sender.grant.access == pb::ACCESS_ADMIN) all.back().set_match(key);
    }
    return all;
}

bool MatchRegistry::is_in_play(std::uint64_t id) const {
    const std::scoped_lock lock(mutex_);
    return id != 0 && std::ranges::any_of(matches_, [&](const auto& entry) {
               return entry.second && entry.second->options().id == id;
           });
}

std::string MatchRegistry::check_guest_share(std::uint64_t guest) const {
    std::size_t own = 0;
    std::size_t all = 0;
    for (const auto& [key, temporary] : temporary_) {
        own += temporary.guest == guest ? 1U : 0U;
        all += temporary.guest ? 1U : 0U;
    }
    if (all >= limits_.guest_replays)
        return fmt::format("observers and players have {} replays open, the limit; try again later", all);
    const std::size_t share =
        std::max<std::size_t>(1, limits_.guest_replays / std::max<std::size_t>(1, guest_count_));
    return own < share
               ? ""
               : fmt::format("this token has {} open, which is its share; close one", counted(own, "replay"));
}

std::optional<pb::Response> MatchRegistry::reserve(const MatchOptions& options,
                                                   std::weak_ptr<const void> creator) {
    const std::string name = options.key();
    const std::scoped_lock lock(mutex_);
    if (shutting_down_) return error_response(pb::ERROR_CODE_UNAVAILABLE, shutdown_reason);
    if (matches_.contains(name) || options.name == default_match) {
        return error_response(pb::ERROR_CODE_INVALID,
                              fmt::format("there is already a match {}", quote(options.name)));
    }
    if (set_aside_.contains(name)) {
        return error_response(
            pb::ERROR_CODE_INVALID,
            fmt::format("the journal has a match {} that could not be resumed; the server's log says why",
                        quote(name)));
    }
    if (matches_.size() >= limits_.matches) {
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("the server has {} matches, its limit", limits_.matches));
    }
    if (const std::string why = options.guest ? check_guest_share(*options.guest) : ""; !why.empty())
        return error_response(pb::ERROR_CODE_LIMIT, why);
    if (options.temporary) temporary_[name] = {options.guest, std::move(creator)};
    matches_.emplace(name, nullptr);
    return std::nullopt;
}

void MatchRegistry::release(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    matches_.erase(name);
    temporary_.erase(name);
}

void MatchRegistry::set_aside(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    set_aside_.insert(name);
}

void MatchRegistry::add(const std::shared_ptr<Match>& match) {
    const std::string key = match->options().key();
    if (match->options().temporary)
        match->when_deserted([this, key] { close(key, {"its last client has gone"}); });
    match->loop()->post([match] { match->start(); });
    const std::scoped_lock lock(mutex_);
    matches_[key] = match;
    ++metrics_.matches;
}

bool MatchRegistry::close(const std::string& name, Match::Closing closing) {
    std::shared_ptr<Match> match;
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = matches_.find(name); found != matches_.end()) {
            match = std::exchange(found->second, nullptr);
        }
    }
    if (!match) return false;
    closing.on_clients_gone = [this, name, is_guest = match->options().guest.has_value(),
                               done = closing.on_clients_gone](Ending ending) {
        loop_.post([this, name, is_guest, done, ending] {
            if (!is_guest) ending_ = std::max(ending_, ending);
            --metrics_.matches;
            release(name);
            if (done) done(ending);
        });
    };
    match->loop()->post([match, closing = std::move(closing)] { match->close(closing); });
    return true;
}

void MatchRegistry::close_abandoned(Time now) {
    std::vector<std::string> abandoned;
    {
        const std::scoped_lock lock(mutex_);
        for (auto& [name, temporary] : temporary_) {
            const std::shared_ptr<Match>& match = matches_.at(name);
            if (!match) continue;
            if (temporary.creator.expired() && !temporary.creator_gone_at) temporary.creator_gone_at = now;
            temporary.opened_at = temporary.opened_at.value_or(now);
            const bool nobody_came =
                in_seconds(now - temporary.creator_gone_at.value_or(now)) > limits_.hello_seconds ||
                (temporary.guest &&
                 now - *temporary.opened_at > std::chrono::seconds(limits::unjoined_replay_seconds));
            if (nobody_came && !match->has_had_clients()) abandoned.push_back(name);
        }
    }
    for (const std::string& name : abandoned) {
        if (close(name, {"no client joined it"}))
            log::info(fmt::format("match {} was closed, as no client joined it", name));
    }
}

void MatchRegistry::begin_shutdown() {
    const std::scoped_lock lock(mutex_);
    shutting_down_ = true;
}

bool MatchRegistry::close_all() {
    std::vector<std::string> names;
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& entry : matches_) names.push_back(entry.first);
    }
    for (const std::string& name : names) close(name, {std::string(shutdown_reason)});
    return names.empty();
}

}  // namespace aurasim
