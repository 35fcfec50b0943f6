#pragma once

#include <cstdint>
#include <optional>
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

    /// An empty field gives 0. Anything but a number within the limit is refused.
    [[nodiscard]] Amount number(std::string_view owner) const;

    /// Throws an InputError that names this field of the object `owner`, its value, `cause` and the way out.
    [[noreturn]] void refuse(std::string_view owner, std::string_view cause) const;
};

/// As Amount::parse(), but empty for a number past limits::amount.
std::optional<Amount> parse_within_limit(std::string_view text);

}  // namespace aurasim
