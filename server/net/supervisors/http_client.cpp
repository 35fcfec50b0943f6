#include "server/net/supervisors/http_client.hpp"

#include "server/net/stream.hpp"
//
#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace aurasim {
namespace {

namespace http = boost::beast::http;

/// One request and its answer, on a connection of their own. Its methods block, and throw
/// boost::system::system_error.
class Exchange {
public:
    /// Every wait is given up soon after `goes_on` is false.
    explicit Exchange(std::function<bool()> goes_on) : goes_on_(std::move(goes_on)) {}

    void send(const Address& address, std::string_view method, std::string_view path, std::string_view body,
              bool tls) {
        const auto endpoints = Tcp::resolver(context_).resolve(address.host, std::to_string(address.port),
                                                               Tcp::resolver::numeric_service);
        await([&](const Stream::Handler& done) {
            asio::async_connect(
                socket_, endpoints,
                [done](const ErrorCode& error, const Tcp::endpoint& /*chosen*/) { done(error, 0); });
        });
        stream_ = std::make_unique<Stream>(std::move(socket_), asio::make_strand(context_),
                                           tls ? make_trusting_tls() : nullptr);
        await([&](const Stream::Handler& done) { stream_->handshake(done, address.host); });

        request_.method_string({method.data(), method.size()});
        request_.target({path.data(), path.size()});
        request_.set(http::field::host, address.text());
        if (!body.empty()) request_.set(http::field::content_type, "application/json");
        request_.body() = body;
        request_.keep_alive(false);
        request_.prepare_payload();
        await([&](const Stream::Handler& done) { http::async_write(*stream_, request_, done); });
    }

    /// Adds to answer(). False once that is complete.
    bool read_some() {
        await([&](const Stream::Handler& done) { http::async_read_some(*stream_, input_, parser_, done); });
        return !parser_.is_done();
    }

    void lift_body_limit() { parser_.body_limit(std::numeric_limits<std::uint64_t>::max()); }
    [[nodiscard]] http::response<http::string_body>& answer() { return parser_.get(); }

private:
    void await(const std::function<void(const Stream::Handler&)>& start) {
        outcome_.reset();
        start([this](const ErrorCode& error, std::size_t /*size*/) { outcome_ = error; });
        context_.restart();
        while (!outcome_ && goes_on_()) context_.run_for(std::chrono::milliseconds(50));
        if (const ErrorCode error = outcome_.value_or(asio::error::timed_out))
            throw boost::system::system_error(error);
    }

    std::function<bool()> goes_on_;
    std::optional<ErrorCode> outcome_;
    boost::beast::flat_buffer input_;
    http::request<http::string_body> request_;
    http::response_parser<http::string_body> parser_;
    asio::io_context context_;  // After all that its pending handlers use.
    Tcp::socket socket_{context_};
    std::unique_ptr<Stream> stream_;
};

}  // namespace

HttpAnswer http_request(const Address& address, std::string_view method, std::string_view path,
                        std::string_view body, bool tls) {
    const Time deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    try {
        Exchange exchange([deadline] { return std::chrono::steady_clock::now() < deadline; });
        exchange.send(address, method, path, body, tls);
        while (exchange.read_some()) {
        }
        return {exchange.answer().result_int(), exchange.answer().body()};
    } catch (const boost::system::system_error& error) {
        return {0, error.code().message()};
    }
}

HttpAnswer http_follow(const Address& address, std::string_view path,
                       const std::function<void(std::string_view)>& on_line,
                       const std::function<bool()>& goes_on) {
    try {
        Exchange exchange(goes_on);
        exchange.lift_body_limit();
        exchange.send(address, "GET", path, {}, false);
        std::string& body = exchange.answer().body();
        for (bool has_more = true; has_more;) {
            has_more = exchange.read_some();
            for (std::size_t end = 0; (end = body.find('\n')) != std::string::npos; body.erase(0, end + 1)) {
                on_line(std::string_view(body).substr(0, end));
            }
        }
        if (!body.empty()) on_line(body);
        return {exchange.answer().result_int(), {}};
    } catch (const boost::system::system_error& error) {
        return {0, error.code().message()};
    }
}

}  // namespace aurasim
