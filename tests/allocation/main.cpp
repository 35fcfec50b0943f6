// A program of its own, since it replaces the allocator.
#include <cstdio>
#include <cstdlib>
#include <new>

#include "sim/world/world.hpp"
#include "tests/support/world/workloads.hpp"

namespace {

std::size_t allocations = 0;

void* counted(std::size_t size, std::size_t alignment) {
    ++allocations;
    void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
void* operator new(std::size_t size) {
    return counted(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

int main() {  // NOLINT(bugprone-exception-escape)
    // Buffers grow to their high-water marks first. A later record can still grow one, but rarely.
    constexpr int warm_up = 8000;
    constexpr int measured = 1000;
    constexpr int ticks_that_may_grow = 10;
    int failures = 0;
    for (const auto shape : {aurasim::test::Shape::armies, aurasim::test::Shape::churn}) {
        aurasim::test::Workload workload(shape, 2000);
        aurasim::World world(workload.rules());
        int allocating_ticks = 0;
        for (int tick = 0; tick < warm_up + measured; ++tick) {
            const std::vector<aurasim::Command>& commands = workload.next_tick();
            const std::size_t before = allocations;
            world.apply(commands, {});
            world.simulate();
            world.advance();
            if (tick == 0 && allocations == before) ++failures;
            if (tick >= warm_up && allocations != before) ++allocating_ticks;
        }
        std::printf("%d of %d ticks allocated\n", allocating_ticks, measured);
        if (allocating_ticks > ticks_that_may_grow) ++failures;
    }
    return failures;
}
