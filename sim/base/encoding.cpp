#include "sim/base/encoding.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

#include "sim/base/error.hpp"

namespace aurasim {
namespace {

char32_t byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<std::uint8_t>(bytes[index]);
}

std::string from_utf16(std::string_view name, std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (std::size_t index = 0; index + 1 < bytes.size(); index += 2) {
        units += static_cast<char16_t>(byte_at(bytes, index + (big_endian ? 0 : 1)) << 8U |
                                       byte_at(bytes, index + (big_endian ? 1 : 0)));
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw InputError(
            fmt::format("{}: it is marked as UTF-16, but holds half a character; save it as UTF-8", name));
    }
}

/// Like Git, this looks only at the start, since a protected map may have stray NUL bytes deep in its texts.
/// NUL bytes that only pad the end of a text do not count either.
bool has_nul_bytes(std::string_view text) {
    constexpr std::size_t start_bytes = 8000;
    const std::size_t first = text.substr(0, start_bytes).find('\0');
    return first == 0 || text.find_first_not_of('\0', first) != std::string_view::npos;
}

/// Controls, line separators, and the marks that reorder what a terminal shows.
bool steers_display(char32_t point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
    // Checked first, since utf8::next() throws, and an exception for each stray byte would be slow.
    constexpr std::size_t longest_sequence = 4;
    const char* next = text.data();
    const char* end = next + std::min(text.size(), longest_sequence);
    const bool is_ascii = byte_at(text, 0) < 0x80;
    if (!is_ascii && utf8::find_invalid(next, end) == next) {
        text.remove_prefix(1);
        return std::nullopt;
    }
    const char32_t point = utf8::unchecked::next(next);
    text.remove_prefix(static_cast<std::size_t>(next - text.data()));
    return point;
}

void append_code_point(std::string& text, char32_t point) {
    utf8::unchecked::append(point, std::back_inserter(text));
}

std::string_view without_byte_order_mark(std::string_view text) {
    while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    return text;
}

std::string decode_text_file(std::string_view name, std::string bytes) {
    const std::string_view view = bytes;
    if (view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF"))
        bytes = from_utf16(name, view.substr(2), view[0] == '\xFE');
    if (has_nul_bytes(bytes)) {
        const std::string_view kind = recognise_binary(bytes);
        if (!kind.empty()) throw InputError(fmt::format("{}: not a text file: it is {}", name, kind));
        throw InputError(fmt::format(
            "{}: it holds NUL bytes, as UTF-16 with no byte order mark does; save it as UTF-8", name));
    }
    bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
    return bytes;
}

std::string valid_utf8(std::string_view bytes, std::size_t max_bytes) {
    std::string text;
    while (!bytes.empty() && text.size() < max_bytes) {
        const char32_t first = byte_at(bytes, 0);
        append_code_point(text, take_code_point(bytes).value_or(first));
    }
    return text;
}

std::string printable(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const char32_t first = byte_at(bytes, 0);
        const auto point = take_code_point(bytes);
        if (point && !steers_display(*point)) {
            append_code_point(text, *point);
        } else if (const auto number = static_cast<std::uint32_t>(point.value_or(first)); number <= 0xFF) {
            text += fmt::format("\\x{:02x}", number);
        } else {
            text += fmt::format("\\u{:04x}", number);
        }
    }
    return text;
}

std::string_view recognise_binary(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signatures{{
        {git_lfs_signature, "a Git LFS pointer. Run `git lfs pull` to fetch the real file"},
        {"PK\x03\x04", "a spreadsheet workbook (.xlsx or .ods) or another zip file"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook (.xls)"},
        {"\x1F\x8B", "a gzip file"},
        {"HM3W", "a Warcraft III map"},
        {"MPQ\x1A", "an MPQ archive"},
        {"\x89"
         "AURASIM",
         "an aurasim recording or save"},
        {"Warcraft III recorded game",
         "a Warcraft III replay (.w3g). Those hold orders but no unit state, so they cannot drive aurasim"},
    }};
    for (const auto& [signature, name] : signatures) {
        if (bytes.starts_with(signature)) return name;
    }
    return {};
}

}  // namespace aurasim
