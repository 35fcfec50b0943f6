#pragma once

#include "server/match/match_client.hpp"
#include "server/session/hello.hpp"
#include "server/session/request_handler.hpp"
#include "server/session/request_reader.hpp"
#include "server/session/response_writer.hpp"
#include "server/session/timeouts.hpp"
#include "server/session/transport.hpp"

namespace aurasim {

/// One client's connection, whatever transport carries it.
///
/// A client must not be able to delay a match, or to make the server's memory grow. So a session reads only a
/// little ahead of its requests, makes no more output while its outbox is full, and works only in the turns
/// that its match gives it. It starts on the host's loop and moves to its match's loop at hello, so it needs
/// no lock.
///
/// This class decides what runs next. Requests pass from RequestReader to RequestHandler, and all output goes
/// through ResponseWriter. A session that cannot go on is woken by what it waits for:
///
/// - input, or room for output: the transport;
/// - an answer: the task from wait();
/// - its request rate, or the disk during a step: Match::wake_soon().
class Session final : public MatchClient, public std::enable_shared_from_this<Session> {
public:
    Session(SessionHost& host, std::shared_ptr<Transport> transport, Encoding encoding, std::uint64_t number);

    // The transport calls these. After one of the first five the session may be on another loop, so the
    // caller must not touch it again in that task.
    void receive_bytes(std::string_view bytes);
    void receive_message(std::string message, Encoding encoding);
    void receive_request(std::shared_ptr<const pb::Request> request, Encoding encoding);
    void receive_oversized();
    void end_of_input();
    void receive_part(std::size_t bytes_so_far);  ///< Of a message that the transport is gathering.
    [[nodiscard]] std::size_t max_message_bytes() const { return reader_.max_message_bytes(); }
    [[nodiscard]] Outbox& outbox() { return writer_.outbox(); }
    void wrote(std::size_t bytes);
    void closed();

    [[nodiscard]] std::uint64_t number() const override { return number_; }
    [[nodiscard]] std::size_t view_work() const override { return writer_.view_work(match_->world()); }
    [[nodiscard]] std::size_t pinned_bytes() const override {
        return writer_.pinned_bytes() + reader_.pinned_bytes();
    }
    [[nodiscard]] bool has_frames_to_encode() const override { return writer_.has_frames_to_encode(); }
    void on_tick() override;
    void on_tick_missed() override;
    void on_world_replaced() override;
    void on_status(const pb::MatchStatus& status) override;
    void wake() override;
    void take_turn(Time stop) override;
    void check_timeouts(Time now) override;
    void drop(const Drop& cause) override;
    void say_goodbye(const std::string& reason) override;

private:
    enum class State : std::uint8_t { awaiting_hello, open, closing, closed };

    struct Goodbye {
        std::string reason;
        Time deadline;
    };

    [[nodiscard]] bool is_stepping() const { return handler_ && handler_->is_stepping(); }
    [[nodiscard]] bool is_idle() const { return answers_awaited_ == 0 && !is_stepping(); }
    void after_input();
    const pb::Request* next_request();
    void take_hello();
    void join_match(std::uint32_t hello_id);

    /// Drops the client if its token no longer holds. False if it did.
    bool check_token();

    /// Each of these three does one piece of work, and is false if none can be done now.
    bool work_once();
    bool take_request();
    bool step_once();

    /// Reads on, or closes if the input has ended and all is answered.
    void await_input();
    Task wait();
    void send_goodbye();
    void begin_closing(CloseCause cause);

    SessionHost& host_;
    std::shared_ptr<Transport> transport_;
    std::shared_ptr<Loop> loop_;
    std::shared_ptr<Match> match_;  // Null before hello.
    std::uint64_t number_;
    State state_ = State::awaiting_hello;
    Credential credential_;

    RequestReader reader_;
    ResponseWriter writer_;
    Timeouts timeouts_;
    std::optional<RequestHandler> handler_;  // Exists once the session is open.

    std::optional<Tick> request_follows_;  // The next request waits for the frames before this tick.
    std::optional<Goodbye> goodbye_;
    bool reading_ = false;
    bool throttled_ = false;  // So that one wait counts once in the metrics.
    std::size_t answers_awaited_ = 0;
    bool awaiting_commands_ = false;  // Whether the awaited answers are all to commands.
};

}  // namespace aurasim
