#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace aurasim {

/// An insertion sort that gives up, and returns false, once the items prove to be far from sorted.
template <class Item, class IdOf>
bool sort_if_nearly_sorted(std::vector<Item>& items, IdOf id_of) {
    std::size_t swaps_left = 2 * items.size() + 500;
    for (std::size_t next = 1; next < items.size(); ++next) {
        for (std::size_t at = next; at != 0 && id_of(items[at - 1]) > id_of(items[at]); --at) {
            if (--swaps_left == 0) return false;
            std::swap(items[at - 1], items[at]);
        }
    }
    return true;
}

/// Sorts by a 32-bit id of at most `highest`, in linear time. Items that are nearly in order get an insertion
/// sort, and others a radix sort, for which `spare` is the second buffer.
template <class Item, class IdOf>
void sort_by_id(std::vector<Item>& items, std::vector<Item>& spare, std::uint32_t highest, IdOf id_of) {
    if (sort_if_nearly_sorted(items, id_of)) return;
    constexpr unsigned digit_bits = 10;
    spare.resize(items.size());
    for (unsigned shift = 0; std::uint64_t{highest} >> shift != 0; shift += digit_bits) {
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        const auto digit = [&](const Item& item) { return (id_of(item) >> shift) % starts.size(); };
        for (const Item& item : items) ++starts[digit(item)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Item& item : items) spare[starts[digit(item)]++] = item;
        items.swap(spare);
    }
}

}  // namespace aurasim
