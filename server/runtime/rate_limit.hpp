#pragma once

#include <algorithm>

#include "server/runtime/clock.hpp"

namespace aurasim {

/// A token bucket: credit flows in at a steady rate, up to a capacity. It starts full. A rate of 0 is no
/// limit.
class RateLimit {
public:
    RateLimit(double per_second, double capacity)
        : per_second_(per_second), capacity_(capacity), credit_(capacity) {}

    [[nodiscard]] bool is_unlimited() const { return per_second_ == 0; }

    /// Takes `cost` if the bucket holds at least `needed`. A cost above the credit leaves a debt.
    bool take(Time now, double cost, double needed) {
        if (is_unlimited()) return true;
        if (now > updated_) credit_ = std::min(capacity_, credit_ + in_seconds(now - updated_) * per_second_);
        updated_ = std::max(updated_, now);
        if (credit_ < needed) return false;
        credit_ -= cost;
        return true;
    }

private:
    double per_second_;
    double capacity_;
    double credit_;
    Time updated_;
};

}  // namespace aurasim
