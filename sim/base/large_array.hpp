#pragma once

#include <cstddef>
#include <vector>

namespace aurasim {

/// Asks the system to back this memory with huge pages. It is only a hint. With them, the first write to a
/// large block is several times cheaper.
void ask_for_huge_pages(void* memory, std::size_t bytes);

void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes) noexcept;

/// Aligns to cache lines, and asks for huge pages once an array is large. Commands touch units at random,
/// and with small pages each touch would also miss the TLB.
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

}  // namespace aurasim
