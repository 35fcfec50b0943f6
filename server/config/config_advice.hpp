#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Suggestions for the errors of a config file. They are only shown, and never used as settings.
namespace aurasim {

/// What a key of the config takes.
enum class ValueKind : std::uint8_t { boolean, number, text };

/// How TOML writes the value that `typed` seems to mean, such as `true` for `yes`, or `'C:\games'` for
/// `"C:\games"`. A comment after the value is left out. Empty if the meaning is not clear.
std::string corrected_value(std::string_view typed, ValueKind kind);

/// The same for one line of an array of texts, which may lack either bracket.
std::string corrected_elements(std::string_view typed);

/// The same for a line that opens a table, such as `[my game]`.
std::string corrected_header(std::string_view typed);

}  // namespace aurasim
