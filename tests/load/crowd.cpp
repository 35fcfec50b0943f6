#include "tests/load/crowd.hpp"

#include <boost/asio/write.hpp>

#include "server/wire/framing.hpp"
#include "sim/base/digest.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::load {

class Crowd::Member {
public:
    Member(Crowd& crowd, Manner manner, std::string match)
        : crowd_(crowd),
          manner_(manner),
          match_(std::move(match)),
          socket_(crowd.context_),
          timer_(crowd.context_) {
        connect();
    }

private:
    void connect() {
        socket_ = Tcp::socket(crowd_.context_);
        socket_.connect(crowd_.server_);
        ErrorCode dropped_already;
        asio::write(socket_, asio::buffer(greeting()), dropped_already);
        // A stalled client cannot see that it was dropped, so it waits out the server's patience.
        manner_ == Manner::stalled ? come_back_after(std::chrono::seconds(45)) : read();
    }

    void come_back_after(Duration time) {
        timer_.expires_after(time);
        timer_.async_wait([this](const ErrorCode& /*cancelled*/) { connect(); });
    }

    void read() {
        socket_.async_read_some(asio::buffer(input_), [this](const ErrorCode& error, std::size_t size) {
            if (error && manner_ == Manner::reading) return static_cast<void>(++crowd_.faults);
            if (error) return socket_.close(), come_back_after(std::chrono::seconds(1));
            if (manner_ == Manner::reading) check({input_.data(), size});
            read();
        });
    }

    std::string greeting() {
        std::string bytes;
        if (manner_ == Manner::silent) return bytes;
        pb::Request hello = test::request_from(R"({"hello": {"protocol": 1}})");
        hello.mutable_hello()->set_match(match_);
        if (manner_ != Manner::garbling || crowd_.random_.one_in(2)) bytes = delimit(hello);
        if (manner_ == Manner::reading) return bytes + delimit(test::request_from(R"({"subscribe": {}})"));
        if (manner_ == Manner::stalled) {
            return bytes + delimit(test::request_from(crowd_.random_.one_in(2)
                                                          ? R"({"subscribe": {"track_every": 1}})"
                                                          : R"({"subscribe": {}})"));
        }
        while (bytes.size() < 2000) bytes += static_cast<char>(crowd_.random_.next());
        return bytes;
    }

    void check(std::string_view bytes) {
        decoder_.feed(bytes);
        while (const auto message = decoder_.next()) {
            if (next_tick_) {
                ++(hash_bytes(*message) == crowd_.frames_.at((*next_tick_)++) ? crowd_.sound_frames
                                                                              : crowd_.faults);
                continue;
            }
            pb::Response response;
            response.ParseFromArray(message->data(), static_cast<int>(message->size()));
            if (response.has_snapshot() && !response.snapshot().more()) {
                next_tick_ = response.snapshot().tick();
            }
        }
    }

    Crowd& crowd_;
    Manner manner_;
    std::string match_;
    Tcp::socket socket_;
    asio::steady_timer timer_;
    std::array<char, 16 * limits::kibibyte> input_{};
    StreamDecoder decoder_{limits::response_bytes};
    std::optional<Tick> next_tick_;
};

Crowd::Crowd(const Address& server, std::vector<std::uint64_t> frames)
    : server_(asio::ip::make_address(server.host), server.port), frames_(std::move(frames)) {}
Crowd::~Crowd() = default;

void Crowd::add(Manner manner, std::size_t count, const std::string& match) {
    for (; count != 0; --count) {
        members_.emplace_back(*this, manner, match);
        context_.poll();
    }
}

void Crowd::run_for(Duration time) {
    context_.restart();
    context_.run_for(time);
}

}  // namespace aurasim::load
