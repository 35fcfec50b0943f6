#include "server/cli/config_file.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <set>
#include <sstream>

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// CLI11 keeps a comment after a value as part of it, and reads an array only from one line.
struct Statement {
    std::string text;
    int open_brackets = 0;

    /// False if a quote is left open.
    bool add_line(std::string_view line) {
        char quote_mark = 0;
        for (const char letter : line) {
            if (quote_mark == 0 && letter == '#') break;
            if (quote_mark == 0) open_brackets += (letter == '[' ? 1 : 0) - (letter == ']' ? 1 : 0);
            if (letter == quote_mark || (quote_mark == 0 && (letter == '"' || letter == '\''))) quote_mark = letter == quote_mark ? '\0' : letter;
            text += letter;
        }
        return quote_mark == 0;
    }
};

class ConfigReader {
public:
    ConfigReader(CLI::App& command, const std::string& path) : command_(command), path_(path) {}

    void read(std::string_view text) {
        Statement statement;
        for (LineReader lines(text); lines.next();) {
            if (statement.text.empty()) line_ = lines.number();
            if (!statement.add_line(trim(lines.line()))) fail("a closing quote is missing");
            if (statement.open_brackets > 1) fail("arrays within arrays are not allowed");
            if (statement.open_brackets == 0) apply(trim(std::exchange(statement, {}).text));
        }
        if (statement.open_brackets != 0) fail("a bracket is not closed");
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw InputError(fmt::format("{}:{}: {}", path_, line_, cause)); }

    void apply(std::string_view statement) {
        // Tables only group the keys for their reader.
        if (statement.empty() || statement.starts_with('[')) return;
        const std::size_t equals = statement.find('=');
        if (equals == std::string_view::npos || trim(statement.substr(equals + 1)).empty()) fail(fmt::format("expected key = value, not {}", quote(statement)));
        std::string key = lower(trim(statement.substr(0, equals)));
        std::ranges::replace(key, '_', '-');
        CLI::Option& option = find(key);
        if (!seen_.insert(key).second) fail(fmt::format("{} is given twice", key));
        if (option.count() != 0) return;

        const std::string_view value = trim(statement.substr(equals + 1));
        if (!value.starts_with('[') && !value.starts_with('"') && !value.starts_with('\'') && value.find(',') != std::string_view::npos) {
            fail(fmt::format("{} is {}; write a number with a decimal point and no comma, and a list in brackets", key, quote(value)));
        }
        try {
            for (std::string& each : values_of(value)) option.add_result(is_path(option) ? (std::filesystem::path(path_).parent_path() / each).string() : each);
            if (option.count() != 0) option.run_callback();
        } catch (const CLI::Error& error) {
            fail(fmt::format("{} cannot be {}: {}", key, quote(value), error.what()));
        }
    }

    static std::vector<std::string> values_of(std::string_view value) {
        std::istringstream stream(fmt::format("key = {}", value));
        std::vector<std::string> values = CLI::ConfigTOML().from_config(stream).at(0).inputs;
        std::erase(values, "");
        return values;
    }

    static bool is_path(const CLI::Option& option) {
        const std::string type = option.get_type_name();
        return type == "FILE" || type == "DIR" || type == "PATH";
    }

    CLI::Option& find(const std::string& key) const {
        std::vector<std::string> keys;
        for (CLI::Option* option : command_.get_options()) {
            if (option->get_lnames().empty() || !option->get_configurable()) continue;
            if (keys.emplace_back(option->get_lnames().front()) == key) return *option;
        }
        const std::string hint = suggest(key, keys);
        fail(fmt::format("unknown key {}{}", quote(key), hint.empty() ? "; the keys are the flags of `aurasim serve --help`" : hint));
    }

    CLI::App& command_;
    const std::string& path_;
    std::uint32_t line_ = 0;
    std::set<std::string> seen_;
};

}  // namespace

void apply_config_file(CLI::App& command, const std::string& path) {
    std::string bytes = read_file(path, limits::config_bytes);
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) throw InputError(fmt::format("{}: not a TOML file: it is {}", path, kind));
    ConfigReader(command, path).read(decode_text_file(std::move(bytes)));
}

}  // namespace aurasim
