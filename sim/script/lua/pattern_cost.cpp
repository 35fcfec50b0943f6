#include "sim/script/lua/pattern_cost.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <vector>

namespace aurasim::script {
namespace {

constexpr std::size_t no_match = std::string_view::npos;

bool is_in_class(unsigned char letter, unsigned char name) {
    constexpr std::string_view names = "acdglpsuwx";
    constexpr std::array<int (*)(int), names.size()> tests{isalpha, iscntrl, isdigit, isgraph, islower,
                                                           ispunct, isspace, isupper, isalnum, isxdigit};
    const int lowered = std::tolower(name);
    const std::size_t index = names.find(static_cast<char>(lowered));
    if (index == std::string_view::npos && lowered != 'z') return letter == name;
    return (lowered == 'z' ? letter == 0 : tests.at(index)(letter) != 0) == (lowered == name);
}

// NOLINTBEGIN(misc-no-recursion): it is no deeper than Lua's own matcher may go.
/// Follows the same paths as Lua's matcher. Where Lua would raise an error, it may answer anything.
class DryRun {
public:
    DryRun(const PatternSearch& search, std::uint64_t most)
        : text_(search.subject), pattern_(search.pattern), most_(most) {}

    /// Where a match from `at` ends.
    std::size_t match(std::size_t at, std::size_t item, int depth) {
        constexpr int deepest = 200;
        while (++steps < most_ && depth < deepest) {
            if (item >= pattern_.size()) return at;
            const char first = pattern_[item];
            if (first == '(' || first == ')') return match_capture(at, item, depth);
            if (first == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : no_match;
            if (first == '%' &&
                std::string_view("bf123456789").find(static_cast<char>(peek(item + 1))) != no_match) {
                at = match_special(at, item);
                if (at == no_match) return at;
                continue;
            }
            const std::size_t end = end_of_class(item);
            const unsigned char mark = peek(end);
            const bool is_repeated = std::string_view("*+-?").find(static_cast<char>(mark)) != no_match;
            if (!fits(at, item, end)) {
                if (!is_repeated || mark == '+') return no_match;
                item = end + 1;
                continue;
            }
            if (is_repeated) {
                const std::size_t found = match_repeated(at, item, end, depth);
                if (found != no_match || mark != '?') return found;
                item = end + 1;
                continue;
            }
            ++at;
            item = end;
        }
        return no_match;
    }

    std::uint64_t steps = 0;

private:
    struct Capture {
        std::size_t start, end;
    };

    [[nodiscard]] unsigned char peek(std::size_t item) const {
        return item < pattern_.size() ? static_cast<unsigned char>(pattern_[item]) : 0;
    }
    [[nodiscard]] unsigned char letter(std::size_t at) const {
        return at < text_.size() ? static_cast<unsigned char>(text_[at]) : 0;
    }

    std::size_t end_of_class(std::size_t item) {
        if (peek(item) != '[') return item + (peek(item) == '%' ? 2 : 1);
        std::size_t end = item + (peek(item + 1) == '^' ? 2 : 1);
        do {
            end += peek(end) == '%' ? 2U : 1U;
        } while (end < pattern_.size() && peek(end) != ']');
        steps += end - item;
        return end + 1;
    }

    bool is_in_set(unsigned char wanted, std::size_t item, std::size_t end) {
        steps += end - item;
        const bool is_negated = peek(item + 1) == '^';
        for (item += is_negated ? 2 : 1; item + 1 < end; ++item) {
            if (peek(item) == '%') {
                if (is_in_class(wanted, peek(++item))) return !is_negated;
            } else if (peek(item + 1) == '-' && item + 3 < end) {
                item += 2;
                if (wanted >= peek(item - 2) && wanted <= peek(item)) return !is_negated;
            } else if (wanted == peek(item)) {
                return !is_negated;
            }
        }
        return is_negated;
    }

    bool fits(std::size_t at, std::size_t item, std::size_t end) {
        if (++steps >= most_ || at >= text_.size()) return false;
        if (peek(item) == '[') return is_in_set(letter(at), item, end);
        return peek(item) == '%' ? is_in_class(letter(at), peek(item + 1))
                                 : peek(item) == '.' || peek(item) == letter(at);
    }

    /// The item fits at `at`.
    std::size_t match_repeated(std::size_t at, std::size_t item, std::size_t end, int depth) {
        const unsigned char mark = peek(end);
        if (mark == '-') {
            for (;; ++at) {
                if (const std::size_t found = match(at, end + 1, depth + 1);
                    found != no_match || !fits(at, item, end))
                    return found;
            }
        }
        std::size_t count = 1;
        while (mark != '?' && fits(at + count, item, end)) ++count;
        for (; count != 0; --count) {
            if (const std::size_t found = match(at + count, end + 1, depth + 1); found != no_match)
                return found;
        }
        return mark != '*' ? no_match : match(at, end + 1, depth + 1);
    }

    std::size_t match_capture(std::size_t at, std::size_t item, int depth) {
        const std::vector<Capture> before = captures_;
        const auto open = std::find_if(captures_.rbegin(), captures_.rend(),
                                       [](Capture each) { return each.end == no_match; });
        if (peek(item) == '(')
            captures_.push_back({at, no_match});
        else if (open != captures_.rend())
            open->end = at;
        const std::size_t found = match(at, item + 1, depth + 1);
        captures_ = before;
        steps += 8;
        return found;
    }

    /// For %b, %f and a reference to a capture. It moves `item` past it.
    std::size_t match_special(std::size_t at, std::size_t& item) {
        const std::size_t start = item;
        if (peek(start + 1) == 'f') {
            item = end_of_class(start + 2);
            return !is_in_set(at == 0 ? 0 : letter(at - 1), start + 2, item) &&
                           is_in_set(letter(at), start + 2, item)
                       ? at
                       : no_match;
        }
        if (peek(start + 1) == 'b') {
            item += 4;
            if (at >= text_.size() || letter(at) != peek(start + 2)) return no_match;
            for (std::size_t open = 1; ++at < text_.size(); ++steps) {
                if (letter(at) == peek(start + 3)) {
                    if (--open == 0) return at + 1;
                } else if (letter(at) == peek(start + 2)) {
                    ++open;
                }
            }
            return no_match;
        }
        item += 2;
        const auto number = static_cast<std::size_t>(peek(start + 1) - '1');
        if (number >= captures_.size() || captures_[number].end == no_match) return no_match;
        const std::string_view captured =
            text_.substr(captures_[number].start, captures_[number].end - captures_[number].start);
        steps += captured.size() / 16;
        return text_.substr(at).starts_with(captured) ? at + captured.size() : no_match;
    }

    std::string_view text_, pattern_;
    std::uint64_t most_;
    std::vector<Capture> captures_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::uint64_t cost_of_search(const PatternSearch& search, std::uint64_t most) {
    const bool is_anchored = !search.is_plain && search.pattern.starts_with('^');
    DryRun run(search, most);
    for (std::size_t at = search.start; at <= search.subject.size() && run.steps < most;) {
        std::size_t end = no_match;
        if (search.is_plain) {
            const std::string_view rest = search.subject.substr(at);
            const char* const same = std::ranges::mismatch(search.pattern, rest).in1;
            run.steps += 1 + static_cast<std::uint64_t>(same - search.pattern.begin());
            if (same == search.pattern.end()) break;
        } else {
            end = run.match(at, is_anchored ? 1 : 0, 0);
        }
        if (is_anchored || (end != no_match && !search.finds_all)) break;
        at = end == no_match ? at + 1 : std::max(end, at + 1);
    }
    return run.steps;
}

}  // namespace aurasim::script
