#include "sim/world/units/blight_map.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/prefetch.hpp"

namespace aurasim {

std::size_t BlightMap::paint_circle(Point centre, Amount radius, bool blighted) {
    const std::int64_t squared = radius_squared(radius);
    const auto first_from = [](Distance coordinate) {
        return std::max(-blight::point_before(-coordinate), -last_point);
    };
    const auto last_until = [](Distance coordinate) {
        return std::min(blight::point_before(coordinate), last_point);
    };
    const Distance reach = floor_sqrt(squared);
    std::size_t rows = 0;
    for (std::int32_t row = first_from(centre.y - reach); row <= last_until(centre.y + reach); ++row) {
        const Distance along = row * blight::spacing - centre.y;
        const Distance across = floor_sqrt(squared - along * along);
        paint({row, first_from(centre.x - across), last_until(centre.x + across)}, blighted);
        ++rows;
    }
    return rows;
}

std::vector<std::int32_t>& BlightMap::row_for_writing(std::int32_t row) {
    if (flips_.empty()) first_row_ = row;
    if (row < first_row_) {
        flips_.insert(flips_.begin(), static_cast<std::size_t>(std::exchange(first_row_, row) - row), {});
    }
    const auto index = static_cast<std::size_t>(row - first_row_);
    if (index >= flips_.size()) flips_.resize(index + 1);
    return flips_[index];
}

void BlightMap::paint(BlightSpan span, bool blighted) {
    if (span.first > span.last) return;
    std::vector<std::int32_t>& flips = row_for_writing(span.row);
    const auto begin = std::ranges::lower_bound(flips, span.first);
    const auto end = std::ranges::upper_bound(flips, span.last + 1);
    const bool set_before = (begin - flips.begin()) % 2 != 0;
    const bool set_after = (end - flips.begin()) % 2 != 0;
    auto gap = flips.erase(begin, end);
    if (set_after != blighted) gap = flips.insert(gap, span.last + 1);
    if (set_before != blighted) flips.insert(gap, span.first);
}

const std::vector<std::int32_t>* BlightMap::row_at(Point where) const {
    const auto row = static_cast<std::size_t>(blight::nearest_point(where.y) - first_row_);
    return row < flips_.size() ? &flips_[row] : nullptr;
}

bool BlightMap::at(Point where) const {
    const std::vector<std::int32_t>* flips = row_at(where);
    if (flips == nullptr) return false;
    // Rows are short, so counting the flips is quicker than a binary search.
    const std::int32_t column = blight::nearest_point(where.x);
    return std::ranges::count_if(*flips, [&](std::int32_t flip) { return flip <= column; }) % 2 != 0;
}

void BlightMap::prefetch_row(Point where) const {
    prefetch(row_at(where));
}

void BlightMap::prefetch_flips(Point where) const {
    if (const std::vector<std::int32_t>* flips = row_at(where)) prefetch(flips->data());
}

std::size_t BlightMap::span_count() const {
    std::size_t count = 0;
    for (const std::vector<std::int32_t>& flips : flips_) count += flips.size() / 2;
    return count;
}

std::vector<BlightSpan> BlightMap::spans() const {
    std::vector<BlightSpan> all;
    all.reserve(span_count());
    std::int32_t row = first_row_ - 1;
    for (const std::vector<std::int32_t>& flips : flips_) {
        ++row;
        for (std::size_t index = 0; index < flips.size(); index += 2) {
            all.push_back({row, flips[index], flips[index + 1] - 1});
        }
    }
    return all;
}

}  // namespace aurasim
