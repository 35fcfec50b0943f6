#include "server/session/request_throttle.hpp"

#include <utility>

namespace aurasim {

RequestThrottle::RequestThrottle(Match& match, const Grant& grant, const ServerLimits& limits,
                                 Metrics& metrics)
    : match_(match),
      metrics_(metrics),
      is_admin_(grant.access == pb::ACCESS_ADMIN),
      rate_(is_admin_ ? limits.admin_request_rate : limits.request_rate, match.loop()->now()) {}

bool RequestThrottle::admit(const pb::Request& request, Time now) {
    const double cost = cost_of(request);
    const double scan_cost = is_admin_ ? 0 : cost - 1;
    if (!rate_.allows(now) || (scan_cost > 0 && !match_.scan_rate().allows(now))) {
        if (!std::exchange(throttled_, true)) ++metrics_.throttled;
        return false;
    }
    throttled_ = false;
    rate_.spend(cost);
    match_.scan_rate().spend(scan_cost);
    ++metrics_.requests;
    return true;
}

double RequestThrottle::cost_of(const pb::Request& request) const {
    // A request that scans the world or the rules counts as many.
    constexpr double entries_per_request = 1000;
    const pb::Query& query = request.query();
    if (query.has_catalog() || query.has_blight_map() || request.has_list_matches()) return 20;
    const bool scans =
        request.has_subscribe() || query.has_explain() || query.has_list_units() || query.has_reach();
    return 1 + (scans ? static_cast<double>(match_.world().unit_count()) / entries_per_request : 0);
}

}  // namespace aurasim
