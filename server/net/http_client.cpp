#include "server/net/http_client.hpp"

#include "server/net/asio.hpp"
//
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace aurasim {

HttpAnswer http_request(const Address& address, std::string_view method, std::string_view path,
                        std::string_view body) {
    namespace http = boost::beast::http;
    http::request<http::string_body> request;
    request.method_string({method.data(), method.size()});
    request.target({path.data(), path.size()});
    request.set(http::field::host, address.text());
    if (!body.empty()) request.set(http::field::content_type, "application/json");
    request.body() = body;
    request.keep_alive(false);
    request.prepare_payload();

    boost::beast::flat_buffer input;
    http::response<http::string_body> response;
    ErrorCode outcome = asio::error::timed_out;
    try {
        asio::io_context context;
        Tcp::socket socket(context);
        socket.async_connect(
            {asio::ip::make_address(address.host), address.port}, [&](const ErrorCode& connected) {
                if (connected) return static_cast<void>(outcome = connected);
                http::async_write(
                    socket, request, [&](const ErrorCode& /*seen_by_the_read*/, std::size_t /*size*/) {
                        http::async_read(
                            socket, input, response,
                            [&](const ErrorCode& read, std::size_t /*size*/) { outcome = read; });
                    });
            });
        context.run_for(std::chrono::seconds(1));
    } catch (const boost::system::system_error& error) {
        outcome = error.code();
    }
    return outcome ? HttpAnswer{0, outcome.message()} : HttpAnswer{response.result_int(), response.body()};
}

}  // namespace aurasim
