#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace aurasim {

std::string_view trim(std::string_view text);

/// ASCII only, whatever the locale.
std::string lower(std::string_view text);
bool same_ignoring_case(std::string_view left, std::string_view right);

/// The trimmed, non-empty items of a comma list.
std::vector<std::string_view> split_list(std::string_view text);

/// The start of `text` in quotes, for a message.
std::string quote(std::string_view text);

/// Without the game's `|cAARRGGBB`, `|r` and `|n` codes.
std::string strip_colour_codes(std::string_view text);

/// `; did you mean "x"?` for the candidate nearest to `typed`, or nothing when none is near.
std::string suggest(std::string_view typed, std::span<const std::string> candidates);

/// "1 unit", "2 units".
std::string counted(std::size_t count, std::string_view noun);

/// "a, b, c", or with `most` at 2, "a, b and 1 more".
std::string first_of(std::span<const std::string> items, std::size_t most);

/// Walks the lines of a text that ends them with LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    /// Moves to the next line; false at the end.
    bool next();

    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] std::uint32_t number() const { return number_; }

private:
    std::string_view rest_;
    std::string_view line_;
    std::uint32_t number_ = 0;
};

}  // namespace aurasim
