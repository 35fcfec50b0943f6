#include "server/net/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "server/net/asio.hpp"
//
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/net/http/http.hpp"
#include "server/net/listener.hpp"
#include "server/net/loop_threads.hpp"
#include "server/net/supervisors/parent_process.hpp"
#include "server/net/tcp_connection.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

/// This many connections past the limit are still accepted, so that they can be told why they are refused. As
/// many again are kept for HTTP requests.
constexpr std::size_t spare_connections = 256;

void allow_all_descriptors() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

Executor queue_in(asio::thread_pool& pool) {
    return [strand = asio::make_strand(pool)](Task task) { asio::post(strand, std::move(task)); };
}

unsigned thread_count(const NetworkOptions& options) {
    return options.threads != 0 ? options.threads : std::max(4U, std::thread::hardware_concurrency());
}

/// Empty if the server may listen on any address.
std::string_view why_loopback_only(const NetworkOptions& options) {
    if (!options.site.has_tokens) {
        return "with no tokens everyone is an admin, so only loopback is allowed. Set tokens with --tokens "
               "or AURASIM_TOKENS";
    }
    if (!options.tls_certificate.empty() || options.allow_plaintext) return {};
    return "without TLS, tokens would travel in the clear. Pass --tls-cert and --tls-key; behind a proxy "
           "that ends TLS, or on a network that you trust, pass --allow-plaintext";
}

void try_to_reload(std::string_view what, const Task& read) {
    try {
        read();
        log::info(fmt::format("read the {} again", what));
    } catch (const std::exception& error) {
        log::error(fmt::format("{}; the server keeps the {} that it had", error.what(), what));
    }
}

}  // namespace

class Server::Parts {
public:
    explicit Parts(NetworkOptions options)
        : options_(std::move(options)), tcp_(context_, options_.listen, why_loopback_only(options_)) {
        allow_all_descriptors();
        if (options_.http) http_.emplace(context_, *options_.http, why_loopback_only(options_));
        if (!options_.tls_certificate.empty()) {
            tls_ = make_server_tls(options_.tls_certificate, options_.tls_key);
        }
    }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    ~Parts() {
        log_threads_.join();
        background_threads_.join();
    }

    Lobby& make_lobby(Lobby::Setup setup) {
        const Platform platform{[this] { return std::make_shared<AsioLoop>(threads_); },
                                [this] { return queue_in(log_threads_); },
                                [this] { return queue_in(background_threads_); },
                                [this] { return std::make_shared<AsioLoop>(guest_threads_); }};
        return lobby_.emplace(std::move(setup), platform);
    }

    [[nodiscard]] const Address& address() const { return tcp_.address(); }
    [[nodiscard]] std::optional<Address> http_address() const {
        return http_ ? std::optional(http_->address()) : std::nullopt;
    }

    Ending run() {
        tcp_.start(strand(), lobby_->metrics(),
                   [this](Tcp::socket socket) { accept_tcp(std::move(socket)); });
        if (http_) {
            http_->start(strand(), lobby_->metrics(),
                         [this](Tcp::socket socket) { accept_http(std::move(socket)); });
        }
        await_end_signal();
        await_hangup();
        std::optional<Agones> agones;
        if (options_.agones) agones.emplace(*options_.agones, agones_hooks());
        std::optional<InputWatcher> input;
        if (options_.end_with_input) input.emplace([this] { lobby_->loop()->post([this] { drain(); }); });
        notify_systemd(options_.systemd_socket, "READY=1");

        const auto keeps_running = asio::make_work_guard(guest_context_);
        std::thread guests;
        if (lobby_->factory().library() != nullptr) guests = std::thread([this] { guest_threads_.run(); });
        threads_.run();
        guest_context_.stop();
        if (guests.joinable()) guests.join();
        return ending_;
    }

private:
    [[nodiscard]] const Strand& strand() const {
        return dynamic_cast<const AsioLoop&>(*lobby_->loop()).strand();
    }

    void await_end_signal() {
        end_signals_.async_wait([this](const ErrorCode& /*error*/, int /*signal*/) {
            // A second signal exits at once, since a stalled disk may be why it was sent.
            end_signals_.async_wait([](const ErrorCode& /*error*/, int /*signal*/) { std::_Exit(2); });
            lobby_->loop()->post([this] { drain(); });
        });
    }

    void await_hangup() {
        hangup_.async_wait([this](const ErrorCode& /*error*/, int /*signal*/) {
            reloads_([this] { reload(); });
            await_hangup();
        });
    }

    void reload() {
        if (options_.read_tokens)
            try_to_reload("tokens", [this] { lobby_->set_tokens(options_.read_tokens()); });
        if (!options_.tls_certificate.empty()) {
            try_to_reload("certificate", [this] {
                lobby_->loop()->post([this, tls = make_server_tls(options_.tls_certificate,
                                                                  options_.tls_key)] { tls_ = tls; });
            });
        } else if (!options_.read_tokens) {
            log::info("SIGHUP: there is no token file and no certificate to read again");
        }
    }

    Agones::Hooks agones_hooks() {
        Agones::Hooks hooks;
        hooks.is_healthy = [this] { return lobby_->is_healthy(); };
        hooks.was_used = [this, seen = std::uint64_t{0}]() mutable {
            const std::uint64_t requests = lobby_->metrics().requests;
            return std::exchange(seen, requests) != requests || lobby_->has_clients_in_matches();
        };
        hooks.on_addresses = [this, given = options_.site.allowed_hosts](std::vector<std::string> hosts) {
            hosts.insert(hosts.end(), given.begin(), given.end());
            lobby_->loop()->post([this, hosts = std::move(hosts)] { options_.site.allowed_hosts = hosts; });
        };
        hooks.on_allocated = [this] {
            if (const std::shared_ptr<Match> match = lobby_->find({}))
                match->loop()->post([match] { match->release(); });
        };
        hooks.shut_down = [this] { lobby_->loop()->post([this] { drain(); }); };
        return hooks;
    }

    void accept_tcp(Tcp::socket socket) {
        Stream stream(std::move(socket), strand(), tls_);
        if (static_cast<std::size_t>(lobby_->metrics().clients) <
            lobby_->limits().connections + spare_connections) {
            return serve_tcp(*lobby_, std::move(stream));
        }
        turn_away(stream, delimit(error_response(pb::ERROR_CODE_LIMIT,
                                                 "the server has too many connections; try again later")));
    }

    void accept_http(Tcp::socket socket) {
        ErrorCode already_gone;
        const asio::ip::address peer = socket.remote_endpoint(already_gone).address();
        Stream stream(std::move(socket), strand(), tls_);
        const auto open = static_cast<std::size_t>(http_ticket_.use_count()) +
                          static_cast<std::size_t>(lobby_->metrics().clients);
        // Each remote address has a limit, so that one cannot crowd out the health checks.
        std::erase_if(http_tickets_, [](const auto& entry) { return entry.second.expired(); });
        std::weak_ptr<void>& held = http_tickets_[peer.to_string()];
        if (open < lobby_->limits().connections + 2 * spare_connections &&
            (peer.is_loopback() || held.use_count() < limits::http_requests_per_peer)) {
            std::shared_ptr<void> ticket = held.lock();
            if (!ticket) held = ticket = std::make_shared<char>();
            return serve_http(
                *lobby_, options_.site, std::move(stream),
                std::make_shared<std::array<std::shared_ptr<void>, 2>>(std::array{ticket, http_ticket_}));
        }
        turn_away(stream,
                  "HTTP/1.1 503 Too Many Connections\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
    }

    void turn_away(Stream& stream, std::string_view final_message) {
        lobby_->metrics().count_drop(DropReason::too_many_connections, stream.peer(),
                                     "the server has too many connections");
        stream.write_now(final_message);
    }

    void drain() {
        if (std::exchange(is_draining_, true)) return;
        log::info("shutting down");
        notify_systemd(options_.systemd_socket, "STOPPING=1");
        tcp_.close();
        lobby_->shut_down([this](Ending ending) {
            ending_ = ending;
            context_.stop();
        });
    }

    // The order matters. Members are destroyed from the last to the first, and the lobby and pending handlers
    // hold strands of the pools above them.
    NetworkOptions options_;
    asio::thread_pool log_threads_{4};
    asio::thread_pool background_threads_{2};
    asio::io_context guest_context_;
    asio::io_context context_;
    LoopThreads guest_threads_{guest_context_, 1};
    LoopThreads threads_{context_, thread_count(options_)};
    Executor reloads_ = queue_in(background_threads_);
    asio::signal_set end_signals_{context_, SIGINT, SIGTERM};
    asio::signal_set hangup_{context_, SIGHUP};
    Listener tcp_;
    std::optional<Listener> http_;
    TlsContext tls_;
    // Each open HTTP request holds this ticket and the one of its address, so their use counts are the
    // numbers of open requests.
    std::shared_ptr<void> http_ticket_ = std::make_shared<char>();
    std::map<std::string, std::weak_ptr<void>> http_tickets_;  // By remote address.
    std::optional<Lobby> lobby_;
    Ending ending_ = Ending::clean;
    bool is_draining_ = false;
};

Server::Server(NetworkOptions options) : parts_(std::make_unique<Parts>(std::move(options))) {}
Server::~Server() = default;

Lobby& Server::make_lobby(Lobby::Setup setup) {
    return parts_->make_lobby(std::move(setup));
}

const Address& Server::address() const {
    return parts_->address();
}

std::optional<Address> Server::http_address() const {
    return parts_->http_address();
}

Ending Server::run() {
    return parts_->run();
}

}  // namespace aurasim
