// What a Session does with each kind of request.
#include <fmt/format.h>

#include "server/match/lobby.hpp"
#include "server/match/match.hpp"
#include "server/match/session.hpp"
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

double Session::cost_of(const pb::Request& request) const {
    // Those that scan the world or the rules count as many.
    constexpr double entries_per_request = 1000;
    const pb::Query& query = request.query();
    if (query.has_catalog() || query.has_blight_map() || request.has_list_matches()) return 20;
    const bool scans =
        request.has_subscribe() || query.has_explain() || query.has_list_units() || query.has_reach();
    return 1 + (scans ? static_cast<double>(match_->world().unit_count()) / entries_per_request : 0);
}

void Session::handle(const pb::Request& request) {
    const std::uint32_t id = request.id();
    const World& world = match_->world();
    switch (request.kind_case()) {
        case pb::Request::kHello:
            return answer(id, error_response(pb::ERROR_CODE_INVALID, "hello was already said"));
        case pb::Request::KIND_NOT_SET:
            return answer(
                id, error_response(pb::ERROR_CODE_INVALID, "it holds no request that this server knows"));
        case pb::Request::kSubscribe: return subscribe(id, request.subscribe());
        case pb::Request::kCommand:
            return match_->submit(same_fields<pb::Line>(request.command()), grant_, answer_later(id));
        case pb::Request::kQuery: return answer(id, answer_to(world, request.query()));
        case pb::Request::kStep: return start_stepping(id, request.step().ticks());
        case pb::Request::kUnsubscribe: subscription_.reset(); return answer(id, ok_response(world.tick()));
        case pb::Request::kPing: return answer(id, ok_response(world.tick()));
        case pb::Request::kTranscript: {
            pb::Response response;
            *response.mutable_transcript() = match_->transcript();
            return answer(id, std::move(response));
        }
        default:
            lobby_.handle(request, grant_, match_->name(),
                          [loop = loop_, reply = answer_later(id)](pb::Response response) {
                              loop->post([reply, response = std::move(response)] { reply(response); });
                          });
    }
}

void Session::subscribe(std::uint32_t id, const pb::Subscribe& request) {
    const World& world = match_->world();
    auto subscription = std::make_unique<Subscription>(request, match_->feed(), lobby_.metrics());
    if (const std::string objection = subscription->objection(*world.rules()); !objection.empty()) {
        return answer(id, error_response(pb::ERROR_CODE_INVALID, objection));
    }
    if (subscription->resume()) {
        subscription_ = std::move(subscription);
        return answer(id, ok_response(request.from_tick()));
    }
    subscription->begin(
        world, request.has_from_tick() ? pb::Snapshot::CAUSE_CANNOT_RESUME : pb::Snapshot::CAUSE_SUBSCRIBED,
        id);
    if (subscription->viewed_units() > limits::viewed_units) {
        return answer(id, error_response(pb::ERROR_CODE_LIMIT,
                                         fmt::format("a subscription with a filter or tracks may hold {} "
                                                     "units, and this one has {}; narrow its filter",
                                                     limits::viewed_units, subscription->viewed_units())));
    }
    const std::size_t work = subscription->work(world);
    if (work != 0 && match_->view_work() - view_work() + work > lobby_.limits().view_work) {
        return answer(id, error_response(pb::ERROR_CODE_LIMIT,
                                         "the match has no time for another subscription with a filter or "
                                         "tracks; narrow it, or subscribe without"));
    }
    subscription_ = std::move(subscription);
    outbox_.push(*subscription_->next(world, encoding_));
}

void Session::start_stepping(std::uint32_t id, Tick ticks) {
    if (!match_->takes_steps()) {
        return answer(id,
                      error_response(pb::ERROR_CODE_INVALID,
                                     "the match runs in real time; step needs --step, or a paused match"));
    }
    if (ticks > lobby_.limits().step_ticks) {
        return answer(id, error_response(pb::ERROR_CODE_LIMIT, fmt::format("one step may be at most {} ticks",
                                                                           lobby_.limits().step_ticks)));
    }
    if (ticks != 0 && match_->at_end()) {
        return answer(id, error_response(pb::ERROR_CODE_INVALID, "the match is at its end"));
    }
    stepping_ = {id, ticks};
}

}  // namespace aurasim
