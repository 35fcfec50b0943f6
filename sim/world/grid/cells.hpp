#pragma once

#include <cstdint>

#include "sim/base/geometry.hpp"

/// The geometry of the aura grid. It has square cells at several levels, and each level's cells are four
/// times as wide as those below. An aura is listed at a level where it covers at most three cells each way,
/// so a map-wide aura costs no more than a small one.
namespace aurasim::grid {

inline constexpr unsigned levels = 6;

/// The finest cell is 2,097 game units wide, a little over a typical aura's diameter.
inline constexpr unsigned finest_shift = 21;

/// The finest level for live auras. A walker wakes whenever it changes cells, so wider cells mean fewer
/// wake-ups. Live auras are few, so the lists stay short.
inline constexpr unsigned live_level = 1;

/// Added to a coordinate to make it positive.
inline constexpr Distance offset = Distance{1} << 30;
static_assert(coordinate_limit < offset, "cells are found, and distances taken, in 32 bits");

/// A cell of this level is 2 to this power wide, in thousandths of a game unit.
constexpr unsigned shift(unsigned level) {
    return finest_shift + 2 * level;
}

constexpr std::uint32_t cell_of(Distance coordinate, unsigned level) {
    return static_cast<std::uint32_t>((coordinate + offset) >> shift(level));
}

constexpr unsigned level_for(Distance radius) {
    unsigned level = 0;
    while (level + 1 < levels && radius > Distance{1} << shift(level)) ++level;
    return level;
}

/// The rectangle of cells that a circle may touch. The default one is empty.
struct Box {
    std::uint16_t left = 1, right = 0, bottom = 1, top = 0;

    static constexpr Box around(Point centre, Distance radius, unsigned level) {
        const auto cell = [&](Distance coordinate) {
            return static_cast<std::uint16_t>(
                cell_of(std::clamp(coordinate, -coordinate_limit, coordinate_limit), level));
        };
        return {cell(centre.x - radius), cell(centre.x + radius), cell(centre.y - radius),
                cell(centre.y + radius)};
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

/// A rectangle in which a circle's centre can move while its Box stays the same. Testing this is
/// cheaper than working out the Box again in every tick.
class SafeRegion {
public:
    SafeRegion() = default;
    SafeRegion(Point centre, Distance radius, unsigned level)
        : x_(range(centre.x, radius, level)), y_(range(centre.y, radius, level)) {}

    [[nodiscard]] bool contains(Point centre) const { return x_.contains(centre.x) && y_.contains(centre.y); }

private:
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t length = 0;

        [[nodiscard]] bool contains(std::int32_t value) const {
            // A value below `first` wraps around to a large number.
            return static_cast<std::uint32_t>(value) - first <= length;
        }
    };

    static Range range(Distance centre, Distance radius, unsigned level) {
        // Where the two ends of the circle lie within their cells. The centre can move until one leaves its
        // cell.
        const Distance last_in_cell = (Distance{1} << shift(level)) - 1;
        const Distance low = (centre - radius + offset) & last_in_cell;
        const Distance high = (centre + radius + offset) & last_in_cell;
        const Distance behind = std::min(low, high);
        return {static_cast<std::uint32_t>(centre - behind),
                static_cast<std::uint32_t>(behind + last_in_cell - std::max(low, high))};
    }

    Range x_;
    Range y_;
};

}  // namespace aurasim::grid
