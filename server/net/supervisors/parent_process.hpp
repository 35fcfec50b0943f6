#pragma once

#include <string>
#include <string_view>
#include <thread>

#include "server/runtime/task.hpp"

/// What the server has to do with the program that started it, be that systemd or a script.
namespace aurasim {

/// Sends a state such as `READY=1` to systemd, as sd_notify(3) describes. `socket` is the value of
/// NOTIFY_SOCKET, and nothing is sent if it is empty. A failure is logged.
void notify_systemd(const std::string& socket, std::string_view state);

/// Reads and discards standard input on a thread of its own, and calls `on_end` there when the input ends. A
/// pipe ends when the program that holds its other end does, even if that program is killed.
class InputWatcher {
public:
    explicit InputWatcher(Task on_end);

private:
    std::jthread thread_;
};

}  // namespace aurasim
