#include "sim/base/text.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

constexpr std::size_t longest_quote = 60;

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

/// Edit distance in quarters: a slip of case costs 1, a swap of neighbours 3, any other edit 4.
std::size_t typing_distance(std::string_view typed, std::string_view meant) {
    constexpr std::size_t edit = 4;
    std::vector<std::size_t> older(meant.size() + 1);
    std::vector<std::size_t> previous(older);
    std::vector<std::size_t> current(older);
    for (std::size_t column = 0; column <= meant.size(); ++column) current[column] = column * edit;
    for (std::size_t row = 1; row <= typed.size(); ++row) {
        older.swap(previous);
        previous.swap(current);
        current[0] = row * edit;
        for (std::size_t column = 1; column <= meant.size(); ++column) {
            const char was = typed[row - 1];
            const char wanted = meant[column - 1];
            std::size_t change = was == wanted ? 0 : edit;
            if (change != 0 && lower_letter(was) == lower_letter(wanted)) change = 1;
            current[column] = std::min(
                {previous[column] + edit, current[column - 1] + edit, previous[column - 1] + change});
            if (row > 1 && column > 1 && was == meant[column - 2] && typed[row - 2] == wanted) {
                current[column] = std::min(current[column], older[column - 2] + 3);
            }
        }
    }
    return current.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower_letter);
    return result;
}

bool same_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lower_letter, lower_letter);
}

std::vector<std::string_view> split_list(std::string_view text) {
    std::vector<std::string_view> items;
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(','));
        text.remove_prefix(std::min(text.size(), item.size() + 1));
        if (!trim(item).empty()) items.push_back(trim(item));
    }
    return items;
}

std::string quote(std::string_view text) {
    return fmt::format("\"{}{}\"", valid_utf8(text, longest_quote), text.size() > longest_quote ? "..." : "");
}

std::string strip_colour_codes(std::string_view text) {
    constexpr std::size_t colour_length = 10;
    std::string result;
    while (!text.empty()) {
        const char code = text.size() > 1 && text[0] == '|' ? lower_letter(text[1]) : '\0';
        std::size_t taken = 2;
        if (code == 'c' && text.size() >= colour_length) {
            taken = colour_length;
        } else if (code == 'n') {
            result += ' ';
        } else if (code != 'r') {
            result += text[0];
            taken = 1;
        }
        text.remove_prefix(taken);
    }
    return result;
}

std::string suggest(std::string_view typed, std::span<const std::string> candidates) {
    if (typed.empty() || typed.size() > longest_quote) return {};
    const std::string* nearest = nullptr;
    std::size_t best = std::max<std::size_t>(6, typed.size() * 4 / 3 + 1);
    for (const std::string& candidate : candidates) {
        if (candidate.size() > 2 * typed.size() + 1) continue;
        if (const std::size_t distance = typing_distance(typed, candidate); distance < best) {
            best = distance;
            nearest = &candidate;
        }
    }
    return nearest == nullptr ? "" : fmt::format("; did you mean {}?", quote(*nearest));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string first_of(std::span<const std::string> items, std::size_t most) {
    const std::string named = fmt::format("{}", fmt::join(items.first(std::min(most, items.size())), ", "));
    return items.size() > most ? fmt::format("{} and {} more", named, items.size() - most) : named;
}

bool LineReader::next() {
    if (rest_.empty()) return false;
    const auto* end =
        std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; });
    line_ = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
    rest_.remove_prefix(line_.size());
    rest_.remove_prefix(std::min<std::size_t>(rest_.size(), rest_.starts_with("\r\n") ? 2 : 1));
    ++number_;
    return true;
}

}  // namespace aurasim
