#pragma once

#include "sim/script/budget.hpp"
#include "sim/script/objects.hpp"

#include <deque>
#include <functional>

namespace aurasim::script {

/// The events that can fire while a map starts, by their numbers in Common.j.
enum class EventId : std::int32_t {
    none = 0,
    variable = 2,
    timer = 4,
    enters_region = 5,
    leaves_region = 6,
    player_death = 20,
    player_level = 41,
    player_skill = 42,
    player_pickup = 49,
    death = 53,
    level = 78,
    skill = 79,
    pickup = 86,
    widget_death = 89,
    player_new_owner = 270,
    new_owner = 287,
};

/// What natives such as GetTriggerUnit give. A nested thread starts with those of the thread around it.
struct Responses {
    EventId event{};
    Value trigger{}, subject{}, player{}, region{}, timer{}, item{}, previous_owner{};
    std::int32_t skill = 0, skill_rank = 0;
    Value filter_unit{}, filter_player{}, filter_item{}, filter_destructable{};
    Value enum_unit{}, enum_player{}, enum_item{}, enum_destructable{};
};

/// A trigger that waits for an event.
struct Registration {
    Trigger* trigger = nullptr;
    Value filter{};
    std::function<bool(float)> accepts{};  ///< For a variable's new value.
    std::size_t number = 0;                ///< Triggers run in the order of their registrations.
};

/// Runs a script's code: its threads, conditions, triggers and events, and what waits for the timers.
class Threads {
public:
    /// `find` gives null for a handle that is no Expression.
    Threads(Budget& budget, std::vector<std::string>& errors, std::function<const Expression*(Value)> find)
        : budget_(budget), errors_(errors), find_(std::move(find)) {}

    /// The language's own way to call a `code` value as a new thread. It may throw ThreadEnd.
    std::function<Value(Value code)> call_code;
    Responses responses;

    /// Runs it to its end, its first wait or its first error. The last two give null.
    Value run(const std::function<Value()>& thread);
    Value run(Value code) {
        return code.bits == 0 ? Value() : run([&] { return call_code(code); });
    }

    /// A null condition holds.
    bool holds(Value condition);
    /// Calls `work` with one response set to an object.
    template <class Work>
    auto with(Value Responses::*response, const Object& object, Work work) {
        const Value outer = std::exchange(responses.*response, object.handle);
        const auto result = work();
        responses.*response = outer;
        return result;
    }
    bool passes(Value filter, Value Responses::*response, const Object& object) {
        budget_.spend(1);
        return filter.bits == 0 || with(response, object, [&] { return holds(filter); });
    }

    bool evaluate(Trigger& trigger);
    void execute(Trigger& trigger);
    /// Runs an enabled trigger for an event: its conditions, and then its actions.
    void fire(Trigger& trigger, const Responses& about);

    /// `subject` is the handle of what the event must be about, or the number of a variable.
    void listen(EventId event, std::int32_t subject, Registration registration);
    /// A copy, since triggers may register others.
    std::vector<Registration> listeners(EventId event, std::int32_t subject);
    /// Fires the events of a unit and of its owner. `about` has the responses that are particular to them.
    void announce(const Unit& unit, const Player& owner, std::initializer_list<EventId> of_unit,
                  EventId of_player, Responses about);

    /// Fires the events of a real variable that has a new value.
    void announce_change(std::int32_t variable, float value);

    /// Keeps a task for the time when timers of 0 s expire.
    void defer(std::function<void()> task);
    void run_deferred();

private:
    Budget& budget_;
    std::vector<std::string>& errors_;
    std::function<const Expression*(Value)> find_;
    int depth_ = 0;
    int condition_depth_ = 0;  // Of And, Or and Not, in all nested threads together.
    std::map<std::pair<EventId, std::int32_t>, std::vector<Registration>> listeners_;
    std::size_t registrations_ = 0;
    std::deque<std::function<void()>> deferred_;
};

}  // namespace aurasim::script
