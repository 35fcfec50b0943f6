#pragma once

#include "server/match/match.hpp"
#include "server/runtime/rate_limit.hpp"

namespace aurasim {

/// Holds one client to its request rate. A request that scans the world also draws on a budget that all of
/// the match's observers and players share.
class RequestThrottle {
public:
    RequestThrottle(Match& match, const Grant& grant, const ServerLimits& limits, Metrics& metrics);

    /// Charges for the request and counts it. False, with nothing charged, if the request must wait.
    bool admit(const pb::Request& request, Time now);

private:
    /// In units of one simple request.
    [[nodiscard]] double cost_of(const pb::Request& request) const;

    Match& match_;
    Metrics& metrics_;
    bool is_admin_;
    RateLimit rate_;
    bool throttled_ = false;  // So that one wait counts once in the metrics.
};

}  // namespace aurasim
