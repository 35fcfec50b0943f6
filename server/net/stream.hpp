#pragma once

#include <algorithm>
#include <boost/asio/async_result.hpp>
#include <boost/asio/buffer.hpp>
#include <boost/container/static_vector.hpp>

#include "server/net/asio.hpp"
#include "server/runtime/loop.hpp"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace aurasim {

using TlsContext = std::shared_ptr<asio::ssl::context>;

/// Loads a certificate chain and its key from PEM files. Throws InputError, also for a key that is
/// encrypted and a certificate that is not valid now.
TlsContext make_server_tls(const std::string& certificate_file, const std::string& key_file);

/// Trusts the system's authorities, or only those in `authority_file` if it is given. Throws InputError.
TlsContext make_client_tls(const std::string& authority_file);

/// Takes any certificate. Only for requests that hold no secret.
TlsContext make_trusting_tls();

/// Whether a TLS handshake failed because the peer sent a plain HTTP request.
bool is_plain_http(const ErrorCode& handshake_error);

/// A socket, with or without TLS.
///
/// A connection starts on the lobby's strand and moves to its match's, but an Asio socket is tied to one
/// executor. So this class binds each operation's handler to the current strand, which can change between
/// operations. Handlers are plain std::functions, so that the TLS and Beast templates are each compiled only
/// once. The socket lives in a shared State that pending operations keep alive.
class Stream {
public:
    using executor_type = Strand;  // NOLINT(readability-identifier-naming)
    using Handler = std::function<void(const ErrorCode&, std::size_t)>;

    Stream(Tcp::socket socket, Strand strand, const TlsContext& tls);
    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&&) = delete;
    ~Stream();

    [[nodiscard]] Strand get_executor() const;
    [[nodiscard]] const std::string& peer() const;
    void move_to(const std::shared_ptr<Loop>& loop);

    /// Does the TLS handshake; without TLS, it calls `handler` at once. A client passes the host whose
    /// certificate it expects.
    void handshake(Handler handler, const std::string& server_host = {});

    void read(asio::mutable_buffer buffer, Handler handler);

    /// Writes as much as the kernel takes without waiting, and returns that count. With TLS it is always 0.
    /// This saves a trip through the event loop for each client and frame.
    std::size_t write_now(std::string_view bytes);

    /// Leaves TLS out from here on. It is for answering a peer that has turned out not to speak TLS.
    void abandon_tls();

    using Buffers = boost::container::static_vector<asio::const_buffer, 8>;
    void write(const Buffers& buffers, Handler handler);

    /// `observer` gets the size of each piece that write() has written, even if Beast's message is not
    /// complete.
    void on_progress(std::function<void(std::size_t)> observer);

    /// Lifts the limit on unsent bytes, so that the kernel takes the final message even for a client that has
    /// stopped reading.
    void lift_send_limit();

    /// Ends the output, with a close_notify under TLS, and reads until the peer ends its own. Closing with
    /// unread input would reset the connection, and could destroy the last message before the peer has read
    /// it. With a read still pending, pass no handler, and call again when that has ended.
    void finish(const Handler& handler);

    /// Closes the socket. Pending operations end with an error.
    void close();

    // These two make it a stream that Beast can use.
    template <class Sequence, class Token>
    auto async_read_some(const Sequence& buffers, Token&& token) {
        asio::mutable_buffer first;
        std::for_each(asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers),
                      [&](asio::mutable_buffer each) {
                          if (first.size() == 0) first = each;
                      });
        read(first, to_handler(std::forward<Token>(token)));
    }

    template <class Sequence, class Token>
    auto async_write_some(const Sequence& sequence, Token&& token) {
        Buffers buffers;
        const auto end = asio::buffer_sequence_end(sequence);
        for (auto next = asio::buffer_sequence_begin(sequence);
             next != end && buffers.size() < Buffers::capacity(); ++next) {
            if (asio::const_buffer(*next).size() != 0) buffers.push_back(*next);
        }
        write(buffers, to_handler(std::forward<Token>(token)));
    }

private:
    /// Beast's handlers can only be moved, and std::function must copy.
    template <class Token>
    static Handler to_handler(Token&& token) {
        return [held = std::make_shared<std::decay_t<Token>>(std::forward<Token>(token))](
                   const ErrorCode& error, std::size_t size) { (*held)(error, size); };
    }

    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace aurasim
