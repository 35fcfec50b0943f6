#include "server/net/tcp_connection.hpp"

#include "server/session/session.hpp"

namespace aurasim {
namespace {

class TcpConnection final : public Transport, public std::enable_shared_from_this<TcpConnection> {
public:
    explicit TcpConnection(Stream stream) : stream_(std::move(stream)) {}

    void start(Lobby& lobby) {
        // The session exists during the handshake, so that the limits on connections and on hello cover it.
        session_ = lobby.connect(shared_from_this(), Encoding::delimited);
        writing_ = true;
        stream_.handshake([self = shared_from_this(), &lobby](const ErrorCode& error, std::size_t /*size*/) {
            const std::shared_ptr<Session> session = self->session_;
            if (!session) return;
            self->writing_ = false;
            if (!error) return self->closing_ ? self->flush() : lobby.greet(*session);
            lobby.metrics().count_drop(DropReason::handshake, self->peer(),
                                       "the TLS handshake failed: " + error.message());
            session->closed();
        });
    }

    [[nodiscard]] const std::string& peer() const override { return stream_.peer(); }
    void move_to(const std::shared_ptr<Loop>& loop) override { stream_.move_to(loop); }

    void read() override {
        reading_ = true;
        stream_.read(asio::buffer(input_),
                     [self = shared_from_this()](const ErrorCode& error, std::size_t size) {
                         self->on_read(error, size);
                     });
    }

    void flush() override {
        while (!writing_ && session_ && (!unwritten_.empty() || take_output())) {
            const std::size_t written = stream_.write_now(unwritten_);
            advance(written);
            if (unwritten_.empty()) continue;
            writing_ = true;
            stream_.write({asio::buffer(unwritten_.data(), unwritten_.size())},
                          [self = shared_from_this()](const ErrorCode& error, std::size_t size) {
                              self->on_written(error, size);
                          });
        }
        if (closing_ && !writing_ && session_) finish();
    }

    void close(CloseCause /*cause*/) override {
        closing_ = true;
        stream_.lift_send_limit();
        flush();
    }

    void abort() override {
        session_.reset();
        stream_.close();
    }

private:
    /// Small messages are joined, so that a tick costs one write.
    bool take_output() {
        constexpr std::size_t joined_bytes = 64 * limits::kibibyte;
        Outbox& outbox = session_->outbox();
        if (outbox.empty()) return false;
        output_ = outbox.pop().bytes;
        if (!outbox.empty() && output_->size() < joined_bytes) {
            std::string joined = *output_;
            while (!outbox.empty() && joined.size() + outbox.front().bytes->size() <= joined_bytes) {
                joined += *outbox.pop().bytes;
            }
            output_ = std::make_shared<const std::string>(std::move(joined));
        }
        unwritten_ = *output_;
        return true;
    }

    void advance(std::size_t written) {
        if (written != 0) session_->wrote(written);
        unwritten_.remove_prefix(written);
        if (!unwritten_.empty()) return;
        output_.reset();
        session_->outbox().note_written();
    }

    void on_read(const ErrorCode& error, std::size_t size) {
        reading_ = false;
        const std::shared_ptr<Session> session = session_;
        if (!session) return;
        if (closing_) return flush();
        if (!error) {
            // Only a client that sends large batches gets a large buffer.
            if (size == input_.size() && size < limits::request_bytes) input_.resize(2 * size);
            return session->receive_bytes({input_.data(), size});
        }
        error == asio::error::connection_reset ? session->closed() : session->end_of_input();
    }

    void on_written(const ErrorCode& error, std::size_t size) {
        writing_ = false;
        const std::shared_ptr<Session> session = session_;
        if (!session) return;
        if (error) return session->closed();
        advance(size);
        closing_ ? flush() : session->wake();
    }

    void finish() {
        if (reading_) return stream_.finish({});
        reading_ = true;
        stream_.finish([self = shared_from_this()](const ErrorCode& /*error*/, std::size_t /*size*/) {
            if (const std::shared_ptr<Session> session = self->session_) session->closed();
        });
    }

    Stream stream_;
    std::shared_ptr<Session> session_;
    std::vector<char> input_ = std::vector<char>(8 * limits::kibibyte);
    std::shared_ptr<const std::string> output_;
    std::string_view unwritten_;
    bool reading_ = false;
    bool writing_ = false;
    bool closing_ = false;
};

}  // namespace

void serve_tcp(Lobby& lobby, Stream stream) {
    std::make_shared<TcpConnection>(std::move(stream))->start(lobby);
}

}  // namespace aurasim
