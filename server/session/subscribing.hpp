#pragma once

#include "server/session/response_writer.hpp"
#include "server/session/session_host.hpp"

namespace aurasim {

/// Carries out one client's `subscribe` or `refilter`, within the match's budget for views.
class Subscribing {
public:
    Subscribing(SessionHost& host, Match& match, Viewer viewer, ResponseWriter& writer)
        : host_(host), match_(match), viewer_(viewer), writer_(writer) {}

    void subscribe(std::uint32_t id, const pb::Subscribe& request);
    void refilter(std::uint32_t id, const pb::Refilter& request);

private:
    /// If the subscription makes no sense or costs too much, this answers so and returns null.
    std::unique_ptr<Subscription> make(std::uint32_t id, const pb::Subscribe& request, bool needs_view);

    /// Returns why a view of that many units is refused, or an empty string.
    [[nodiscard]] std::string check_view(std::size_t units) const;

    SessionHost& host_;
    Match& match_;
    Viewer viewer_;
    ResponseWriter& writer_;
};

}  // namespace aurasim
