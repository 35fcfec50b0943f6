#include "server/host/inline_scheduler.hpp"

#include <thread>
#include <utility>

namespace aurasim {

class InlineScheduler::InlineLoop final : public Loop {
public:
    explicit InlineLoop(InlineScheduler& scheduler) : scheduler_(scheduler) {}

    [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }
    void post(Task task) override { scheduler_.tasks_.push_back(std::move(task)); }
    void post_in_turn(Task task) override { post(std::move(task)); }

    void set_alarm(Time when, Task task) override {
        const AlarmKey earlier = std::exchange(alarm_, {when, ++scheduler_.last_alarm_});
        if (task) scheduler_.alarms_.emplace(alarm_, std::move(task));
        // Last, since the earlier task may be all that keeps this loop alive.
        scheduler_.alarms_.extract(earlier);
    }

private:
    InlineScheduler& scheduler_;
    AlarmKey alarm_;
};

Platform InlineScheduler::platform() {
    const auto make_queue = [this]() -> Executor {
        return [this](Task task) { tasks_.push_back(std::move(task)); };
    };
    return {[this] { return std::make_shared<InlineLoop>(*this); }, make_queue, make_queue};
}

void InlineScheduler::run() {
    // An alarm that these set in turn waits for the next call, so a match that cannot keep up still returns.
    const Time now = std::chrono::steady_clock::now();
    while (!alarms_.empty() && alarms_.begin()->first.first <= now)
        tasks_.push_back(std::move(alarms_.extract(alarms_.begin()).mapped()));
    while (!tasks_.empty()) {
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        task();
    }
}

bool InlineScheduler::wait_and_run() {
    if (tasks_.empty() && alarms_.empty()) return false;
    if (tasks_.empty()) std::this_thread::sleep_until(alarms_.begin()->first.first);
    run();
    return true;
}

void InlineScheduler::clear() {
    std::exchange(tasks_, {});
    std::exchange(alarms_, {});
}

}  // namespace aurasim
