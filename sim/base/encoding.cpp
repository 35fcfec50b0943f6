#include "sim/base/encoding.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <utility>

namespace aurasim {
namespace {

constexpr char32_t replacement = 0xFFFD;

char32_t byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<std::uint8_t>(bytes[index]);
}

bool is_surrogate(char32_t point) {
    return point >= 0xD800 && point <= 0xDFFF;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t index) {
        return byte_at(bytes, index + (big_endian ? 0 : 1)) << 8U |
               byte_at(bytes, index + (big_endian ? 1 : 0));
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t index = 0; index + 1 < bytes.size(); index += 2) {
        char32_t point = unit_at(index);
        if (point >> 10U == 0x36 && index + 3 < bytes.size() && unit_at(index + 2) >> 10U == 0x37) {
            index += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U | (unit_at(index) & 0x3FFU));
        }
        append_code_point(text, is_surrogate(point) ? replacement : point);
    }
    return text;
}

/// Controls, line separators, and the marks that reorder what a terminal shows.
bool steers_display(char32_t point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const std::string_view start = text;
    const char32_t lead = byte_at(start, 0);
    text.remove_prefix(1);
    if (lead < 0x80) return lead;

    const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC0 || lead > 0xF4 || start.size() < length) return std::nullopt;
    char32_t point = lead & (0x7FU >> length);
    for (std::size_t index = 1; index < length; ++index) {
        if (byte_at(start, index) >> 6U != 2) return std::nullopt;
        point = point << 6U | (byte_at(start, index) & 0x3FU);
    }
    if (point < smallest.at(length) || point > 0x10FFFF || is_surrogate(point)) return std::nullopt;
    text.remove_prefix(length - 1);
    return point;
}

void append_code_point(std::string& text, char32_t point) {
    if (point < 0x80) {
        text += static_cast<char>(point);
        return;
    }
    unsigned followers = 1 + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xFF80U >> followers | point >> (6 * followers));
    while (followers-- > 0) text += static_cast<char>(0x80U | (point >> (6 * followers) & 0x3FU));
}

std::string decode_text_file(std::string bytes) {
    const std::string_view view = bytes;
    if (view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF")) {
        bytes = from_utf16(view.substr(2), view[0] == '\xFE');
    } else if (view.size() >= 4 && (view[0] == 0) != (view[1] == 0) && (view[0] == 0) == (view[2] == 0) &&
               (view[1] == 0) == (view[3] == 0)) {
        bytes = from_utf16(view, view[0] == 0);  // No mark, but every other byte of ASCII is zero.
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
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
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> signatures{{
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
