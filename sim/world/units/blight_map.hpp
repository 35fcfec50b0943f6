#pragma once

#include <vector>

#include "sim/model/blight.hpp"
#include "sim/world/saved_state.hpp"

namespace aurasim {

/// Which points are blighted. The world has 244 million points, so they are not stored one by one. Each row
/// keeps the columns at which the flag flips, and painting a circle of any radius touches each row once.
class BlightMap {
public:
    /// The point nearest to the world's edge. No unit reads one further out, so those are not kept.
    static constexpr std::int32_t last_point = coordinate_limit / blight::spacing + 1;

    /// Returns how many rows it touched.
    std::size_t paint_circle(Point centre, Amount radius, bool blighted);
    void paint(BlightSpan span, bool blighted);

    /// Whether the point nearest to `where` is blighted.
    [[nodiscard]] bool at(Point where) const;

    /// Prefetch what at() will read. Call the first some time before the second, which reads its result.
    void prefetch_row(Point where) const;
    void prefetch_flips(Point where) const;

    [[nodiscard]] std::size_t span_count() const;

    /// Sorted by row and then by column. No span touches another.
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
