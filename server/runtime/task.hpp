#pragma once

#include <functional>

namespace aurasim {

using Task = std::function<void()>;

/// Runs tasks one at a time, in order, on some thread.
using Executor = std::function<void(Task)>;

}  // namespace aurasim
