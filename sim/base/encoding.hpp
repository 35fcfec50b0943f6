#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace aurasim {

/// Removes and returns the first code point. If it is not valid UTF-8, removes one byte and returns none.
std::optional<char32_t> take_code_point(std::string_view& text);

void append_code_point(std::string& text, char32_t point);

/// UTF-8 text without the byte order marks at its start.
std::string_view without_byte_order_mark(std::string_view text);

/// A text file's content without its byte order mark, and converted to UTF-8 if that mark says UTF-16. Throws
/// InputError, which starts with `name`, if the file is no text that can be read.
std::string decode_text_file(std::string_view name, std::string bytes);

/// Valid UTF-8 of at most about `max_bytes`. A stray byte is read as Latin-1.
std::string valid_utf8(std::string_view bytes, std::size_t max_bytes = std::string_view::npos);

/// Safe for one line of a terminal or a log: control characters and stray bytes become `\x1b` and the like.
std::string printable(std::string_view bytes);

inline constexpr std::string_view git_lfs_signature = "version https://git-lfs";

/// What a file is, when its first bytes show that it is no text ("a spreadsheet workbook"); else empty.
std::string_view recognise_binary(std::string_view bytes);

}  // namespace aurasim
