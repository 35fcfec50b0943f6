#include "server/host/local_connection.hpp"

#include <fmt/format.h>

namespace aurasim {

/// The session's side. Messages wait in `inbox` up to a bound, and after that in the session's outbox.
class LocalConnection::Pipe final : public Transport {
public:
    explicit Pipe(std::shared_ptr<Loop> loop) : loop_(std::move(loop)) {}

    [[nodiscard]] const std::string& peer() const override { return name_; }
    void read() override {}  // The host sends when it likes.
    void move_to(const std::shared_ptr<Loop>& /*loop*/) override {}
    void abort() override { session.reset(); }

    void flush() override {
        constexpr std::size_t most_waiting = 64;
        while (session && !session->outbox().empty() && (closing_ || inbox.size() < most_waiting)) {
            inbox.push_back(session->outbox().pop());
            session->wrote(inbox.back().bytes->size());
            session->outbox().note_written();
        }
        is_backed_up = session && !session->outbox().empty();
    }

    void close(CloseCause /*cause*/) override {
        closing_ = true;
        flush();
        loop_->post([closed = session] { closed->closed(); });
    }

    std::shared_ptr<Session> session;  ///< Null once it has closed.
    std::deque<Encoded> inbox;
    bool is_backed_up = false;

private:
    std::shared_ptr<Loop> loop_;
    std::string name_ = "the host";
    bool closing_ = false;
};

LocalConnection::LocalConnection(Host& host, const std::string& match)
    : host_(host), pipe_(std::make_shared<Pipe>(host.lobby().loop())), match_(host.lobby().find(match)) {
    if (!match_) throw InputError(no_such_match(match).error().message());
    pipe_->session = host.lobby().connect(pipe_, Encoding::binary);
    pb::Request hello;
    hello.mutable_hello()->set_protocol(protocol_version);
    hello.mutable_hello()->set_match(match);
    send(hello.SerializeAsString(), Encoding::binary);
    pb::Response answer;
    if (peek() == nullptr || !answer.ParseFromString(*peek()->bytes) || !answer.has_welcome())
        throw InputError("the match cannot be joined: " + answer.error().message());
    pop();
}

// NOLINTNEXTLINE(bugprone-exception-escape): closing a session throws only when memory has run out.
LocalConnection::~LocalConnection() {
    if (const std::shared_ptr<Session> session = pipe_->session) session->closed();
}

void LocalConnection::send(std::string_view request, Encoding encoding) {
    const std::shared_ptr<Session> session = pipe_->session;
    if (!session) throw InputError("the connection is closed, and so is its match");
    if (request.size() > session->max_message_bytes())
        throw InputError(fmt::format("the request has {} bytes, past the limit of {}", request.size(),
                                     session->max_message_bytes()));
    session->receive_request(parse_request(request, encoding), encoding);
    host_.run();
}

const Encoded* LocalConnection::peek() {
    if (pipe_->inbox.empty()) {
        if (pipe_->is_backed_up && pipe_->session) {
            pipe_->flush();
            pipe_->session->wake();
        }
        host_.run();
    }
    return pipe_->inbox.empty() ? nullptr : &pipe_->inbox.front();
}

void LocalConnection::pop() {
    pipe_->inbox.pop_front();
}

Match& LocalConnection::match() const {
    if (!pipe_->session) throw InputError("the connection is closed, and so is its match");
    return *match_;
}

}  // namespace aurasim
