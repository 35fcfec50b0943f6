#include "sim/world/store/blight.hpp"

#include <algorithm>

namespace aurasim {
namespace {

/// The last point at or before a coordinate.
std::int32_t point_before(Distance coordinate) {
    return static_cast<std::int32_t>(coordinate / BlightMap::spacing - (coordinate % BlightMap::spacing < 0 ? 1 : 0));
}

}  // namespace

std::int32_t BlightMap::point_nearest(Distance coordinate) {
    return point_before(coordinate + spacing / 2);
}

void BlightMap::paint_circle(Point centre, Amount radius, bool blighted) {
    const std::int64_t squared = radius_squared(radius);
    const auto first_from = [](Distance coordinate) { return std::max(-point_before(-coordinate), -last_point); };
    const auto last_until = [](Distance coordinate) { return std::min(point_before(coordinate), last_point); };
    const Distance reach = floor_sqrt(squared);
    for (std::int32_t row = first_from(centre.y - reach); row <= last_until(centre.y + reach); ++row) {
        const Distance along = row * spacing - centre.y;
        const Distance across = floor_sqrt(squared - along * along);
        paint({row, first_from(centre.x - across), last_until(centre.x + across)}, blighted);
    }
}

void BlightMap::paint(BlightSpan span, bool blighted) {
    if (span.first > span.last) return;
    std::vector<std::int32_t>& flips = flips_[span.row];
    const auto begin = std::ranges::lower_bound(flips, span.first);
    const auto end = std::ranges::upper_bound(flips, span.last + 1);
    const bool set_before = (begin - flips.begin()) % 2 != 0;
    const bool set_after = (end - flips.begin()) % 2 != 0;
    auto gap = flips.erase(begin, end);
    if (set_after != blighted) gap = flips.insert(gap, span.last + 1);
    if (set_before != blighted) flips.insert(gap, span.first);
    if (flips.empty()) flips_.erase(span.row);
}

bool BlightMap::at(Point where) const {
    const auto row = flips_.find(point_nearest(where.y));
    if (row == flips_.end()) return false;
    return (std::ranges::upper_bound(row->second, point_nearest(where.x)) - row->second.begin()) % 2 != 0;
}

std::vector<BlightSpan> BlightMap::spans() const {
    std::vector<BlightSpan> all;
    for (const auto& [row, flips] : flips_) {
        for (std::size_t index = 0; index < flips.size(); index += 2) all.push_back({row, flips[index], flips[index + 1] - 1});
    }
    return all;
}

}  // namespace aurasim
