#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

/// Helpers for loops over records that lie far apart in memory.
namespace aurasim {

inline constexpr std::size_t cache_line = 64;

/// Starts loading an address into the cache. Any address is safe, even null.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    // Without this, g++ finds that a function which only prefetches has no effect, and drops calls to it.
    __asm__ __volatile__("");
}

/// The same for each cache line of so many bytes.
inline void prefetch_bytes(const void* first, std::size_t bytes) {
    // As a number, an address may lie past the end of an array.
    const auto start = reinterpret_cast<std::uintptr_t>(first);
    for (std::uintptr_t address = start; address < start + bytes; address += cache_line)
        prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// `count` items from `first` on, or fewer where the span ends sooner.
template <class Item>
std::span<Item> slice(std::span<Item> items, std::size_t first, std::size_t count) {
    const std::span<Item> rest = items.subspan(std::min(first, items.size()));
    return rest.first(std::min(count, rest.size()));
}

/// Calls `work` for each item, and prefetches for it in two stages: `first_stage` loads a record, and
/// `second_stage` can then read that record to find the next one. Items go eight at a time, which lets the
/// CPU overlap the page lookups of their prefetches.
template <class Item, class First, class Second, class Work>
void for_each_prefetched(std::span<Item> items, First first_stage, Second second_stage, Work work) {
    constexpr std::size_t burst = 8;
    std::ranges::for_each(slice(items, 0, 2 * burst), first_stage);
    std::ranges::for_each(slice(items, 0, burst), second_stage);
    for (std::size_t first = 0; first < items.size(); first += burst) {
        std::ranges::for_each(slice(items, first + 2 * burst, burst), first_stage);
        std::ranges::for_each(slice(items, first + burst, burst), second_stage);
        std::ranges::for_each(slice(items, first, burst), work);
    }
}

}  // namespace aurasim
