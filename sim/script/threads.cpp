#include "sim/script/threads.hpp"

#include "sim/base/encoding.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace aurasim::script {

// NOLINTBEGIN(misc-no-recursion): limits::nested_threads bounds it.
Value Threads::run(const std::function<Value()>& thread) {
    constexpr std::uint64_t cost_of_a_start = 10;
    constexpr std::uint64_t cost_of_an_early_end = 500;
    budget_.spend(cost_of_a_start);
    const Responses outer = responses;
    Value result;
    try {
        if (++depth_ > limits::nested_threads)
            throw ThreadEnd{fmt::format("threads are nested past the limit of {}", limits::nested_threads)};
        result = thread();
    } catch (const ThreadEnd& end) {
        budget_.spend(cost_of_an_early_end);
        std::string error = valid_utf8(end.error, limits::text_bytes);
        if (!error.empty() && errors_.size() < limits::script_errors &&
            std::ranges::count(errors_, error) == 0)
            errors_.push_back(std::move(error));
    }
    --depth_;
    responses = outer;
    return result;
}

bool Threads::holds(Value condition) {
    budget_.spend(1);
    if (condition.kind == Value::Kind::code) return condition.bits == 0 || run(condition).bits != 0;
    const Expression* expression = find_(condition);
    if (expression == nullptr) return true;
    if (condition_depth_ >= limits::script_calls) return false;
    ++condition_depth_;
    bool result = holds(expression->first);
    if (expression->form == Expression::Form::both) result = result && holds(expression->second);
    if (expression->form == Expression::Form::either) result = result || holds(expression->second);
    if (expression->form == Expression::Form::opposite) result = !result;
    --condition_depth_;
    return result;
}

bool Threads::evaluate(Trigger& trigger) {
    ++trigger.evaluations;
    budget_.spend(trigger.conditions.size());
    return with(&Responses::trigger, trigger, [&] {
        bool all_hold = true;
        for (const Expression* condition : std::vector(trigger.conditions))
            all_hold = (condition->is_destroyed || holds(condition->first)) && all_hold;
        return all_hold;
    });
}

void Threads::execute(Trigger& trigger) {
    ++trigger.executions;
    budget_.spend(trigger.actions.size());
    for (const Expression* action : std::vector(trigger.actions)) {
        if (!action->is_destroyed) with(&Responses::trigger, trigger, [&] { return run(action->first); });
    }
}
// NOLINTEND(misc-no-recursion)

void Threads::fire(Trigger& trigger, const Responses& about) {
    if (trigger.is_destroyed || !trigger.is_enabled) return;
    const Responses outer = std::exchange(responses, about);
    if (evaluate(trigger)) execute(trigger);
    responses = outer;
}

void Threads::listen(EventId event, std::int32_t subject, Registration registration) {
    budget_.take_memory(3 * sizeof(Registration));
    registration.number = ++registrations_;
    listeners_[{event, subject}].push_back(std::move(registration));
}

std::vector<Registration> Threads::listeners(EventId event, std::int32_t subject) {
    const auto found = listeners_.find({event, subject});
    if (found == listeners_.end()) return {};
    budget_.spend(4 * found->second.size());
    return found->second;
}

void Threads::announce(const Unit& unit, const Player& owner, std::initializer_list<EventId> of_unit,
                       EventId of_player, Responses about) {
    std::map<std::size_t, std::pair<EventId, Registration>> in_order;
    const auto add = [&](EventId event, const Object& subject) {
        for (const Registration& each : listeners(event, subject.handle.bits))
            in_order[each.number] = {event, each};
    };
    add(of_player, owner);
    for (const EventId event : of_unit) add(event, unit);
    about.subject = unit.handle;
    about.player = owner.handle;
    for (const auto& [number, entry] : in_order) {
        about.event = entry.first;
        if (passes(entry.second.filter, &Responses::filter_unit, unit)) fire(*entry.second.trigger, about);
    }
}

void Threads::announce_change(std::int32_t variable, float value) {
    for (const Registration& each : listeners(EventId::variable, variable)) {
        if (each.accepts && each.accepts(value)) fire(*each.trigger, {.event = EventId::variable});
    }
}

void Threads::defer(std::function<void()> task) {
    budget_.take_memory(2 * sizeof(Responses));
    deferred_.push_back(std::move(task));
}

void Threads::run_deferred() {
    for (; !deferred_.empty(); deferred_.pop_front()) {
        deferred_.front()();
        budget_.give_back_memory(2 * sizeof(Responses));
    }
}

}  // namespace aurasim::script
