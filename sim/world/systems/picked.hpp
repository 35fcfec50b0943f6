#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace aurasim {

/// 1 or 0. Joined with & and |, these make a test with no branch, for what is too random to guess.
constexpr unsigned one_if(bool holds) {
    return holds ? 1U : 0U;
}

/// The numbers below `count` for which `wanted` gives 1 and not 0. A pass over those has no branch to guess.
template <std::size_t Most>
class Picked {
public:
    template <class Wanted>
    Picked(std::size_t count, Wanted wanted) {
        std::size_t size = 0;
        for (std::size_t number = 0; number < count; ++number) {
            numbers_[size] = static_cast<std::uint16_t>(number);
            size += wanted(number);
        }
        size_ = size;
    }

    /// Those out of `among`.
    template <class Wanted>
    Picked(const Picked& among, Wanted wanted) {
        std::size_t size = 0;
        for (const std::uint16_t number : among) {
            numbers_[size] = number;
            size += wanted(std::size_t{number});
        }
        size_ = size;
    }

    [[nodiscard]] const std::uint16_t* begin() const { return numbers_.data(); }
    [[nodiscard]] const std::uint16_t* end() const { return numbers_.data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    std::size_t operator[](std::size_t index) const { return numbers_[index]; }

private:
    std::array<std::uint16_t, Most> numbers_;
    std::size_t size_ = 0;
};

}  // namespace aurasim
