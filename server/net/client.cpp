#include "server/net/client.hpp"

#include <fmt/format.h>

#include "server/net/stream.hpp"
//
#include <boost/asio/connect.hpp>

#include "server/wire/framing.hpp"

namespace aurasim {
namespace {

constexpr Duration connect_timeout = std::chrono::seconds(15);

}  // namespace

struct Client::State {
    ClientOptions options;
    asio::io_context context{};
    std::optional<Stream> stream{};
    StreamDecoder decoder{limits::response_bytes};
    std::vector<char> input = std::vector<char>(64 * limits::kibibyte);
    std::uint32_t last_id = 0;

    struct Result {
        ErrorCode error;
        std::size_t size = 0;
    };

    /// Starts an operation and runs it to its end.
    Result await(const std::function<void(Stream::Handler)>& start, std::optional<Duration> timeout) {
        const auto result = std::make_shared<std::optional<Result>>();
        start([result](const ErrorCode& error, std::size_t size) { *result = {error, size}; });
        context.restart();
        timeout ? context.run_for(*timeout) : context.run();
        if (!*result) {
            fail(
                "it does not answer. Check that an aurasim server listens there, and whether it needs --tls");
        }
        return **result;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("{}: {}", options.address.text(), cause));
    }
};

Client::Client(const ClientOptions& options) : state_(new State{options}) {
    State& state = *state_;
    ErrorCode error;
    Tcp::socket socket(state.context);
    const auto endpoints = Tcp::resolver(state.context)
                               .resolve(options.address.host, std::to_string(options.address.port),
                                        Tcp::resolver::numeric_service, error);
    const auto is_remote = [](const auto& each) {
        return !is_loopback(each.endpoint().address().to_string());
    };
    if (!options.token.empty() && !options.tls && !options.allow_plaintext &&
        std::any_of(endpoints.begin(), endpoints.end(), is_remote)) {
        state.fail(
            "the token would travel in the clear, since this address is not loopback. Connect with --tls or "
            "--tls-ca; on a network that you trust, pass --allow-plaintext");
    }
    const auto connect = [&](const Stream::Handler& done) {
        asio::async_connect(
            socket, endpoints,
            [done](const ErrorCode& outcome, const Tcp::endpoint& /*chosen*/) { done(outcome, 0); });
    };
    if (!error) error = state.await(connect, connect_timeout).error;
    if (error) {
        state.fail(
            fmt::format("cannot connect: {}. Start a server with `aurasim serve`, or name one with --connect",
                        error.message()));
    }

    state.stream.emplace(std::move(socket), asio::make_strand(state.context),
                         options.tls ? make_client_tls(options.tls_authority) : nullptr);
    error =
        state
            .await(
                [&](Stream::Handler done) { state.stream->handshake(std::move(done), options.address.host); },
                connect_timeout)
            .error;
    if (error) {
        state.fail(fmt::format(
            "the TLS handshake failed: {}. For a certificate of your own, pass its authority with --tls-ca",
            error.message()));
    }
}

Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

pb::Welcome Client::hello() {
    pb::Request request;
    request.mutable_hello()->set_protocol(protocol_version);
    request.mutable_hello()->set_token(valid_utf8(state_->options.token));
    request.mutable_hello()->set_match(valid_utf8(state_->options.match));
    send(std::move(request));
    const std::optional<pb::Response> answer = receive(connect_timeout);
    if (answer && answer->has_welcome()) return answer->welcome();
    if (!answer) {
        state_->fail(
            "it closed the connection without a welcome. Check that this is the --listen port, and whether "
            "it needs --tls");
    }
    const bool needs_token = answer->error().code() == pb::ERROR_CODE_UNAUTHENTICATED;
    state_->fail(answer->error().message() + answer->goodbye().reason() +
                 (needs_token
                      ? "; give the token alone, without its role, in AURASIM_TOKEN or with --token-file"
                      : ""));
}

std::uint32_t Client::send(pb::Request request) {
    request.set_id(++state_->last_id);
    send_bytes(delimit(request));
    return request.id();
}

void Client::send_bytes(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto result = state_->await(
            [&](Stream::Handler done) {
                state_->stream->write({asio::buffer(bytes.data(), bytes.size())}, std::move(done));
            },
            std::nullopt);
        if (result.error) state_->fail("the connection was lost: " + result.error.message());
        bytes.remove_prefix(result.size);
    }
}

std::optional<pb::Response> Client::receive(std::optional<Duration> timeout) {
    for (;;) {
        if (const auto message = state_->decoder.next()) {
            pb::Response response;
            if (!response.ParseFromArray(message->data(), static_cast<int>(message->size()))) {
                state_->fail("it does not speak the aurasim protocol. Check that this is the --listen port");
            }
            return response;
        }
        const auto result = state_->await(
            [&](Stream::Handler done) { state_->stream->read(asio::buffer(state_->input), std::move(done)); },
            timeout);
        if (result.error) return std::nullopt;
        state_->decoder.feed({state_->input.data(), result.size});
    }
}

pb::Response Client::call(pb::Request request, const std::function<void(const pb::Response&)>& on_push) {
    const std::uint32_t id = send(std::move(request));
    while (std::optional<pb::Response> response = receive()) {
        if (response->id() == id) return std::move(*response);
        if (response->has_error() || response->has_goodbye()) {
            state_->fail("the server closed the connection: " + response->error().message() +
                         response->goodbye().reason());
        }
        if (on_push) on_push(*response);
    }
    state_->fail("the connection was lost");
}

}  // namespace aurasim
