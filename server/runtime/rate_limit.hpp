#pragma once

#include <algorithm>

#include "server/runtime/clock.hpp"

namespace aurasim {

/// A token bucket that holds one second's worth of credit. A rate of 0 is no limit.
class RateLimit {
public:
    RateLimit() = default;
    RateLimit(double per_second, Time now)
        : per_second_(per_second), credit_(std::max(per_second, 1.0)), updated_(now) {}

    /// False if there is not one credit yet. A greater cost leaves a debt.
    bool take(Time now, double cost = 1) {
        if (per_second_ == 0) return true;
        credit_ = std::min(std::max(per_second_, 1.0), credit_ + in_seconds(now - updated_) * per_second_);
        updated_ = now;
        if (credit_ < 1) return false;
        credit_ -= cost;
        return true;
    }

private:
    double per_second_ = 0;
    double credit_ = 0;
    Time updated_;
};

}  // namespace aurasim
