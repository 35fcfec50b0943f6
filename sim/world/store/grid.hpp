#pragma once

#include <array>
#include <cstdint>

#include "sim/base/geometry.hpp"

/// Square cells at several levels, each four times as wide as the one below. An aura is listed at the level
/// where it covers at most three cells each way, so a map-wide one costs no more than a small one.
namespace aurasim::grid {

inline constexpr unsigned levels = 6;

/// The finest cell is 2,097 game units wide, a little over a typical aura's diameter.
inline constexpr unsigned finest_shift = 21;

/// Makes every coordinate positive.
inline constexpr Distance offset = Distance{1} << 30;

constexpr unsigned shift(unsigned level) {
    return finest_shift + 2 * level;
}

constexpr std::uint32_t cell_of(Distance coordinate, unsigned level) {
    return static_cast<std::uint32_t>((coordinate + offset) >> shift(level));
}

constexpr unsigned level_for(Distance reach) {
    unsigned level = 0;
    while (level + 1 < levels && reach > Distance{1} << shift(level)) ++level;
    return level;
}

/// The cells that a circle may touch.
struct Box {
    std::uint16_t left = 0, right = 0, bottom = 0, top = 0;

    static constexpr Box around(Point centre, Distance reach, unsigned level) {
        const auto cell = [&](Distance coordinate) {
            return static_cast<std::uint16_t>(
                cell_of(std::clamp(coordinate, -coordinate_limit, coordinate_limit), level));
        };
        return {cell(centre.x - reach), cell(centre.x + reach), cell(centre.y - reach),
                cell(centre.y + reach)};
    }

    template <class Visit>
    constexpr void for_each(Visit visit) const {
        for (std::uint32_t row = bottom; row <= top; ++row) {
            for (std::uint32_t column = left; column <= right; ++column) visit(column, row);
        }
    }

    bool operator==(const Box&) const = default;
};

/// A finest cell, wrapped around at 256 each way.
using Zone = std::uint16_t;

/// The zones in which auras have changed since walkers last looked.
class Disturbances {
public:
    static constexpr std::uint32_t side = 256;

    static constexpr Zone zone_of(Point at) { return zone(cell_of(at.x, 0), cell_of(at.y, 0)); }

    void mark(const Box& box, unsigned level) {
        if (level > 1) return mark_everywhere();
        any_ = true;
        const std::uint32_t width = 1U << (2 * level);
        for (std::uint32_t row = box.bottom * width; row < (box.top + 1U) * width; ++row) {
            for (std::uint32_t column = box.left * width; column < (box.right + 1U) * width; ++column) {
                bits_[zone(column, row) / 32U] |= 1U << (zone(column, row) % 32U);
            }
        }
    }

    /// Only the cells of `after` that `before` lacks.
    void mark_entered(const Box& before, const Box& after, unsigned level) {
        after.for_each([&](std::uint32_t column, std::uint32_t row) {
            const auto x = static_cast<std::uint16_t>(column);
            const auto y = static_cast<std::uint16_t>(row);
            if (x < before.left || x > before.right || y < before.bottom || y > before.top) {
                mark({x, x, y, y}, level);
            }
        });
    }

    void mark_everywhere() {
        any_ = true;
        bits_.fill(~0U);
    }
    void clear() {
        if (any_) bits_.fill(0);
        any_ = false;
    }

    [[nodiscard]] bool any() const { return any_; }
    [[nodiscard]] bool has(Zone which) const { return (bits_[which / 32U] >> (which % 32U) & 1U) != 0; }

private:
    static constexpr Zone zone(std::uint32_t column, std::uint32_t row) {
        return static_cast<Zone>(row % side * side + column % side);
    }

    std::array<std::uint32_t, side * side / 32> bits_{};
    bool any_ = false;
};

}  // namespace aurasim::grid
