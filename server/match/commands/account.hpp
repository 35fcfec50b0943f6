#pragma once

#include <limits>
#include <mutex>

#include "server/runtime/rate_limit.hpp"
#include "server/runtime/server_limits.hpp"

namespace aurasim {

/// What one token may still spend. All connections of a token share its account, in whichever matches they
/// are, so more connections give a client no more of the server. Any thread may call it.
class Account {
public:
    Account(std::uint64_t number, bool is_admin, const ServerLimits& limits)
        : number_(number),
          requests_(bucket_of_requests(is_admin ? limits.admin_request_rate : limits.request_rate)),
          work_(bucket_of_work(is_admin ? limits.admin_work_rate : limits.work_rate)) {}

    /// Unique within the server.
    [[nodiscard]] std::uint64_t number() const { return number_; }

    /// False if the request must wait. A batch may count as more requests than there is credit for.
    bool take_requests(Time now, double count) { return take(requests_, now, count, 1); }

    /// The next three count work as World::work() does, in about nanoseconds.
    [[nodiscard]] bool limits_work() const { return !work_.is_unlimited(); }
    /// Charges work that is still to run. False, and nothing is charged, if the credit does not cover it.
    bool take_work(Time now, std::uint64_t work) {
        return take(work_, now, static_cast<double>(work), static_cast<double>(work));
    }
    /// Charges work that has run already, which may leave a debt.
    void owe_work(Time now, std::uint64_t work) {
        take(work_, now, static_cast<double>(work), std::numeric_limits<double>::lowest());
    }

private:
    static RateLimit bucket_of_requests(double per_second) { return {per_second, std::max(per_second, 1.0)}; }
    static RateLimit bucket_of_work(double ms_per_second) {
        return {1e6 * ms_per_second, 1e6 * ms_per_second * limits::saved_work_seconds};
    }

    bool take(RateLimit& bucket, Time now, double cost, double needed) {
        if (bucket.is_unlimited()) return true;
        const std::scoped_lock lock(mutex_);
        return bucket.take(now, cost, needed);
    }

    std::uint64_t number_;
    std::mutex mutex_;
    RateLimit requests_;
    RateLimit work_;
};

}  // namespace aurasim
