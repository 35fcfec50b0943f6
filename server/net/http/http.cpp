#include "server/net/http/http.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/http/websocket.hpp"

namespace aurasim {
namespace {

namespace http = boost::beast::http;

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(Lobby& lobby, const Site& site, Stream stream, std::shared_ptr<void> ticket)
        : lobby_(lobby),
          site_(site),
          stream_(std::move(stream)),
          deadline_(stream_.get_executor()),
          ticket_(std::move(ticket)) {
        parser_.header_limit(limits::http_header_bytes);
        parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
    }

    void start() {
        deadline_.expires_after(seconds(lobby_.limits().hello_seconds));
        deadline_.async_wait([self = shared_from_this()](const ErrorCode& /*cancelled*/) {
            if (self->done_) return;
            if (!self->answered_) {
                self->lobby_.metrics().count_drop(DropReason::hello_timeout, self->stream_.peer(),
                                                  "no HTTP request in time");
                self->stream_.write_now(
                    "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
            }
            self->end();
        });
        stream_.handshake([self = shared_from_this()](const ErrorCode& error, std::size_t /*size*/) {
            if (self->done_) return;
            if (!error) return self->read();
            // This is no attempt at TLS, but a health check or a link with the wrong scheme.
            if (is_plain_http(error)) {
                self->stream_.abandon_tls();
                return self->answer({.status = 400, .body = "this port speaks TLS; use https://\n"});
            }
            self->lobby_.metrics().count_drop(DropReason::handshake, self->stream_.peer(),
                                              "the TLS handshake failed: " + error.message());
            self->end();
        });
    }

private:
    void read() {
        // No page takes a body, so none is read.
        http::async_read_header(
            stream_, input_, parser_,
            [self = shared_from_this()](const ErrorCode& error, std::size_t /*size*/) {
                if (self->done_) return;
                if (!error) return self->route(self->parser_.get());
                if (!self->parser_.got_some()) return self->end();
                if (error == http::error::header_limit) {
                    return self->refuse(
                        DropReason::oversized, 431,
                        fmt::format("the headers are past the limit of {} bytes", limits::http_header_bytes));
                }
                self->refuse(DropReason::malformed, 400,
                             "this is no HTTP request that the server takes: " + error.message());
            });
    }

    void route(const HttpRequest& request) {
        Site::Request head;
        try {
            head = read_head(request, stream_.peer());
        } catch (const InputError& error) {
            return refuse(DropReason::malformed, 400, error.what());
        }
        if (const std::optional<Site::Page> refusal = site_.refusal_of(head, *lobby_.tokens())) {
            if (refusal->status == 401)
                response_.set(http::field::www_authenticate, "Bearer realm=\"aurasim\"");
            return refuse(head.path == "/metrics" ? DropReason::unauthenticated : DropReason::foreign_page,
                          refusal->status, refusal->body);
        }
        if (request.method() != http::verb::get && request.method() != http::verb::head) {
            response_.set(http::field::allow, "GET, HEAD");
            return answer({.status = 405, .body = "only GET and HEAD\n"});
        }
        if (head.path != "/ws") return answer(site_.get(lobby_, head.path));
        if (!boost::beast::websocket::is_upgrade(request)) {
            response_.set(http::field::upgrade, "websocket");
            response_.set(http::field::connection, "Upgrade");
            return answer({.status = 426, .body = "this is a WebSocket\n"});
        }
        done_ = true;
        deadline_.cancel();
        serve_websocket(lobby_, std::move(stream_), request);
    }

    void refuse(DropReason reason, unsigned status, const std::string& message) {
        lobby_.metrics().count_drop(reason, stream_.peer(), message);
        answer({.status = status, .body = message + "\n"});
    }

    void answer(Site::Page page) {
        answered_ = true;
        response_.result(page.status);
        response_.keep_alive(false);
        response_.set(http::field::date,
                      fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
        response_.set(http::field::content_type, std::string(page.type));
        response_.set(http::field::cache_control, "no-cache");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Content-Security-Policy",
                      "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'");
        response_.content_length(page.body.size());
        if (parser_.get().method() != http::verb::head) response_.body() = std::move(page.body);
        http::async_write(stream_, response_,
                          [self = shared_from_this()](const ErrorCode& /*error*/, std::size_t /*size*/) {
                              self->stream_.finish(
                                  [self](const ErrorCode& /*error*/, std::size_t /*size*/) { self->end(); });
                          });
    }

    void end() {
        done_ = true;
        deadline_.cancel();
        stream_.close();
    }

    Lobby& lobby_;
    const Site& site_;
    Stream stream_;
    asio::steady_timer deadline_;
    std::shared_ptr<void> ticket_;
    boost::beast::flat_buffer input_;
    http::request_parser<http::empty_body> parser_;
    http::response<http::string_body> response_;
    bool answered_ = false;
    bool done_ = false;
};

}  // namespace

void serve_http(Lobby& lobby, const Site& site, Stream stream, std::shared_ptr<void> ticket) {
    std::make_shared<HttpConnection>(lobby, site, std::move(stream), std::move(ticket))->start();
}

}  // namespace aurasim
