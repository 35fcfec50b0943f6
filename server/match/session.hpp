#pragma once

#include "server/match/access.hpp"
#include "server/match/rate_limit.hpp"
#include "server/match/responses.hpp"
#include "server/match/subscription.hpp"
#include "server/match/transport.hpp"

namespace aurasim {

class Lobby;
class Match;

/// One client's side of the protocol, whatever carries it. It starts on the lobby's loop and moves to its
/// match's at hello. It reads no more until it has answered what it has, and answers no more while its
/// output is backed up, so a client can make it neither wait nor grow.
class Session : public std::enable_shared_from_this<Session> {
public:
    Session(Lobby& lobby, std::shared_ptr<Transport> transport, Encoding encoding, std::uint64_t number);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] std::uint64_t number() const { return number_; }

    // From the transport. After a receive the session may be on another loop, so it must be the last call.
    void receive_bytes(std::string_view bytes);
    void receive_message(std::string_view message, Encoding encoding);
    void receive_oversized();
    void end_of_input();
    [[nodiscard]] Outbox& outbox() { return outbox_; }
    void wrote(std::size_t bytes);
    void closed();

    /// Does what can be done now, for a short while, then flushes.
    void pump();

    // From the lobby or the match.
    void on_tick();
    void on_world_replaced();
    void on_status(const pb::MatchStatus& status);
    void flush();
    void check_timeouts(Time now);
    void drop(DropReason reason, pb::ErrorCode code, const std::string& message,
              std::uint32_t request_id = 0);
    void say_goodbye(const std::string& reason);
    [[nodiscard]] std::size_t view_work() const;

private:
    enum class State : std::uint8_t { greeting, open, closing, closed };

    struct Fault {
        DropReason reason;
        std::string message;
    };

    struct Stepping {
        std::uint32_t request_id = 0;
        Tick left = 0;
    };

    void after_input();
    void greet();
    void enter(std::uint32_t hello_id);
    bool work_once();
    bool send_subscribed();
    bool take_request();
    bool step_once();
    void pump_soon();
    void send(const pb::Response& response);
    void answer(std::uint32_t request_id, pb::Response response);
    Reply answer_later(std::uint32_t request_id);
    void begin_closing(const pb::Response& last_words);
    [[nodiscard]] std::size_t room() const;

    // In requests.cpp.
    [[nodiscard]] double cost_of(const pb::Request& request) const;
    void handle(const pb::Request& request);
    void subscribe(std::uint32_t id, const pb::Subscribe& request);
    void start_stepping(std::uint32_t id, Tick ticks);

    Lobby& lobby_;
    std::shared_ptr<Transport> transport_;
    std::shared_ptr<Loop> loop_;
    std::shared_ptr<Match> match_;
    std::uint64_t number_;
    State state_ = State::greeting;
    Encoding encoding_;
    Grant grant_;
    RateLimit rate_;

    StreamDecoder decoder_;
    std::deque<pb::Request> inbox_;
    std::optional<Fault> fault_;  // What came after the inbox, and ends the connection.
    bool reading_ = false;
    bool input_ended_ = false;
    bool pump_is_posted_ = false;
    bool throttled_ = false;
    bool has_written_ = false;

    // Only commands overlap, so that one flush of a journal serves many.
    std::size_t answers_awaited_ = 0;
    bool awaiting_commands_ = false;
    std::optional<Stepping> stepping_;

    std::unique_ptr<Subscription> subscription_;
    Outbox outbox_;
    Time last_request_;
    Time last_progress_;  // When output was last read, or none was waiting.
};

}  // namespace aurasim
