#include "server/net/listener.hpp"

#include <fmt/format.h>

#include <boost/asio/bind_executor.hpp>

#include "server/runtime/log.hpp"

namespace aurasim {

Listener::Listener(asio::io_context& context, const Address& address, std::string_view why_loopback_only)
    : acceptor_(context), pause_(context) {
    try {
        ErrorCode not_numeric;
        Tcp::endpoint endpoint(
            asio::ip::make_address(address.host == "localhost" ? "127.0.0.1" : address.host, not_numeric),
            address.port);
        if (not_numeric) {
            endpoint = *Tcp::resolver(context).resolve(address.host, std::to_string(address.port)).begin();
        }
        if (!why_loopback_only.empty() && !is_loopback(endpoint.address().to_string()))
            throw InputError(fmt::format("will not listen on {}: {}", address.text(), why_loopback_only));
        acceptor_.open(endpoint.protocol());
        acceptor_.set_option(Tcp::acceptor::reuse_address(true));
        acceptor_.bind(endpoint);
        acceptor_.listen(Tcp::acceptor::max_listen_connections);
        address_ = {endpoint.address().to_string(), acceptor_.local_endpoint().port()};
    } catch (const boost::system::system_error& error) {
        throw InputError(
            fmt::format("cannot listen on {}: {}. Choose another address with --listen or --http; port 0 "
                        "takes a free one",
                        address.text(), error.code().message()));
    }
}

void Listener::start(const Strand& strand, Metrics& metrics, std::function<void(Tcp::socket)> on_accept) {
    strand_ = strand;
    metrics_ = &metrics;
    on_accept_ = std::move(on_accept);
    accept();
}

void Listener::close() {
    ErrorCode ignored;
    acceptor_.close(ignored);
}

void Listener::accept() {
    if (!acceptor_.is_open()) return;
    acceptor_.async_accept(asio::bind_executor(*strand_, [this](const ErrorCode& error, Tcp::socket socket) {
        if (!acceptor_.is_open()) return;
        if (!error) {
            on_accept_(std::move(socket));
            return accept();
        }
        // The connection stays in the kernel's queue, so trying again at once would spin.
        ++metrics_->accept_failures;
        const Time now = std::chrono::steady_clock::now();
        if (now - reported_at_ > std::chrono::seconds(5)) {
            reported_at_ = now;
            log::warning(fmt::format("cannot accept on {}: {}; new connections wait", address_.text(),
                                     error.message()));
        }
        pause_.expires_after(std::chrono::milliseconds(100));
        pause_.async_wait(
            asio::bind_executor(*strand_, [this](const ErrorCode& /*cancelled*/) { accept(); }));
    }));
}

}  // namespace aurasim
