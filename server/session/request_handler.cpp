#include "server/session/request_handler.hpp"

#include <fmt/format.h>

#include "server/session/subscribing.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/observation.hpp"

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

bool RequestHandler::opened_its_match(const pb::Request& request) const {
    if (caller_.grant.access == pb::ACCESS_ADMIN) return false;
    const std::string named = named_match(request);
    const std::shared_ptr<Match> other = named.empty() ? nullptr : host_.find_for(caller_, named);
    return (named.empty() || other) && (other ? *other : match_).options().guest == caller_.account->number();
}

void RequestHandler::handle(const pb::Request& request) {
    const std::uint32_t id = request.id();
    const World& world = match_.world();
    if (const std::string why = check_permission(caller_.grant, request, opened_its_match(request));
        !why.empty())
        return refuse(id, pb::ERROR_CODE_FORBIDDEN, why);
    switch (request.kind_case()) {
        case pb::Request::kHello: return refuse(id, pb::ERROR_CODE_INVALID, "hello was already said");
        case pb::Request::KIND_NOT_SET:
            return refuse(id, pb::ERROR_CODE_INVALID, "it holds no request that this server knows");
        case pb::Request::kSubscribe:
            return Subscribing(host_, match_, viewer_, writer_).subscribe(id, request.subscribe());
        case pb::Request::kRefilter:
            return Subscribing(host_, match_, viewer_, writer_).refilter(id, request.refilter());
        case pb::Request::kCommand:
            return match_.commands().submit(
                read_commands(request.command(), *world.rules()), caller_,
                [reply = answer_later(id)](CommandList done) { reply(command_response(std::move(done))); });
        case pb::Request::kBatch: return start_batch(id, request.batch());
        case pb::Request::kQuery: return answer_query(id, request.query());
        case pb::Request::kStep:
            if (auto error = check_step(request.step().ticks())) return writer_.answer(id, std::move(*error));
            step_ = {id, request.step().ticks(), match_.pause_requests()};
            return;
        case pb::Request::kUnsubscribe:
            writer_.set_subscription(nullptr);
            return writer_.answer(id, ok_response(world.tick()));
        case pb::Request::kPing: return writer_.answer(id, ok_response(world.tick()));
        default:
            host_.handle(request, caller_,
                         [loop = match_.loop(), reply = answer_later(id)](pb::Response response) {
                             loop->post([reply, response = std::move(response)] { reply(response); });
                         });
    }
}

Reply RequestHandler::answer_later(std::uint32_t id) {
    return [this, id, go_on = wait_()](pb::Response response) {
        writer_.answer(id, std::move(response));
        go_on();
    };
}

std::optional<pb::Response> RequestHandler::check_observe(const pb::Observe& query) const {
    const World& world = match_.world();
    const UnitFilter filter = UnitFilter::from(query);
    if (const std::string why = filter.validate(*world.rules()); !why.empty())
        return error_response(pb::ERROR_CODE_REJECTED, why);
    if (caller_.grant.access == pb::ACCESS_ADMIN || world.unit_count() <= limits::viewed_units ||
        observed_units(world, filter, viewer_).size() <= limits::viewed_units)
        return std::nullopt;
    return error_response(
        pb::ERROR_CODE_LIMIT,
        fmt::format("only an admin may observe more than {} units at once; narrow the filter",
                    limits::viewed_units));
}

void RequestHandler::answer_query(std::uint32_t id, const pb::Query& query) {
    const World& world = match_.world();
    if (query.kind_case() == pb::Query::KIND_NOT_SET)
        return refuse(id, pb::ERROR_CODE_INVALID, "it holds no query that this server knows");
    if (query.has_blight_map() && caller_.grant.access != pb::ACCESS_ADMIN &&
        world.blight_span_count() > limits::listed_blight_spans) {
        return refuse(id, pb::ERROR_CODE_LIMIT,
                      fmt::format("the blight has {} spans, and only an admin may list more than {}",
                                  world.blight_span_count(), limits::listed_blight_spans));
    }
    if (auto error = query.has_observe() ? check_observe(query.observe()) : std::nullopt)
        return writer_.answer(id, std::move(*error));
    pb::Event answer = aurasim::answer_query(world, same_fields<pb::Line>(query), viewer_);
    if (answer.has_rejected()) return refuse(id, pb::ERROR_CODE_REJECTED, answer.rejected().reason());
    writer_.answer(id, answer.kind_case() == pb::Event::KIND_NOT_SET ? ok_response(world.tick())
                                                                     : as_response(std::move(answer)));
}

std::optional<pb::Response> RequestHandler::check_batch(const pb::Batch& batch) const {
    std::size_t most = host_.limits().batch_commands;
    if (caller_.grant.access != pb::ACCESS_ADMIN) most = std::min(most, limits::player_batch_commands);
    if (count_commands(batch) > most)
        return error_response(
            pb::ERROR_CODE_LIMIT,
            fmt::format("the batch has {} commands, past the limit of {}", count_commands(batch), most));
    if (const std::string why = validate_columns(batch); !why.empty())
        return error_response(pb::ERROR_CODE_INVALID, why);
    if (auto error = batch.step() != 0 ? check_step(batch.step()) : std::nullopt) return error;
    return batch.has_observe() ? check_observe(batch.observe()) : std::nullopt;
}

void RequestHandler::start_batch(std::uint32_t id, const pb::Batch& batch) {
    if (auto error = check_batch(batch)) return writer_.answer(id, std::move(*error));
    Step step{id, batch.step(), match_.pause_requests()};
    if (batch.has_observe()) step.observed = UnitFilter::from(batch.observe());
    auto go_on_with_step = [this, step = std::move(step), go_on = wait_()](CommandList done) mutable {
        pb::Response& answer = step.batch_answer.emplace(batch_response(std::move(done)));
        if (answer.has_error() || step.ticks_left == 0) {
            if (!answer.has_error()) add_observation(step.observed, answer);
            writer_.answer(step.request_id, std::move(answer));
        } else {
            step_ = std::move(step);
        }
        go_on();
    };
    match_.commands().submit(read_commands(batch, *match_.world().rules()), caller_,
                             std::move(go_on_with_step));
}

void RequestHandler::add_observation(const std::optional<UnitFilter>& filter, pb::Response& answer) const {
    if (filter)
        write_observation(match_.world(), *filter, viewer_,
                          *answer.mutable_batch_result()->mutable_observation());
}

std::optional<pb::Response> RequestHandler::check_step(Tick ticks) const {
    if (!match_.takes_steps())
        return error_response(pb::ERROR_CODE_INVALID,
                              "the match runs in real time; step needs --step, or a paused match");
    if (ticks > host_.limits().step_ticks)
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("one step may be at most {} ticks", host_.limits().step_ticks));
    if (ticks != 0 && match_.at_end())
        return error_response(pb::ERROR_CODE_INVALID, "the match is at its end");
    return std::nullopt;
}

void RequestHandler::play_step_tick() {
    --step_->ticks_left;
    match_.play_tick();
}

bool RequestHandler::finish_step() {
    const bool can_go_on = !match_.at_end() && match_.is_open() && match_.takes_steps() &&
                           match_.pause_requests() == step_->pause_requests;
    if (step_->ticks_left != 0 && can_go_on) return false;
    Step step = std::exchange(step_, std::nullopt).value();
    if (step.batch_answer) {
        step.batch_answer->mutable_batch_result()->set_tick(match_.world().tick());
        add_observation(step.observed, *step.batch_answer);
    }
    match_.commands().confirm(
        "the ticks were played", [reply = answer_later(step.request_id),
                                  answer = std::move(step.batch_answer)](pb::Response confirmed) mutable {
            reply(confirmed.has_ok() && answer ? std::move(*answer) : std::move(confirmed));
        });
    return true;
}

}  // namespace aurasim
