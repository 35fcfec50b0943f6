#include "server/config/config_advice.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

/// Single quotes keep each backslash as it is, so a text with backslashes gets those.
std::string as_toml_string(std::string_view text) {
    if (text.find_first_of("\\\"") != not_found && text.find('\'') == not_found)
        return fmt::format("'{}'", text);
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '\\' || letter == '"') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

/// Removes one text from the start of `rest`, and returns it without its quotes. A text with no quotes ends
/// at any of `ends`.
std::string_view take_text(std::string_view& rest, std::string_view ends) {
    const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
    const std::size_t end =
        std::min(rest.size(), is_quoted ? rest.find(rest[0], 1) : rest.find_first_of(ends));
    const std::string_view text = is_quoted ? rest.substr(1, end - 1) : trim(rest.substr(0, end));
    rest.remove_prefix(std::min(rest.size(), is_quoted ? end + 1 : end));
    return text;
}

std::string corrected_boolean(std::string_view word) {
    constexpr std::array<std::string_view, 3> yes{"true", "yes", "on"};
    constexpr std::array<std::string_view, 3> no{"false", "no", "off"};
    if (std::ranges::count(yes, lower(word)) != 0) return "true";
    return std::ranges::count(no, lower(word)) != 0 ? "false" : "";
}

std::string corrected_number(std::string_view typed) {
    std::string number(typed);
    std::erase(number, '_');
    // A comma before three digits groups thousands, as in 10,000. Any other stands for a decimal point.
    for (std::size_t comma = number.find(','); comma != not_found; comma = number.find(',')) {
        const std::size_t end = std::min(number.size(), number.find_first_of(",.", comma + 1));
        number.replace(comma, 1, end - comma == 4 && !number.starts_with('0') ? "" : ".");
    }
    if (number.empty() || number.find_first_not_of("0123456789.") != not_found ||
        std::ranges::count(number, '.') > 1)
        return {};
    number.erase(0, number.find_first_not_of('0'));
    if (number.empty() || number.starts_with('.')) number.insert(0, "0");
    if (number.ends_with('.')) number.pop_back();
    return number;
}

}  // namespace

std::string corrected_value(std::string_view typed, ValueKind kind) {
    typed = trim(typed);
    if (typed.starts_with('[')) return corrected_elements(typed);
    const std::string_view text = take_text(typed, "#");
    typed = trim(typed);
    if (text.empty() || (!typed.empty() && !typed.starts_with('#'))) return {};
    if (kind == ValueKind::boolean) return corrected_boolean(text);
    return kind == ValueKind::number ? corrected_number(text) : as_toml_string(text);
}

std::string corrected_elements(std::string_view typed) {
    typed = trim(typed);
    const bool opens = typed.starts_with('[');
    if (opens) typed.remove_prefix(1);
    std::string elements;
    for (typed = trim(typed); !typed.empty() && typed[0] != ']' && typed[0] != '#'; typed = trim(typed)) {
        if (typed[0] == '[' || typed[0] == '{' || typed[0] == '}') return {};
        if (typed[0] == ',') {
            typed.remove_prefix(1);
        } else {
            elements += (elements.empty() ? "" : ", ") + as_toml_string(take_text(typed, " \t,]#"));
        }
    }
    if (elements.empty()) return {};
    return fmt::format("{}{}{}", opens ? "[" : "", elements, typed.starts_with(']') ? "]" : ",");
}

std::string corrected_header(std::string_view typed) {
    std::string name;
    for (const char letter : lower(trim(typed.substr(1, typed.find_first_of("]#") - 1)))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) name += letter;
        if (letter == ' ' || letter == '-' || letter == '_') name += '-';
    }
    return fmt::format("[{}]", name.empty() ? "settings" : name);
}

}  // namespace aurasim
