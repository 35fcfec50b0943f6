#pragma once

#include <array>

#include "sim/model/alliances.hpp"
#include "sim/world/grid/cells.hpp"

namespace aurasim {

/// A cell of the live grid together with a player. Both wrap around so that they fit 16 bits. Two places that
/// share a zone only cause a needless wake-up.
using Zone = std::uint16_t;

/// The zones in which a live aura has changed since the last movement step, as one bit each. A change to a
/// live aura can change the speed of any walker near it, and marking the zone wakes them without finding
/// them.
class DirtyZones {
public:
    static constexpr Zone zone_of(Point at, unsigned owner) {
        const std::uint32_t cell =
            cell_number(grid::cell_of(at.x, grid::live_level), grid::cell_of(at.y, grid::live_level));
        return static_cast<Zone>(cell * owners_in_cell + owner % owners_in_cell);
    }

    /// Marks one cell of any level, for the players in `audience`.
    void mark(std::uint32_t column, std::uint32_t row, unsigned level, Owners audience) {
        const std::uint32_t owners = (audience | audience >> owners_in_cell) & ((1U << owners_in_cell) - 1);
        const std::uint32_t width = 1U << (2 * (level - grid::live_level));
        any_ = true;
        if (width >= side / 4) {
            everywhere_ |= owners;
            return;
        }
        for (std::uint32_t y = row * width; y < (row + 1) * width; ++y) {
            for (std::uint32_t x = column * width; x < (column + 1) * width; ++x) {
                const std::uint32_t zone = cell_number(x, y) * owners_in_cell;
                words_[zone / 32] |= owners << zone % 32;
            }
        }
    }

    void mark_everywhere() {
        any_ = true;
        everywhere_ = ~0U;
    }

    /// Call before words(). A mark on the whole world writes every word, so those marks are collected until
    /// now.
    void finish_marking() {
        if (everywhere_ == 0) return;
        for (std::uint32_t& word : words_) word |= everywhere_ | everywhere_ << owners_in_cell;
        everywhere_ = 0;
    }

    void clear() {
        if (any_) words_.fill(0);
        any_ = false;
    }

    [[nodiscard]] bool any() const { return any_; }

    /// A bit for each zone.
    [[nodiscard]] const std::uint32_t* words() const { return words_.data(); }

private:
    static constexpr std::uint32_t side = 64;
    static constexpr std::uint32_t owners_in_cell = 16;

    static constexpr std::uint32_t cell_number(std::uint32_t column, std::uint32_t row) {
        return row % side * side + column % side;
    }

    std::array<std::uint32_t, side * side * owners_in_cell / 32> words_{};
    std::uint32_t everywhere_ = 0;
    bool any_ = false;
};

}  // namespace aurasim
