#include "server/session/request_handler.hpp"

#include <fmt/format.h>

#include "server/match/budgets.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

/// Moves an answer into the field of a Response that has the same number. An answer can be megabytes long, so
/// it is not copied.
pb::Response as_response(pb::Event answer) {
    const int number = answer.kind_case();
    pb::Response response;
    google::protobuf::Message* content = pb::Event::GetReflection()->ReleaseMessage(
        &answer, pb::Event::descriptor()->FindFieldByNumber(number));
    pb::Response::GetReflection()->SetAllocatedMessage(&response, content,
                                                       pb::Response::descriptor()->FindFieldByNumber(number));
    return response;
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
        case pb::Request::kQuery: return answer_query(id, request.query());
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
            // Only an admin's list has the saves, and so needs the disk.
            if (request.has_list_matches() && grant_.access != pb::ACCESS_ADMIN)
                return writer_.answer(id, host_.list_matches(grant_));
            host_.handle(request, grant_, match_.name(),
                         [loop = match_.loop(), reply = answer_later_(id)](pb::Response response) {
                             loop->post([reply, response = std::move(response)] { reply(response); });
                         });
    }
}

void RequestHandler::answer_query(std::uint32_t id, const pb::Query& query) {
    const World& world = match_.world();
    if (query.kind_case() == pb::Query::KIND_NOT_SET)
        return refuse(id, pb::ERROR_CODE_INVALID, "it holds no query that this server knows");
    if (query.has_blight_map() && grant_.access != pb::ACCESS_ADMIN &&
        world.blight_span_count() > limits::listed_blight_spans) {
        return refuse(id, pb::ERROR_CODE_LIMIT,
                      fmt::format("the blight has {} spans, and only an admin may list more than {}",
                                  world.blight_span_count(), limits::listed_blight_spans));
    }
    pb::Event answer = aurasim::answer_query(world, same_fields<pb::Line>(query));
    if (answer.has_rejected()) return refuse(id, pb::ERROR_CODE_REJECTED, answer.rejected().reason());
    writer_.answer(id, as_response(std::move(answer)));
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
    const std::optional<std::size_t> viewed_units = subscription->count_view(world);
    if (const std::string problem = viewed_units ? check_view(*viewed_units) : ""; !problem.empty()) {
        return refuse(id, pb::ERROR_CODE_LIMIT, problem);
    }
    subscription->begin(
        world, request.has_from_tick() ? pb::Snapshot::CAUSE_CANNOT_RESUME : pb::Snapshot::CAUSE_SUBSCRIBED,
        id);
    writer_.set_subscription(std::move(subscription));
    if (viewed_units) enforce_view_budget(match_.clients(), host_.limits().view_work);
}

std::string RequestHandler::check_view(std::size_t units) const {
    const World& world = match_.world();
    if (units > limits::viewed_units) {
        return fmt::format(
            "a subscription with a filter or tracks may hold {} units, and this one has {}; narrow its "
            "filter",
            limits::viewed_units, units);
    }
    if (has_room_for_view(match_.clients(), View::work(world, units), writer_.view_work(world),
                          host_.limits().view_work))
        return {};
    return "the match has no time for another subscription with a filter or tracks; narrow it, or subscribe "
           "without";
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
    step_ = {id, ticks, match_.pause_requests()};
}

void RequestHandler::play_step_tick() {
    --step_->ticks_left;
    match_.play_tick();
}

bool RequestHandler::finish_step() {
    const bool can_go_on = !match_.at_end() && match_.is_open() && match_.takes_steps() &&
                           match_.pause_requests() == step_->pause_requests;
    if (step_->ticks_left != 0 && can_go_on) return false;
    match_.commands().confirm("the ticks were played", answer_later_(step_->request_id));
    step_.reset();
    return true;
}

}  // namespace aurasim
