#include "server/net/http/websocket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/session/session.hpp"

namespace aurasim {

// Beast finds these two by the stream's namespace.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, Stream& stream, Handler&& handler) {
    stream.finish([held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                      const ErrorCode& error, std::size_t /*size*/) { (*held)(error); });
}

void beast_close_socket(Stream& stream) {  // NOLINT(misc-use-internal-linkage)
    stream.close();
}

namespace {

namespace websocket = boost::beast::websocket;

/// The codes of RFC 6455, and IANA's 1013.
websocket::close_code close_code_of(CloseCause cause) {
    switch (cause) {
        case CloseCause::finished: return websocket::close_code::normal;
        case CloseCause::going_away: return websocket::close_code::going_away;
        case CloseCause::malformed: return websocket::close_code::bad_payload;
        case CloseCause::too_large: return websocket::close_code::too_big;
        case CloseCause::refused: return websocket::close_code::policy_error;
        case CloseCause::overloaded: return websocket::close_code::try_again_later;
        case CloseCause::server_error: break;
    }
    return websocket::close_code::internal_error;
}

/// Beast answers another version of WebSocket with a 426 that lacks the headers which RFC 9110 asks of one.
void complete_refusal(websocket::response_type& response) {
    if (response.result() != boost::beast::http::status::upgrade_required) return;
    response.set(boost::beast::http::field::upgrade, "websocket");
    response.set(boost::beast::http::field::connection, "Upgrade, close");
}

class WebSocketConnection final : public Transport, public std::enable_shared_from_this<WebSocketConnection> {
public:
    WebSocketConnection(Stream stream, Lobby& lobby) : socket_(std::move(stream)), metrics_(lobby.metrics()) {
        // This class enforces the size limit in place of Beast, so that the client gets the reason as a
        // message.
        socket_.read_message_max(0);
        socket_.auto_fragment(false);
        socket_.set_option(websocket::stream_base::decorator(complete_refusal));
    }

    void start(Lobby& lobby, const HttpRequest& upgrade) {
        session_ = lobby.connect(shared_from_this(), Encoding::json);
        socket_.next_layer().on_progress([session = std::weak_ptr(session_)](std::size_t size) {
            if (const std::shared_ptr<Session> alive = session.lock()) alive->wrote(size);
        });
        writing_ = true;
        socket_.async_accept(upgrade, [self = shared_from_this(), &lobby](const ErrorCode& error) {
            const std::shared_ptr<Session> session = self->session_;
            if (!session) return;
            self->writing_ = false;
            if (!error) return self->closing_ ? self->flush() : lobby.greet(*session);
            lobby.metrics().count_drop(DropReason::handshake, self->peer(),
                                       "the WebSocket handshake failed: " + error.message());
            session->closed();
        });
    }

    [[nodiscard]] const std::string& peer() const override { return socket_.next_layer().peer(); }
    void move_to(const std::shared_ptr<Loop>& loop) override { socket_.next_layer().move_to(loop); }

    void read() override {
        socket_.async_read_some(input_, session_->max_message_bytes() + 1 - input_.size(),
                                [self = shared_from_this()](const ErrorCode& error, std::size_t /*size*/) {
                                    self->on_read(error);
                                });
    }

    void flush() override {
        if (writing_ || !session_) return;
        if (session_->outbox().empty()) return closing_ ? finish() : void();
        const Encoded message = session_->outbox().pop();
        socket_.text(message.encoding == Encoding::json);
        writing_ = true;
        socket_.async_write(asio::buffer(*message.bytes),
                            [self = shared_from_this(), message](
                                const ErrorCode& error, std::size_t /*size*/) { self->on_written(error); });
    }

    void close(CloseCause cause) override {
        closing_ = true;
        close_code_ = close_code_of(cause);
        socket_.next_layer().lift_send_limit();
        flush();
    }

    void abort() override {
        session_.reset();
        socket_.next_layer().close();
    }

private:
    void on_read(const ErrorCode& error) {
        const std::shared_ptr<Session> session = session_;
        if (!session || closing_) return;
        // Beast has already told the peer of a broken frame, in the close code.
        if (error == websocket::condition::protocol_violation ||
            error == websocket::error::bad_frame_payload) {
            metrics_.count_drop(DropReason::malformed, peer(), error.message());
        }
        if (error) return session->closed();
        if (input_.size() > session->max_message_bytes()) return session->receive_oversized();
        session->receive_part(input_.size());
        if (!socket_.is_message_done()) return read();
        std::string message(static_cast<const char*>(input_.data().data()), input_.size());
        input_.clear();
        if (input_.capacity() > limits::request_bytes) input_.shrink_to_fit();
        session->receive_message(std::move(message), socket_.got_text() ? Encoding::json : Encoding::binary);
    }

    void on_written(const ErrorCode& error) {
        writing_ = false;
        const std::shared_ptr<Session> session = session_;
        if (!session) return;
        if (error) return session->closed();
        session->outbox().note_written();
        closing_ ? flush() : session->wake();
    }

    void finish() {
        writing_ = true;
        socket_.async_close(close_code_, [self = shared_from_this()](const ErrorCode& /*error*/) {
            if (const std::shared_ptr<Session> session = self->session_) {
                session->closed();
            }
        });
    }

    websocket::stream<Stream, false> socket_;
    Metrics& metrics_;
    std::shared_ptr<Session> session_;
    boost::beast::flat_buffer input_;
    bool writing_ = false;
    bool closing_ = false;
    websocket::close_code close_code_ = websocket::close_code::normal;
};

}  // namespace

void serve_websocket(Lobby& lobby, Stream stream, const HttpRequest& upgrade) {
    std::make_shared<WebSocketConnection>(std::move(stream), lobby)->start(lobby, upgrade);
}

}  // namespace aurasim
