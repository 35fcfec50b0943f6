#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "sim/base/large_array.hpp"

namespace aurasim {

/// Where a list lies in its ListPool.
struct ListRef {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// Many short lists in one array. A freed block is reused by the next list of its size class, so a world
/// in a steady state allocates nothing, and copying a world copies flat arrays. No block is smaller than
/// `LeastBlock`, and `Overrun` items past the end of any list can be read.
template <class Item, std::uint32_t LeastBlock = 1, std::size_t Overrun = 0>
class ListPool {
public:
    [[nodiscard]] std::span<const Item> operator[](ListRef list) const {
        return {items_.data() + list.offset, list.size};
    }

    /// `content` must not lie in this pool.
    void assign(ListRef& list, std::span<const Item> content) {
        Item* target = resize(list, content.size()).data();
        for (const Item& item : content) *target++ = item;
    }

    /// Gives the list room for `count` items, which the caller then writes.
    std::span<Item> resize(ListRef& list, std::size_t count) {
        const auto size = static_cast<std::uint32_t>(count);
        if (size_class(size) != size_class(list.size)) {
            if (list.size != 0) free_.at(size_class(list.size)).push_back(list.offset);
            list.offset = size == 0 ? 0 : take_block(size_class(size));
        }
        list.size = size;
        return {items_.data() + list.offset, size};
    }

private:
    /// Class 0 has no block. Classes 1, 2, 3, ... have blocks of 1, 2, 4, ... items.
    static std::size_t size_class(std::uint32_t size) {
        return size == 0 ? 0 : std::size_t{1} + std::bit_width(std::max(size, LeastBlock) - 1);
    }

    std::uint32_t take_block(std::size_t kind) {
        std::vector<std::uint32_t>& free = free_.at(kind);
        if (free.empty()) {
            const auto offset = static_cast<std::uint32_t>(items_.size() - Overrun);
            items_.resize(items_.size() + (std::size_t{1} << (kind - 1)));
            // Reserved now, so that freeing a block never allocates.
            if (++blocks_.at(kind) > free.capacity()) free.reserve(2 * blocks_.at(kind));
            return offset;
        }
        const std::uint32_t offset = free.back();
        free.pop_back();
        return offset;
    }

    static constexpr std::size_t size_classes = 30;

    LargeArray<Item> items_ = LargeArray<Item>(Overrun);
    std::array<std::vector<std::uint32_t>, size_classes> free_;
    std::array<std::size_t, size_classes> blocks_{};
};

}  // namespace aurasim
