#include "server/net/stream.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <netinet/tcp.h>

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/ssl.hpp>
#include <climits>

#include "server/net/address.hpp"
#include "server/net/loop_threads.hpp"

namespace aurasim {
namespace {

namespace ssl = asio::ssl;

/// The most unsent output that the kernel may hold. The rest waits in the outbox, where it can be counted and
/// dropped.
constexpr int unsent_bytes = 128 * 1024;

void limit_unsent(Tcp::socket& socket, int bytes) {
    ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof(bytes));
}

void require(const ErrorCode& error, const std::string& file, std::string_view what) {
    if (error) {
        throw InputError(
            fmt::format("{}: cannot be used as {} in PEM form: {}", file, what, error.message()));
    }
}

TlsContext make_tls(ssl::context::method method) {
    auto context = std::make_shared<ssl::context>(method);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    return context;
}

std::string text_of(const ASN1_TIME* time) {
    std::tm parts{};
    ASN1_TIME_to_tm(time, &parts);
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", parts);
}

void check_dates(const X509* certificate, const std::string& file) {
    if (const ASN1_TIME* end = X509_get0_notAfter(certificate); X509_cmp_current_time(end) < 0) {
        throw InputError(fmt::format(
            "{}: the certificate expired at {}, so clients would refuse it. Renew it", file, text_of(end)));
    }
    if (const ASN1_TIME* start = X509_get0_notBefore(certificate); X509_cmp_current_time(start) > 0) {
        throw InputError(
            fmt::format("{}: the certificate is not valid before {}. Check this machine's clock, or use "
                        "another certificate",
                        file, text_of(start)));
    }
}

void load_key(ssl::context& context, const std::string& file) {
    // Without a callback, OpenSSL would ask for the passphrase on the terminal.
    const auto is_encrypted = std::make_shared<bool>(false);
    context.set_password_callback(
        [is_encrypted](std::size_t /*size*/, ssl::context::password_purpose /*purpose*/) {
            *is_encrypted = true;
            return std::string();
        });
    ErrorCode error;
    context.use_private_key_file(file, ssl::context::pem, error);
    if (error && *is_encrypted) {
        throw InputError(fmt::format(
            "{0}: the key is encrypted, and a server has nobody to ask for the passphrase. Decrypt it with "
            "`openssl pkey -in {0} -out NEW_FILE`",
            file));
    }
    require(error, file, "that certificate's private key");
}

}  // namespace

TlsContext make_server_tls(const std::string& certificate_file, const std::string& key_file) {
    TlsContext context = make_tls(ssl::context::tls_server);
    ErrorCode error;
    context->use_certificate_chain_file(certificate_file, error);
    require(error, certificate_file, "a certificate");
    check_dates(SSL_CTX_get0_certificate(context->native_handle()), certificate_file);
    load_key(*context, key_file);
    // OpenSSL keeps a key of another type in a slot of its own, and so has not compared the two.
    if (SSL_CTX_check_private_key(context->native_handle()) != 1) {
        throw InputError(fmt::format("{}: this is not the private key of {}", key_file, certificate_file));
    }
    return context;
}

TlsContext make_client_tls(const std::string& authority_file) {
    TlsContext context = make_tls(ssl::context::tls_client);
    ErrorCode error;
    context->set_verify_mode(ssl::verify_peer);
    authority_file.empty() ? context->set_default_verify_paths()
                           : static_cast<void>(context->load_verify_file(authority_file, error));
    require(error, authority_file, "a list of authorities");
    return context;
}

TlsContext make_trusting_tls() {
    return make_tls(ssl::context::tls_client);
}

bool is_plain_http(const ErrorCode& handshake_error) {
    return handshake_error.category() == asio::error::get_ssl_category() &&
           ERR_GET_REASON(static_cast<unsigned>(handshake_error.value())) == SSL_R_HTTP_REQUEST;
}

struct Stream::State {
    State(Tcp::socket connected, Strand first) : socket(std::move(connected)), strand(std::move(first)) {}

    Tcp::socket socket;
    Strand strand;
    TlsContext context;
    std::optional<ssl::stream<Tcp::socket&>> tls;
    std::string peer;
    std::array<char, 1024> discarded{};
    std::function<void(std::size_t)> on_progress;
    bool output_ended = false;

    /// Makes `handler` run on the current strand, and keeps the state alive until then.
    static auto bind(const std::shared_ptr<State>& self, Handler handler) {
        return asio::bind_executor(
            self->strand, [self, handler = std::move(handler)](const ErrorCode& error, std::size_t size = 0) {
                handler(error, size);
            });
    }

    static void end_output(const std::shared_ptr<State>& self) {
        const auto end_tcp = [self](const ErrorCode& /*error*/, std::size_t /*size*/) {
            ErrorCode ignored;
            self->socket.shutdown(Tcp::socket::shutdown_send, ignored);
        };
        if (!self->tls || SSL_is_init_finished(self->tls->native_handle()) == 0) return end_tcp({}, 0);
        // With this flag the close_notify is only sent, and the peer's is not waited for.
        SSL_set_shutdown(self->tls->native_handle(), SSL_RECEIVED_SHUTDOWN);
        self->tls->async_shutdown(bind(self, end_tcp));
    }

    static void discard_input(const std::shared_ptr<State>& self, const Handler& handler) {
        // Once a read has seen the end of the input, Asio waits for a new event before it reads again, and
        // none comes. So this looks for the end itself first.
        ErrorCode ended;
        self->socket.read_some(asio::buffer(self->discarded), ended);
        if (ended && ended != asio::error::would_block)
            return asio::post(self->strand, [handler] { handler({}, 0); });
        self->socket.async_read_some(
            asio::buffer(self->discarded),
            bind(self, [self, handler](const ErrorCode& error, std::size_t /*size*/) {
                error ? handler({}, 0) : discard_input(self, handler);
            }));
    }
};

Stream::Stream(Tcp::socket socket, Strand strand, const TlsContext& tls)
    : state_(std::make_shared<State>(std::move(socket), std::move(strand))) {
    ErrorCode ignored;
    const Tcp::endpoint remote = state_->socket.remote_endpoint(ignored);
    state_->peer = Address{remote.address().to_string(), remote.port()}.text();
    state_->socket.set_option(Tcp::no_delay(true), ignored);
    state_->socket.set_option(Tcp::socket::keep_alive(true), ignored);
    state_->socket.non_blocking(true, ignored);
    limit_unsent(state_->socket, unsent_bytes);
    state_->context = tls;
    if (tls) state_->tls.emplace(state_->socket, *tls);
}

Stream::Stream(Stream&& other) noexcept = default;
Stream::~Stream() = default;

Strand Stream::get_executor() const {
    return state_->strand;
}

const std::string& Stream::peer() const {
    return state_->peer;
}

void Stream::move_to(const std::shared_ptr<Loop>& loop) {
    state_->strand = dynamic_cast<const AsioLoop&>(*loop).strand();
}

void Stream::handshake(Handler handler, const std::string& server_host) {
    if (!state_->tls) return handler({}, 0);
    if (!server_host.empty()) {
        state_->tls->set_verify_callback(ssl::host_name_verification(server_host));
        // RFC 6066 allows only names in SNI.
        if (std::string name = server_host; !is_numeric_address(name)) {
            SSL_ctrl(state_->tls->native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                     name.data());
        }
    }
    state_->tls->async_handshake(server_host.empty() ? ssl::stream_base::server : ssl::stream_base::client,
                                 State::bind(state_, std::move(handler)));
}

void Stream::read(asio::mutable_buffer buffer, Handler handler) {
    if (state_->tls) return state_->tls->async_read_some(buffer, State::bind(state_, std::move(handler)));
    state_->socket.async_read_some(buffer, State::bind(state_, std::move(handler)));
}

std::size_t Stream::write_now(std::string_view bytes) {
    ErrorCode seen_by_the_next_write;
    return state_->tls
               ? 0
               : state_->socket.write_some(asio::buffer(bytes.data(), bytes.size()), seen_by_the_next_write);
}

void Stream::abandon_tls() {
    state_->tls.reset();
}

void Stream::on_progress(std::function<void(std::size_t)> observer) {
    state_->on_progress = std::move(observer);
}

void Stream::write(const Buffers& buffers, Handler handler) {
    if (state_->on_progress) {
        handler = [state = state_.get(), inner = std::move(handler)](const ErrorCode& error,
                                                                     std::size_t size) {
            if (size != 0) state->on_progress(size);
            inner(error, size);
        };
    }
    if (!state_->tls) {
        return state_->socket.async_write_some(buffers, State::bind(state_, std::move(handler)));
    }
    state_->tls->async_write_some(buffers.empty() ? asio::const_buffer() : buffers.front(),
                                  State::bind(state_, std::move(handler)));
}

void Stream::lift_send_limit() {
    limit_unsent(state_->socket, INT_MAX);
}

void Stream::finish(const Handler& handler) {
    if (!std::exchange(state_->output_ended, true)) State::end_output(state_);
    if (handler) State::discard_input(state_, handler);
}

void Stream::close() {
    ErrorCode ignored;
    state_->socket.close(ignored);
}

}  // namespace aurasim
