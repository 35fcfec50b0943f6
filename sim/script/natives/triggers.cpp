#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

Expression& new_expression(const Call& c, Expression::Form form, Value first, Value second = {}) {
    auto& made = c.stage.make<Expression>();
    made.form = form;
    made.first = first;
    made.second = second;
    return made;
}

template <Expression::Form form>
Value combines(const Call& c) {
    return new_expression(c, form, c[0], c[1]).handle;
}

template <std::vector<Expression*> Trigger::*list>
Value adds_to(const Call& c) {
    auto& trigger = c.get<Trigger>(0);
    return (trigger.*list).emplace_back(&new_expression(c, Expression::Form::code, c[1]))->handle;
}

/// The trigger is the first argument.
Value listen(const Call& c, EventId event, std::int32_t subject, Value filter = {},
             std::function<bool(float)> accepts = {}) {
    c.stage.threads.listen(event, subject, {&c.get<Trigger>(0), filter, std::move(accepts)});
    return c.stage.make<Object>().handle;
}

template <EventId event>
Value listens_to_region(const Call& c) {
    Region* region = &c.get<Region>(1);
    c.stage.budget.spend(c.stage.watched_regions.size() / 16);
    if (std::ranges::count(c.stage.watched_regions, region) == 0) c.stage.watched_regions.push_back(region);
    return listen(c, event, region->handle.bits, c[2]);
}

Value listen_to_variable(const Call& c) {
    const auto accepts = [comparison = c.integer(2), limit = c.real(3)](float value) {
        // In the order of Common.j's limitop.
        const std::array results{value<limit, value <= limit, value == limit, value >= limit, value> limit,
                                 value != limit};
        return comparison >= 0 && comparison < std::ssize(results) &&
               results.at(static_cast<std::size_t>(comparison));
    };
    return listen(c, EventId::variable, c.stage.watch_variable(c.text(1)), {}, accepts);
}

/// No time passes, so only a timer of 0 s expires, and a periodic one only once.
void start_timer(Stage& stage, Timer& timer) {
    timer.is_paused = false;
    const int start = ++timer.starts;
    if (timer.timeout > 0) return;
    stage.threads.defer([&stage, &timer, start] {
        if (timer.is_destroyed || timer.starts != start || ++timer.expiries > limits::timer_expiries) return;
        stage.threads.with(&Responses::timer, timer, [&] { return stage.threads.run(timer.callback); });
        for (const Registration& each : stage.threads.listeners(EventId::timer, timer.handle.bits))
            stage.threads.fire(*each.trigger, {.event = EventId::timer, .timer = timer.handle});
    });
}

Value listen_to_new_timer(const Call& c) {
    auto& timer = c.stage.make<Timer>();
    timer.timeout = c.real(1);
    start_timer(c.stage, timer);
    return listen(c, EventId::timer, timer.handle.bits);
}

void wait(const Call& /*c*/) {
    throw ThreadEnd();
}

constexpr auto trigger_rows = std::to_array<Native>({
{"Condition", combines<Expression::Form::code>},
{"Filter", combines<Expression::Form::code>},
{"And", combines<Expression::Form::both>},
{"Or", combines<Expression::Form::either>},
{"Not", combines<Expression::Form::opposite>},
{"DestroyCondition", destroys<Expression>},
{"DestroyFilter", destroys<Expression>},
{"DestroyBoolExpr", destroys<Expression>},
{"CreateTrigger", creates<Trigger>},
{"DestroyTrigger", destroys<Trigger>},
{"ResetTrigger", [](const Call& c) { c.get<Trigger>(0).evaluations = c.get<Trigger>(0).executions = 0; }},
{"EnableTrigger", [](const Call& c) { c.get<Trigger>(0).is_enabled = true; }},
{"DisableTrigger", [](const Call& c) { c.get<Trigger>(0).is_enabled = false; }},
{"IsTriggerEnabled", [](const Call& c) { return c.get<Trigger>(0).is_enabled; }},
{"GetTriggerEvalCount", [](const Call& c) { return c.get<Trigger>(0).evaluations; }},
{"GetTriggerExecCount", [](const Call& c) { return c.get<Trigger>(0).executions; }},
{"TriggerAddCondition", adds_to<&Trigger::conditions>},
{"TriggerAddAction", adds_to<&Trigger::actions>},
{"TriggerRemoveCondition", [](const Call& c) { c.stage.destroy(c.get<Expression>(1)); }},
{"TriggerRemoveAction", [](const Call& c) { c.stage.destroy(c.get<Expression>(1)); }},
{"TriggerClearConditions", [](const Call& c) { c.get<Trigger>(0).conditions.clear(); }},
{"TriggerClearActions", [](const Call& c) { c.get<Trigger>(0).actions.clear(); }},
{"TriggerEvaluate", [](const Call& c) { return c.stage.threads.evaluate(c.get<Trigger>(0)); }},
{"TriggerExecute", [](const Call& c) { c.stage.threads.execute(c.get<Trigger>(0)); }},
{"TriggerExecuteWait", [](const Call& c) { c.stage.threads.execute(c.get<Trigger>(0)); }},
{"ExecuteFunc", [](const Call& c) { c.stage.run_function(c.text(0)); }},
{"TriggerSleepAction", wait},
{"TriggerWaitForSound", wait},
{"TriggerSyncReady", wait},
// Events
{"TriggerRegisterVariableEvent", listen_to_variable},
{"TriggerRegisterTimerEvent", listen_to_new_timer},
{"TriggerRegisterTimerExpireEvent", [](const Call& c) { return listen(c, EventId::timer, c[1].bits); }},
{"TriggerRegisterEnterRegion", listens_to_region<EventId::enters_region>},
{"TriggerRegisterLeaveRegion", listens_to_region<EventId::leaves_region>},
{"TriggerRegisterDeathEvent", [](const Call& c) { return listen(c, EventId::widget_death, c[1].bits); }},
{"TriggerRegisterUnitEvent", [](const Call& c) { return listen(c, EventId{c.integer(2)}, c[1].bits, c[3]); }},
{"TriggerRegisterFilterUnitEvent", [](const Call& c) { return listen(c, EventId{c.integer(2)}, c[1].bits, c[3]); }},
{"TriggerRegisterPlayerUnitEvent", [](const Call& c) { return listen(c, EventId{c.integer(2)}, c[1].bits, c[3]); }},
// Their responses
{"GetTriggerEventId", [](const Call& c) { return Value::constant(static_cast<std::int32_t>(c.stage.threads.responses.event)); }},
{"GetTriggeringTrigger", responds<&Responses::trigger>},
{"GetTriggerUnit", responds<&Responses::subject>},
{"GetTriggerWidget", responds<&Responses::subject>},
{"GetTriggerDestructable", responds<&Responses::subject>},
{"GetDyingUnit", responds<&Responses::subject>},
{"GetEnteringUnit", responds<&Responses::subject>},
{"GetLeavingUnit", responds<&Responses::subject>},
{"GetLevelingUnit", responds<&Responses::subject>},
{"GetLearningUnit", responds<&Responses::subject>},
{"GetChangingUnit", responds<&Responses::subject>},
{"GetManipulatingUnit", responds<&Responses::subject>},
{"GetTriggerPlayer", responds<&Responses::player>},
{"GetTriggeringRegion", responds<&Responses::region>},
{"GetManipulatedItem", responds<&Responses::item>},
{"GetChangingUnitPrevOwner", responds<&Responses::previous_owner>},
{"GetLearnedSkill", [](const Call& c) { return c.stage.threads.responses.skill; }},
{"GetLearnedSkillLevel", [](const Call& c) { return c.stage.threads.responses.skill_rank; }},
// Timers
{"CreateTimer", creates<Timer>},
{"DestroyTimer", destroys<Timer>},
{"TimerStart", [](const Call& c) { auto& timer = c.get<Timer>(0); timer.timeout = c.real(1); timer.callback = c[3]; start_timer(c.stage, timer); }},
{"PauseTimer", [](const Call& c) { ++c.get<Timer>(0).starts; c.get<Timer>(0).is_paused = true; }},
{"ResumeTimer", [](const Call& c) { if (c.get<Timer>(0).is_paused) start_timer(c.stage, c.get<Timer>(0)); }},
{"TimerGetElapsed", [](const Call& /*c*/) { return 0.0F; }},
{"TimerGetRemaining", [](const Call& c) { return c.get<Timer>(0).timeout; }},
{"TimerGetTimeout", [](const Call& c) { return c.get<Timer>(0).timeout; }},
{"GetExpiredTimer", responds<&Responses::timer>},
});

}  // namespace

std::span<const Native> trigger_natives() {
    return trigger_rows;
}

void note_move(Stage& stage, const Unit& unit, std::optional<Spot> from) {
    const Spot to = unit.at;
    for (const Region* region : std::vector(stage.watched_regions)) {
        const bool is_inside = region_holds(stage, *region, to);
        if (is_inside == (from && region_holds(stage, *region, *from))) continue;
        const Responses about{.event = is_inside ? EventId::enters_region : EventId::leaves_region,
                              .subject = unit.handle,
                              .player = unit.owner->handle,
                              .region = region->handle};
        for (const Registration& each : stage.threads.listeners(about.event, region->handle.bits)) {
            const Responses outer = std::exchange(stage.threads.responses, about);
            const bool passes = stage.threads.passes(each.filter, &Responses::filter_unit, unit);
            stage.threads.responses = outer;
            if (passes)
                stage.threads.defer([&stage, &unit, trigger = each.trigger, about] {
                    if (!unit.is_destroyed) stage.threads.fire(*trigger, about);
                });
        }
    }
}

}  // namespace aurasim::script
