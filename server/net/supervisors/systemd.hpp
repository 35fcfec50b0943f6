#pragma once

#include <string>
#include <string_view>

namespace aurasim {

/// Sends a state such as `READY=1` to systemd, as sd_notify(3) describes. `socket` is the value of
/// NOTIFY_SOCKET, and nothing is sent if it is empty. A failure is logged.
void notify_systemd(const std::string& socket, std::string_view state);

}  // namespace aurasim
