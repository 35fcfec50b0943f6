#pragma once

#include <cstdint>

#include "sim/base/geometry.hpp"

/// Square cells at several levels, each four times as wide as the one below. An aura is listed at a level
/// where it covers at most three cells each way, so a map-wide one costs no more than a small one.
namespace aurasim::grid {

inline constexpr unsigned levels = 6;

/// The finest cell is 2,097 game units wide, a little over a typical aura's diameter.
inline constexpr unsigned finest_shift = 21;

/// The finest level for live auras. They are few, and a walker is looked at whenever it changes cells.
inline constexpr unsigned live_level = 1;

/// Makes every coordinate positive.
inline constexpr Distance offset = Distance{1} << 30;
static_assert(coordinate_limit < offset, "cells are found, and distances taken, in 32 bits");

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

/// The cells that a circle may touch; by default none.
struct Box {
    std::uint16_t left = 1, right = 0, bottom = 1, top = 0;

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

    template <class Visit>
    constexpr void for_each_outside(const Box& other, Visit visit) const {
        for_each([&](std::uint32_t column, std::uint32_t row) {
            if (column < other.left || column > other.right || row < other.bottom || row > other.top) {
                visit(column, row);
            }
        });
    }

    bool operator==(const Box&) const = default;
};

/// A rectangle in which a circle's centre can move while its Box stays the same.
class Leeway {
public:
    Leeway() = default;
    Leeway(Point centre, Distance reach, unsigned level)
        : x_(range(centre.x, reach, level)), y_(range(centre.y, reach, level)) {}

    [[nodiscard]] bool holds(Point centre) const { return x_.holds(centre.x) && y_.holds(centre.y); }

private:
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t length = 0;

        [[nodiscard]] bool holds(std::int32_t value) const {
            return static_cast<std::uint32_t>(value) - first <= length;
        }
    };

    static Range range(Distance centre, Distance reach, unsigned level) {
        const Distance last_in_cell = (Distance{1} << shift(level)) - 1;
        const Distance low = (centre - reach + offset) & last_in_cell;
        const Distance high = (centre + reach + offset) & last_in_cell;
        const Distance behind = std::min(low, high);
        return {static_cast<std::uint32_t>(centre - behind),
                static_cast<std::uint32_t>(behind + last_in_cell - std::max(low, high))};
    }

    Range x_;
    Range y_;
};

}  // namespace aurasim::grid
