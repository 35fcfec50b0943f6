#pragma once

#include <functional>
#include <optional>

#include "server/session/response_writer.hpp"
#include "server/session/session_host.hpp"

namespace aurasim {

/// Carries out the requests of one client that has joined a match. Most are answered at once. A command is
/// answered by the match's queue, a request about matches by the host, and a `step` once its ticks are
/// played.
class RequestHandler {
public:
    /// Makes the callback that answers the request with that id later. The callback runs on the match's loop.
    using AnswerLater = std::function<Reply(std::uint32_t request_id)>;

    RequestHandler(SessionHost& host, Match& match, Grant grant, ResponseWriter& writer,
                   AnswerLater answer_later)
        : host_(host),
          match_(match),
          grant_(std::move(grant)),
          writer_(writer),
          answer_later_(std::move(answer_later)) {}

    /// Checks that the client's role allows the request, and carries it out.
    void handle(const pb::Request& request);

    /// A `step` is played one tick at a time, so that other clients get their turns in between.
    [[nodiscard]] bool is_stepping() const { return step_.has_value(); }
    void play_step_tick();

    /// If the step has no tick left, or the match can play none or was paused, ends it and has it answered.
    /// False if it goes on.
    bool finish_step();

private:
    struct Step {
        std::uint32_t request_id = 0;
        Tick ticks_left = 0;
        std::uint64_t pause_requests = 0;  ///< The match's, when the step began.
    };

    void answer_query(std::uint32_t id, const pb::Query& query);
    void subscribe(std::uint32_t id, const pb::Subscribe& request);

    /// Returns why a view of that many units is refused, or an empty string.
    [[nodiscard]] std::string check_view(std::size_t units) const;
    void start_step(std::uint32_t id, Tick ticks);
    void refuse(std::uint32_t id, pb::ErrorCode code, std::string_view why) {
        writer_.answer(id, error_response(code, why));
    }

    SessionHost& host_;
    Match& match_;
    Grant grant_;
    ResponseWriter& writer_;
    AnswerLater answer_later_;
    std::optional<Step> step_;
};

}  // namespace aurasim
