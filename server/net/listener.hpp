#pragma once

#include "server/net/address.hpp"
#include "server/net/asio.hpp"
#include "server/runtime/metrics.hpp"

namespace aurasim {

/// Accepts connections on one port. When file descriptors run out, it waits and tries again.
class Listener {
public:
    /// Binds at once. Unless `why_loopback_only` is empty, any address but loopback is refused with that
    /// reason. Throws InputError.
    Listener(asio::io_context& context, const Address& address, std::string_view why_loopback_only);

    /// The bound address. If port 0 was asked for, this has the port that was chosen.
    [[nodiscard]] const Address& address() const { return address_; }

    /// `on_accept` runs on `strand`. Call close() on that strand too.
    void start(const Strand& strand, Metrics& metrics, std::function<void(Tcp::socket)> on_accept);
    void close();

private:
    void accept();

    Tcp::acceptor acceptor_;
    asio::steady_timer pause_;
    Address address_;
    std::optional<Strand> strand_;
    Metrics* metrics_ = nullptr;
    std::function<void(Tcp::socket)> on_accept_;
    Time reported_at_;
};

}  // namespace aurasim
