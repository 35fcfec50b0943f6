#pragma once

#include <vector>

#include "sim/world/saved_state.hpp"

namespace aurasim {

/// A flag on points 128 apart, kept as runs along rows, so that any radius takes little time and memory.
class BlightMap {
public:
    static constexpr Distance spacing = 128 * game_unit;

    /// Points past the nearest to the world's edge are never read, and are not kept.
    static constexpr std::int32_t last_point = coordinate_limit / spacing + 1;

    /// Halves round up.
    static std::int32_t point_nearest(Distance coordinate);

    void paint_circle(Point centre, Amount radius, bool blighted);
    void paint(BlightSpan span, bool blighted);

    /// At the nearest point.
    [[nodiscard]] bool at(Point where) const;

    /// The two steps to what at() reads, for fetching ahead.
    void prefetch_row(Point where) const;
    void prefetch_flips(Point where) const;

    /// By row, then column; none touches another.
    [[nodiscard]] std::vector<BlightSpan> spans() const;

private:
    /// Null outside the rows that are kept.
    [[nodiscard]] const std::vector<std::int32_t>* row_at(Point where) const;
    std::vector<std::int32_t>& row_for_writing(std::int32_t row);

    /// For each row from the first that was painted to the last, the columns at which the flag flips,
    /// ascending.
    std::vector<std::vector<std::int32_t>> flips_;
    std::int32_t first_row_ = 0;
};

}  // namespace aurasim
