#pragma once

#include <cstdint>
#include <string_view>

namespace aurasim::script {

struct PatternSearch {
    std::string_view subject, pattern;
    std::size_t start = 0;
    bool is_plain = false;   ///< The pattern is only text.
    bool finds_all = false;  ///< As gmatch and gsub do.
};

/// How many steps Lua's string library will take for a search. It stops counting soon after `most`.
///
/// A short pattern can backtrack for years, and Lua cannot interrupt its own library. So the search is first
/// tried here, where it can be stopped.
std::uint64_t cost_of_search(const PatternSearch& search, std::uint64_t most);

}  // namespace aurasim::script
