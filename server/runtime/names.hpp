#pragma once

#include <algorithm>
#include <string_view>

#include "sim/base/limits.hpp"

namespace aurasim {

inline constexpr std::string_view default_match = "default";

/// Whether a match or a save may have this name. It becomes part of a file name, so it can hold no dot and no
/// slash.
inline bool is_valid_name(std::string_view name) {
    const auto allowed = [](char letter) {
        return letter == '-' || letter == '_' || (letter >= '0' && letter <= '9') ||
               (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    };
    return !name.empty() && name.size() <= limits::name_bytes && std::ranges::all_of(name, allowed);
}

}  // namespace aurasim
