// Reads the text of a config file.
//
// A config is TOML, and toml++ parses it. But version 0.1.0 also took some forms that TOML forbids, such as
// unquoted words, and those files must keep loading. So a file that toml++ refuses is rewritten into strict
// TOML and parsed again. Every rewrite keeps each line in its place, so that errors name the right one.
#include "server/config/config_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

// toml++ 3.3 asserts on some malformed input, such as `a = [}`, before it reports the error. With NDEBUG its
// assertions become assumptions, which is worse. So it is compiled here, with neither.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

constexpr std::size_t not_found = std::string_view::npos;
constexpr std::string_view nested_arrays = "arrays within arrays are not allowed";

/// A path may hold bytes that a TOML string cannot. So the rewrite gives toml++ each byte of a value as a
/// private-use code point, counted from this one.
constexpr std::uint32_t first_byte_point = 0x10'FF00;

std::string encode_bytes(std::string_view bytes) {
    std::string text = "\"";
    for (const char byte : bytes)
        text += fmt::format("\\U{:08x}", first_byte_point + static_cast<std::uint8_t>(byte));
    return text + '"';
}

std::string decode_bytes(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const char32_t point = take_code_point(text).value_or(0);
        if (point >= first_byte_point) {
            bytes += static_cast<char>(point - first_byte_point);
        } else {
            append_code_point(bytes, point);
        }
    }
    return bytes;
}

/// As in 10_000. A word with any other character is left as it is.
std::string without_digit_separators(std::string word) {
    if (word.find_first_not_of("0123456789_.") == not_found) std::erase(word, '_');
    return word;
}

toml::table parse_toml(std::string_view text) {
    // Each dot of a key nests a table, and toml++ recurses through them with no limit of its own.
    constexpr std::ptrdiff_t most_dots = 1000;
    if (std::ranges::count(text, '.') > most_dots) throw ConfigError(1, "the keys are nested too deeply");
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw ConfigError(error.source().begin.line, std::string(error.description()));
    }
}

/// Empty unless `text` is a TOML value of that type.
template <class Value>
std::optional<Value> parse_value(std::string_view text) {
    try {
        return parse_toml(fmt::format("v = {}", text))["v"].template value_exact<Value>();
    } catch (const ConfigError&) {
        return std::nullopt;
    }
}

[[noreturn]] void fail_without_equals(const LineReader& lines) {
    throw ConfigError(lines.number(), fmt::format("expected key = value, not {}", quote(trim(lines.line()))));
}

/// Ends every line with LF, and names each table by its line. So a header may have any name, and may repeat.
std::string rename_tables(std::string_view text) {
    std::string result;
    for (LineReader lines(text); lines.next(); result += '\n') {
        const std::string_view line = trim(lines.line());
        if (!line.starts_with('[')) {
            result += lines.line();
            continue;
        }
        if (line.find(']') == not_found) fail_without_equals(lines);
        const std::string_view after = line.substr(line.find(']'));
        if (after.find('=') < after.find('#')) {
            throw ConfigError(lines.number(),
                              "a setting follows the table's name; put it on a line of its own");
        }
        result += fmt::format("[line-{}]", lines.number());
    }
    return result;
}

/// Removes one quoted string or unquoted word from the start of `text`, and returns what it stands for.
std::string take_loose_value(std::string_view& text, std::uint32_t line) {
    const char mark = text[0];
    std::string value;
    if (mark != '"' && mark != '\'') {
        value = text.substr(0, text.find_first_of(" \t,]#", 1));
        text.remove_prefix(value.size());
        return without_digit_separators(std::move(value));
    }
    std::size_t at = 1;
    for (; at < text.size() && text[at] != mark; ++at) {
        if (mark == '"' && (text.substr(at, 2) == R"(\\)" || text.substr(at, 2) == R"(\")")) ++at;
        value += text[at];
    }
    if (at == text.size()) throw ConfigError(line, "a closing quote is missing");
    const std::string_view quoted = text.substr(0, at + 1);
    text.remove_prefix(quoted.size());
    // If TOML refuses the string, as it does "C:\games\tft", all its other backslashes stand for themselves.
    return parse_value<std::string>(quoted).value_or(value);
}

/// Rewrites the values on one line of the setting that began on `line`. Updates `in_array`.
std::string rewrite_values(std::string_view text, std::uint32_t line, bool& in_array) {
    std::string result;
    bool complete = false;
    for (; !(text = trim(text)).empty() && text[0] != '#'; complete = !in_array) {
        if (complete) {
            throw ConfigError(line,
                              text[0] == ','
                                  ? "write a number with a decimal point and no comma, and a list in brackets"
                                  : "text follows the value; put a value with spaces in quotes");
        }
        if (text[0] == '[' && in_array) throw ConfigError(line, std::string(nested_arrays));
        if (text[0] == '[' || (in_array && (text[0] == ']' || text[0] == ','))) {
            in_array = text[0] != ']';
            if (text[0] != ',') result += text[0];
            text.remove_prefix(1);
        } else {
            result += encode_bytes(take_loose_value(text, line)) + (in_array ? "," : "");
        }
    }
    if (!complete && !in_array) throw ConfigError(line, "the value is missing");
    return result;
}

/// Makes every value a TOML string, puts commas between those of an array, and leaves out the comments.
std::string rewrite_as_toml(std::string_view text) {
    std::string result;
    std::uint32_t setting_line = 0;
    bool in_array = false;
    for (LineReader lines(text); lines.next(); result += '\n') {
        std::string_view rest = trim(lines.line());
        if (!in_array) {
            if (rest.empty() || rest[0] == '#') continue;
            const std::size_t equals = rest.find('=');
            if (equals == not_found && rest[0] != '[') fail_without_equals(lines);
            const std::string_view value = trim(rest.substr(equals + 1));
            const bool is_inline_table = value.starts_with('{') && value.find('=') < value.find('#');
            if (rest[0] == '[' || is_inline_table || value.starts_with(R"(""")") ||
                value.starts_with("'''")) {
                result += rest;
                continue;
            }
            setting_line = lines.number();
            result.append(trim(rest.substr(0, equals))).append("=");
            rest = value;
        }
        result += rewrite_values(rest, setting_line, in_array);
    }
    if (in_array) throw ConfigError(setting_line, "a bracket is not closed");
    return result;
}

/// A value as text for a flag. `journal = 1.50` names a folder, so what is no string keeps its spelling.
std::string text_of(const toml::node& value, const std::vector<std::string_view>& lines) {
    if (const auto* text = value.as_string()) return decode_bytes(text->get());
    const toml::source_position start = value.source().begin;
    if (value.is_array()) throw ConfigError(start.line, std::string(nested_arrays));
    if (value.is_table()) throw ConfigError(start.line, "tables within arrays are not allowed");
    std::string_view rest = lines.at(start.line - 1);
    for (std::uint32_t column = 1; column < start.column && !rest.empty(); ++column) take_code_point(rest);
    return without_digit_separators(std::string(rest.substr(0, rest.find_first_of(" \t,]}#"))));
}

void collect_settings(const toml::table& table, const std::vector<std::string_view>& lines,
                      std::vector<ConfigSetting>& settings) {
    for (const auto& [key, value] : table) {
        if (const toml::table* group = value.as_table()) {
            // `journal = {}` must not turn the journal off in silence, so there the braces are a word.
            if (group->is_inline() && group->empty()) {
                settings.push_back({value.source().begin.line, std::string(key.str()), {"{}"}});
            }
            collect_settings(*group, lines, settings);
            continue;
        }
        ConfigSetting setting{value.source().begin.line, std::string(key.str()), {}};
        if (const toml::array* list = value.as_array()) {
            for (const toml::node& each : *list) setting.values.push_back(text_of(each, lines));
        } else {
            setting.values.push_back(text_of(value, lines));
        }
        settings.push_back(std::move(setting));
    }
}

std::vector<ConfigSetting> parse_settings(std::string_view text) {
    std::vector<std::string_view> lines;
    for (LineReader reader(text); reader.next();) lines.push_back(reader.line());
    std::vector<ConfigSetting> settings;
    collect_settings(parse_toml(text), lines, settings);
    std::ranges::stable_sort(settings, {}, &ConfigSetting::line);
    return settings;
}

}  // namespace

std::vector<ConfigSetting> parse_config(std::string_view text) {
    const std::string renamed = rename_tables(text);
    try {
        return parse_settings(renamed);
    } catch (const ConfigError& as_written) {
        try {
            return parse_settings(rewrite_as_toml(renamed));
        } catch (const ConfigError& as_rewritten) {
            // Each reading can stop at a form that only the other takes, so the later error is the real one.
            // A nested array is good TOML, but a mistake in either reading.
            if (as_written.line() > as_rewritten.line() && as_rewritten.what() != nested_arrays) {
                throw ConfigError(as_written);
            }
            throw;
        }
    }
}

std::optional<std::int64_t> parse_toml_integer(std::string_view text) {
    return parse_value<std::int64_t>(text);
}

}  // namespace aurasim
