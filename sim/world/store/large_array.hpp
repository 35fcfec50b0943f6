#pragma once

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

/// A record that may lie across two cache lines.
template <class Record>
void prefetch_record(const Record& record) {
    prefetch(&record);
    prefetch(reinterpret_cast<const char*>(&record) + sizeof(Record) - 1);
}

/// Calls `work` for each item, with `fetch_far` and then `fetch_near` called for it some items earlier. What
/// the first fetches can so tell the second where to look.
template <class Item, class Far, class Near, class Work>
void for_each_ahead(std::span<Item> items, Far fetch_far, Near fetch_near, Work work) {
    constexpr std::size_t ahead = 8;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index + 2 * ahead < items.size()) {
            fetch_far(items[index + 2 * ahead]);
            fetch_near(items[index + ahead]);
        }
        work(items[index]);
    }
}

/// The start, middle and end of a short list, with no branch on its length.
template <class Item>
void prefetch_ends(std::span<const Item> list) {
    prefetch(list.data());
    prefetch(list.data() + list.size() / 2);
    prefetch(list.data() + list.size());
}

}  // namespace aurasim
