#include "sim/formats/slk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// Removes and returns a field up to the next `;` that is not doubled.
std::string_view take_plain(std::string_view& rest) {
    std::size_t end = 0;
    while (end < rest.size() && (rest[end] != ';' || rest.substr(end).starts_with(";;"))) {
        end += rest[end] == ';' ? 2 : 1;
    }
    const std::string_view value = rest.substr(0, end);
    rest.remove_prefix(std::min(rest.size(), end + 1));
    return value;
}

/// Removes a quoted field and returns what is inside. It ends at a quote before a `;`, or with the line.
std::string_view take_quoted(std::string_view& rest) {
    rest.remove_prefix(1);
    std::string_view value = rest.substr(0, rest.find("\";"));
    if (value.size() == rest.size() && value.ends_with('"')) value.remove_suffix(1);
    rest.remove_prefix(std::min(rest.size(), value.size() + 2));
    return value;
}

class SlkReader {
public:
    SlkReader(const std::string& file, std::string& text) : file_(file), text_(text), lines_(text) {}

    std::vector<Table::Cell> read() {
        check_signature();
        bool closed = false;
        while (!closed && lines_.next()) {
            std::string_view rest = trim(lines_.line());
            const std::string_view record = take_plain(rest);
            if (record == "C" || record == "F") read_fields(rest, record == "C");
            closed = record == "E" || record == "E\x1A";
        }
        if (!closed)
            fail("the table is cut short: it has no closing E record. Extract it again, or get a fresh copy");
        put_in_order();
        return std::move(cells_);
    }

private:
    void check_signature() const {
        const std::string_view start = trim(text_);
        if (start.starts_with("ID;") || start.starts_with("ID\n") || start.starts_with("ID\r")) return;
        std::string_view kind = recognise_binary(start);
        if (kind.empty()) {
            kind = start.empty() ? "empty" : "missing the ID record that starts one (is it CSV?)";
        }
        throw InputError(
            fmt::format("{}:1: not an SLK table: the file is {}. Save it as SYLK (.slk), or extract it again",
                        file_, kind));
    }

    /// Formatting records have no value, but they move the cursor too.
    void read_fields(std::string_view rest, bool is_cell) {
        std::optional<std::string_view> value;
        while (!rest.empty()) {
            const char letter = rest.front();
            rest.remove_prefix(1);
            if (letter == 'K' && is_cell) {
                value = rest.starts_with('"') ? fold_escapes(take_quoted(rest)) : take_plain(rest);
            } else if (letter == 'X') {
                column_ = read_position(letter, take_plain(rest));
            } else if (letter == 'Y') {
                row_ = read_position(letter, take_plain(rest));
            } else if (letter != ';') {
                take_plain(rest);
            }
        }
        if (!value || row_ == 0 || column_ == 0) return;
        if (cells_.size() == limits::table_cells) {
            fail(fmt::format("more than {} cells, the limit", limits::table_cells));
        }
        cells_.push_back({row_, column_, lines_.number(), *value});
    }

    std::uint32_t read_position(char letter, std::string_view digits) {
        // A file that was cut may end in the middle of a field; the missing E record reports that.
        if (digits.empty() && digits.data() == text_.data() + text_.size()) return 0;
        digits = trim(digits);
        std::uint32_t position = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), position);
        if (error != std::errc{} || end != digits.data() + digits.size()) {
            fail(
                fmt::format("{} is {}, but must be a {} number. Correct the line, or extract the table again",
                            letter, quote(digits), letter == 'X' ? "column" : "row"));
        }
        return position;
    }

    std::string_view fold_escapes(std::string_view value) {
        if (value.find(";;") == std::string_view::npos) return value;
        char* begin = text_.data() + (value.data() - text_.data());
        std::size_t length = 0;
        for (std::size_t index = 0; index < value.size(); ++index) {
            const bool doubled = value.substr(index).starts_with(";;");
            begin[length++] = value[index];
            if (doubled) ++index;
        }
        return {begin, length};
    }

    void put_in_order() {
        const auto place = [](const Table::Cell& cell) { return std::pair(cell.row, cell.column); };
        if (!std::ranges::is_sorted(cells_, {}, place)) std::ranges::stable_sort(cells_, {}, place);
        std::size_t kept = 0;
        for (const Table::Cell& cell : cells_) {
            if (kept == 0 || place(cells_[kept - 1]) != place(cell)) ++kept;
            cells_[kept - 1] = cell;
        }
        cells_.resize(kept);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", file_, lines_.number(), cause));
    }

    const std::string& file_;
    std::string& text_;
    LineReader lines_;
    std::vector<Table::Cell> cells_;
    std::uint32_t row_ = 1;
    std::uint32_t column_ = 1;
};

}  // namespace

std::vector<Table::Cell> read_slk_cells(const std::string& file, std::string& text) {
    return SlkReader(file, text).read();
}

}  // namespace aurasim
