#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Filtering without branches.
///
/// Most tests in a tick, such as "is this unit walking?", are close to random, and each branch that the CPU
/// mispredicts costs as much as a dozen instructions. So the hot loops first list the indexes that pass a
/// test, with no branch, and then run over that list.
namespace aurasim {

/// 1 or 0. Join these with & and |, since && and || compile to branches.
constexpr unsigned one_if(bool holds) {
    return holds ? 1U : 0U;
}

/// `test ? yes : no` without a branch. `test` is 1 or 0.
template <class Value>
constexpr Value choose(unsigned test, Value yes, Value no) {
    return std::array{no, yes}[test];
}

/// The indexes for which a test gives 1, ascending. It holds at most `Capacity`.
template <std::size_t Capacity>
class IndexFilter {
public:
    /// Tests each index below `count`.
    template <class Test>
    IndexFilter(std::size_t count, Test test) {
        std::size_t size = 0;
        for (std::size_t index = 0; index < count; ++index) {
            // Every index is written, and one that fails is overwritten by the next.
            indexes_[size] = static_cast<std::uint16_t>(index);
            size += test(index);
        }
        size_ = size;
    }

    /// Tests each index of another filter.
    template <class Test>
    IndexFilter(const IndexFilter& among, Test test) {
        std::size_t size = 0;
        for (const std::uint16_t index : among) {
            indexes_[size] = index;
            size += test(std::size_t{index});
        }
        size_ = size;
    }

    [[nodiscard]] const std::uint16_t* begin() const { return indexes_.data(); }
    [[nodiscard]] const std::uint16_t* end() const { return indexes_.data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    std::size_t operator[](std::size_t position) const { return indexes_[position]; }

private:
    std::array<std::uint16_t, Capacity> indexes_;
    std::size_t size_ = 0;
};

}  // namespace aurasim
