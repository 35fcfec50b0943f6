#include <latch>

#include "server/net/loop_threads.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {

TEST_CASE("tasks that do not end leave a thread for every other loop") {
    asio::io_context context;
    const auto keeps_running = asio::make_work_guard(context);
    LoopThreads threads(context, 2);
    std::thread watchdog([&] { threads.run(); });
    // Each task waits for all the others, so they end only if all get a thread at once.
    constexpr int each_way = 3;
    std::latch all_run(3L * each_way);
    std::atomic<int> ended = 0;
    std::vector<std::shared_ptr<AsioLoop>> loops;
    for (const auto post : {&AsioLoop::post, &AsioLoop::post_in_turn, &AsioLoop::post_behind}) {
        for (int count = 0; count < each_way; ++count) {
            (*loops.emplace_back(std::make_shared<AsioLoop>(threads)).*post)([&] {
                all_run.arrive_and_wait();
                ++ended;
            });
        }
    }
    CHECK(eventually([&] { return ended == 3 * each_way; }));
    context.stop();
    watchdog.join();
}

}  // namespace aurasim::test
