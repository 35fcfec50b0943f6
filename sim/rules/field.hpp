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

    /// No value is 0. Text that is no number is an InputError that names `owner`. In a map, which its user
    /// often cannot edit, it is a warning and 0, unless it is ambiguous.
    [[nodiscard]] Amount number(std::string_view owner, Warnings& warnings) const;
};

}  // namespace aurasim
