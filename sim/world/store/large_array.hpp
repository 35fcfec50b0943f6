#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace aurasim {

/// A hint, which also makes the first touch of much memory several times cheaper.
void ask_for_huge_pages(void* memory, std::size_t bytes);

void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

/// Aligns to cache lines, and asks for huge pages once an array is large. Commands touch units at random,
/// and with small pages each touch would also miss the address cache.
template <class Item>
struct PageAllocator {
    using value_type = Item;  // NOLINT(readability-identifier-naming)

    PageAllocator() = default;
    template <class Other>
    PageAllocator(const PageAllocator<Other>& /*other*/) noexcept {}  // NOLINT(google-explicit-constructor)

    Item* allocate(std::size_t count) { return static_cast<Item*>(allocate_pages(count * sizeof(Item))); }
    void deallocate(Item* items, std::size_t count) noexcept { free_pages(items, count * sizeof(Item)); }
    bool operator==(const PageAllocator&) const = default;
};

template <class Item>
using LargeArray = std::vector<Item, PageAllocator<Item>>;

inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    // Without this, g++ finds that a function which only prefetches has no effect, and drops calls to it.
    __asm__ __volatile__("");
}

/// What there is of `count` items from `first` on.
template <class Item>
std::span<Item> part_of(std::span<Item> items, std::size_t first, std::size_t count) {
    const std::span<Item> rest = items.subspan(std::min(first, items.size()));
    return rest.first(std::min(count, rest.size()));
}

/// Calls `work` for each item, with `fetch_far` and then `fetch_near` called for it earlier. What the first
/// fetches can so tell the second where to look. They come in short bursts: a prefetch whose page must be
/// looked up holds up all that follows it, but several such lookups overlap.
template <class Item, class Far, class Near, class Work>
void for_each_ahead(std::span<Item> items, Far fetch_far, Near fetch_near, Work work) {
    constexpr std::size_t burst = 8;
    std::ranges::for_each(part_of(items, 0, 2 * burst), fetch_far);
    std::ranges::for_each(part_of(items, 0, burst), fetch_near);
    for (std::size_t first = 0; first < items.size(); first += burst) {
        std::ranges::for_each(part_of(items, first + 2 * burst, burst), fetch_far);
        std::ranges::for_each(part_of(items, first + burst, burst), fetch_near);
        std::ranges::for_each(part_of(items, first, burst), work);
    }
}

}  // namespace aurasim
