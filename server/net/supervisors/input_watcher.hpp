#pragma once

#include <thread>

#include "server/runtime/task.hpp"

namespace aurasim {

/// Reads and discards standard input on a thread of its own, and calls `on_end` there when the input ends. A
/// pipe ends when the program that holds its other end does, even if that program is killed.
class InputWatcher {
public:
    explicit InputWatcher(Task on_end);

private:
    std::jthread thread_;
};

}  // namespace aurasim
