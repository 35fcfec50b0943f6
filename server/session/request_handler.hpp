#pragma once

#include <functional>
#include <optional>

#include "server/session/response_writer.hpp"
#include "server/session/session_host.hpp"

namespace aurasim {

/// Carries out the requests of one client that has joined a match. Most are answered at once. Commands are
/// answered by the match's queue, a request about matches by the host, and a `step` once its ticks are
/// played.
class RequestHandler {
public:
    /// Tells the session that a request now waits for other work. The session stays alive, and takes no
    /// further request but commands, until the task that this returns is run on the match's loop.
    using Wait = std::function<Task()>;

    RequestHandler(SessionHost& host, Match& match, Caller caller, ResponseWriter& writer, Wait wait)
        : host_(host),
          match_(match),
          caller_(std::move(caller)),
          viewer_(viewer_of(caller_.grant, host.limits())),
          writer_(writer),
          wait_(std::move(wait)) {}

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

        // These are for the step of a batch.
        std::optional<pb::Response> batch_answer{};
        std::optional<UnitFilter> observed{};
    };

    [[nodiscard]] bool opened_its_match(const pb::Request& request) const;
    void answer_query(std::uint32_t id, const pb::Query& query);
    void start_batch(std::uint32_t id, const pb::Batch& batch);
    void add_observation(const std::optional<UnitFilter>& filter, pb::Response& answer) const;

    /// Each returns the error, if the request must be refused.
    [[nodiscard]] std::optional<pb::Response> check_step(Tick ticks) const;
    [[nodiscard]] std::optional<pb::Response> check_batch(const pb::Batch& batch) const;
    [[nodiscard]] std::optional<pb::Response> check_observe(const pb::Observe& query) const;

    Reply answer_later(std::uint32_t id);
    void refuse(std::uint32_t id, pb::ErrorCode code, std::string_view why) {
        writer_.answer(id, error_response(code, why));
    }

    SessionHost& host_;
    Match& match_;
    Caller caller_;
    Viewer viewer_;
    ResponseWriter& writer_;
    Wait wait_;
    std::optional<Step> step_;
};

}  // namespace aurasim
