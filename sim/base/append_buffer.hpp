#pragma once

#include <span>
#include <vector>

namespace aurasim {

/// A vector for loops that append without a branch. Ask for room, write items into it, and then say how many
/// of them to keep.
template <class Item>
class AppendBuffer {
public:
    void clear() { size_ = 0; }

    /// Where the next `count` items can be written.
    Item* room_for(std::size_t count) {
        if (items_.size() < size_ + count) items_.resize(2 * (size_ + count));
        return items_.data() + size_;
    }
    void keep(std::size_t count) { size_ += count; }
    void push_back(const Item& item) {
        *room_for(1) = item;
        keep(1);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const Item> items() const { return {items_.data(), size_}; }

private:
    std::vector<Item> items_;
    std::size_t size_ = 0;
};

}  // namespace aurasim
