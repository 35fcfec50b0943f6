#include "server/net/supervisors/input_watcher.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace aurasim {
namespace {

/// Waits a short while for input. Asio is no use here: it would make the input non-blocking for every process
/// that shares it, such as the shell.
bool has_input_ended() {
    constexpr int wait_ms = 200;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, wait_ms) <= 0) return false;
    std::array<char, 4096> discarded{};
    const ssize_t size = ::read(STDIN_FILENO, discarded.data(), discarded.size());
    return size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
}

}  // namespace

InputWatcher::InputWatcher(Task on_end)
    : thread_([on_end = std::move(on_end)](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
              if (has_input_ended()) return on_end();
          }
      }) {}

}  // namespace aurasim
