#pragma once

#include <map>
#include <memory>
#include <utility>

#include "server/match/loop.hpp"

namespace aurasim {

class Session;

/// The sessions that live on one loop.
class Roster {
public:
    void add(std::uint64_t number, std::shared_ptr<Session> session) {
        sessions_.emplace(number, std::move(session));
    }

    void remove(std::uint64_t number) {
        sessions_.erase(number);
        tell_if_empty();
    }

    /// Runs `task` once, as soon as no session is left.
    void when_empty(Task task) {
        on_empty_ = std::move(task);
        tell_if_empty();
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& entry : sessions_) visit(*entry.second);
    }

    [[nodiscard]] std::size_t size() const { return sessions_.size(); }

private:
    void tell_if_empty() {
        if (sessions_.empty() && on_empty_) std::exchange(on_empty_, nullptr)();
    }

    std::map<std::uint64_t, std::shared_ptr<Session>> sessions_;
    Task on_empty_;
};

}  // namespace aurasim
