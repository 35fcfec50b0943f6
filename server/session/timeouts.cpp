#include "server/session/timeouts.hpp"

#include <fmt/format.h>

#include <utility>

namespace aurasim {

std::optional<Drop> Timeouts::check(Time now, const ResponseWriter& writer, bool awaits_hello) {
    const Subscription* subscription = writer.subscription();
    if (std::exchange(has_written_, false) || !writer.has_output()) last_progress_ = now;
    const double quiet_s = in_seconds(now - last_active_);
    if (awaits_hello && quiet_s > limits_.hello_seconds) {
        return Drop{DropReason::hello_timeout, pb::ERROR_CODE_TIMEOUT,
                    fmt::format("no hello within {} s", limits_.hello_seconds)};
    }
    if (in_seconds(now - last_progress_) > limits_.stall_seconds) {
        return Drop{DropReason::too_slow, pb::ERROR_CODE_TIMEOUT,
                    fmt::format("too slow: it has read nothing for {} s", limits_.stall_seconds)};
    }
    if (subscription != nullptr && subscription->has_lost_its_frames()) {
        return Drop{DropReason::too_slow, pb::ERROR_CODE_TIMEOUT,
                    "too slow: its snapshot or the frames after it are gone before it has read them"};
    }
    if (subscription == nullptr && !writer.has_output() && quiet_s > limits_.idle_seconds) {
        return Drop{DropReason::idle, pb::ERROR_CODE_TIMEOUT,
                    fmt::format("idle for {} s; send ping to stay", limits_.idle_seconds)};
    }
    return std::nullopt;
}

}  // namespace aurasim
