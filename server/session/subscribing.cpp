#include "server/session/subscribing.hpp"

#include <fmt/format.h>

#include "server/match/commands/budgets.hpp"

namespace aurasim {

std::string Subscribing::check_view(std::size_t units) const {
    const World& world = match_.world();
    if (units > limits::viewed_units)
        return fmt::format(
            "a subscription with a filter, tracks or combat may hold {} units, and this one has {}; narrow "
            "its "
            "filter",
            limits::viewed_units, units);
    if (has_room_for_view(match_.clients(), View::work(world, units), writer_.view_work(world),
                          host_.limits().view_work))
        return {};
    return "the match has no time for another subscription with a filter or tracks; narrow it, or subscribe "
           "without";
}

std::unique_ptr<Subscription> Subscribing::make(std::uint32_t id, const pb::Subscribe& request,
                                                bool needs_view) {
    const World& world = match_.world();
    auto subscription = std::make_unique<Subscription>(request, viewer_, match_.feed(), host_.metrics());
    if (const std::string problem = subscription->validate(*world.rules()); !problem.empty()) {
        writer_.answer(id, error_response(pb::ERROR_CODE_INVALID, problem));
        return nullptr;
    }
    std::optional<std::size_t> units = subscription->count_view(world);
    if (needs_view && !units) units = world.unit_count();
    if (const std::string problem = units ? check_view(*units) : ""; !problem.empty()) {
        writer_.answer(id, error_response(pb::ERROR_CODE_LIMIT, problem));
        return nullptr;
    }
    return subscription;
}

void Subscribing::subscribe(std::uint32_t id, const pb::Subscribe& request) {
    std::unique_ptr<Subscription> subscription = make(id, request, false);
    if (!subscription) return;
    if (request.combat()) match_.tell_combat();
    if (subscription->resume(match_.world())) {
        writer_.answer(id, ok_response(request.from_tick()));
    } else {
        subscription->begin(
            match_.world(),
            request.has_from_tick() ? pb::Snapshot::CAUSE_CANNOT_RESUME : pb::Snapshot::CAUSE_SUBSCRIBED, id);
    }
    writer_.set_subscription(std::move(subscription));
    if (writer_.view_work(match_.world()) != 0)
        enforce_view_budget(match_.clients(), host_.limits().view_work);
}

void Subscribing::refilter(std::uint32_t id, const pb::Refilter& request) {
    Subscription* current = writer_.subscription();
    if (current == nullptr)
        return writer_.answer(id, error_response(pb::ERROR_CODE_INVALID,
                                                 "there is no subscription to refilter; subscribe first"));
    const pb::Subscribe wanted = current->with_filters(request);
    if (!current->can_refilter()) return subscribe(id, wanted);
    if (!make(id, wanted, true)) return;
    current->refilter(match_.world(), UnitFilter::from(request), id);
    enforce_view_budget(match_.clients(), host_.limits().view_work);
}

}  // namespace aurasim
