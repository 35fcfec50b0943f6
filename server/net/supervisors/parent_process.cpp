#include "server/net/supervisors/parent_process.hpp"

#include <fmt/format.h>

#include "server/net/asio.hpp"
//
#include <poll.h>
#include <unistd.h>
#include <array>
#include <boost/asio/local/datagram_protocol.hpp>
#include <cerrno>

#include "server/runtime/log.hpp"

namespace aurasim {

void notify_systemd(const std::string& socket, std::string_view state) {
    using Datagrams = asio::local::datagram_protocol;
    if (socket.empty()) return;
    // An @ stands for the zero byte that starts a name in the abstract namespace.
    const std::string path = socket.starts_with('@') ? '\0' + socket.substr(1) : socket;
    try {
        asio::io_context context;
        Datagrams::socket(context, Datagrams())
            .send_to(asio::buffer(state.data(), state.size()), Datagrams::endpoint(path));
    } catch (const boost::system::system_error& error) {
        log::warning(fmt::format("cannot send {} to systemd at NOTIFY_SOCKET={}: {}", state, socket,
                                 error.code().message()));
    }
}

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
