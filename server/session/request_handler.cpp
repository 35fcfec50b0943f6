#include "server/session/request_handler.hpp"

#include <fmt/format.h>

#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

pb::Response answer_to(const World& world, const pb::Query& query) {
    if (query.kind_case() == pb::Query::KIND_NOT_SET) {
        return error_response(pb::ERROR_CODE_INVALID, "it holds no query that this server knows");
    }
    const pb::Event answer = answer_query(world, same_fields<pb::Line>(query));
    if (answer.has_rejected()) return error_response(pb::ERROR_CODE_REJECTED, answer.rejected().reason());
    return same_fields<pb::Response>(answer);
}

}  // namespace

void RequestHandler::handle(const pb::Request& request) {
    const std::uint32_t id = request.id();
    const World& world = match_.world();
    if (const std::string why = check_permission(grant_, request); !why.empty()) {
        return refuse(id, pb::ERROR_CODE_FORBIDDEN, why);
    }
    switch (request.kind_case()) {
        case pb::Request::kHello: return refuse(id, pb::ERROR_CODE_INVALID, "hello was already said");
        case pb::Request::KIND_NOT_SET:
            return refuse(id, pb::ERROR_CODE_INVALID, "it holds no request that this server knows");
        case pb::Request::kSubscribe: return subscribe(id, request.subscribe());
        case pb::Request::kCommand:
            return match_.commands().submit(same_fields<pb::Line>(request.command()), grant_,
                                            answer_later_(id));
        case pb::Request::kQuery: return writer_.answer(id, answer_to(world, request.query()));
        case pb::Request::kStep: return start_step(id, request.step().ticks());
        case pb::Request::kUnsubscribe:
            writer_.set_subscription(nullptr);
            return writer_.answer(id, ok_response(world.tick()));
        case pb::Request::kPing: return writer_.answer(id, ok_response(world.tick()));
        case pb::Request::kTranscript: {
            pb::Response response;
            *response.mutable_transcript() = match_.transcript();
            return writer_.answer(id, std::move(response));
        }
        default:
            host_.handle(request, grant_, match_.name(),
                         [loop = match_.loop(), reply = answer_later_(id)](pb::Response response) {
                             loop->post([reply, response = std::move(response)] { reply(response); });
                         });
    }
}

void RequestHandler::subscribe(std::uint32_t id, const pb::Subscribe& request) {
    const World& world = match_.world();
    auto subscription = std::make_unique<Subscription>(request, match_.feed(), host_.metrics());
    if (const std::string problem = subscription->validate(*world.rules()); !problem.empty()) {
        return refuse(id, pb::ERROR_CODE_INVALID, problem);
    }
    if (subscription->resume()) {
        writer_.set_subscription(std::move(subscription));
        return writer_.answer(id, ok_response(request.from_tick()));
    }
    subscription->begin(
        world, request.has_from_tick() ? pb::Snapshot::CAUSE_CANNOT_RESUME : pb::Snapshot::CAUSE_SUBSCRIBED,
        id);
    if (subscription->viewed_units() > limits::viewed_units) {
        return refuse(id, pb::ERROR_CODE_LIMIT,
                      fmt::format("a subscription with a filter or tracks may hold {} "
                                  "units, and this one has {}; narrow its filter",
                                  limits::viewed_units, subscription->viewed_units()));
    }
    const std::size_t work = subscription->work(world);
    if (work != 0 &&
        match_.clients().view_work() - writer_.view_work(world) + work > host_.limits().view_work) {
        return refuse(id, pb::ERROR_CODE_LIMIT,
                      "the match has no time for another subscription with a filter or "
                      "tracks; narrow it, or subscribe without");
    }
    writer_.set_subscription(std::move(subscription));
    writer_.send_next(world);
}

void RequestHandler::start_step(std::uint32_t id, Tick ticks) {
    if (!match_.takes_steps()) {
        return refuse(id, pb::ERROR_CODE_INVALID,
                      "the match runs in real time; step needs --step, or a paused match");
    }
    if (ticks > host_.limits().step_ticks) {
        return refuse(id, pb::ERROR_CODE_LIMIT,
                      fmt::format("one step may be at most {} ticks", host_.limits().step_ticks));
    }
    if (ticks != 0 && match_.at_end()) {
        return refuse(id, pb::ERROR_CODE_INVALID, "the match is at its end");
    }
    step_ = {id, ticks};
}

void RequestHandler::play_step_tick() {
    --step_->ticks_left;
    match_.play_tick();
}

bool RequestHandler::finish_step() {
    if (step_->ticks_left != 0 && !match_.at_end() && match_.is_open() && match_.takes_steps()) return false;
    // The answer goes through the command queue, so that it comes once the ticks are in the journal.
    match_.commands().submit(std::nullopt, grant_, answer_later_(step_->request_id));
    step_.reset();
    return true;
}

}  // namespace aurasim
