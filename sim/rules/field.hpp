#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/base/amount.hpp"
#include "sim/base/error.hpp"

namespace aurasim {

/// One value of the game data, with where it came from. It points into the GameData that gave it.
struct Field {
    std::string_view text;  ///< Empty for no value.
    std::string column;
    std::string_view file;  ///< Empty when nothing supplies the value.
    std::uint32_t line = 0;
    bool from_map = false;

    explicit operator bool() const { return !text.empty(); }

    /// "file:line", or the file alone.
    [[nodiscard]] std::string place() const;

    /// An empty field gives 0. Text that is not a number throws an InputError that names `owner`. Users often
    /// cannot edit a map, so there it gives a warning and 0 instead, unless it could be read in two ways.
    [[nodiscard]] Amount number(std::string_view owner, Warnings& warnings) const;
};

}  // namespace aurasim
