#include "server/net/supervisors/systemd.hpp"

#include <fmt/format.h>

#include "server/net/asio.hpp"
//
#include <boost/asio/local/datagram_protocol.hpp>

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

}  // namespace aurasim
