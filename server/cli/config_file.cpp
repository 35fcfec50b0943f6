#include "server/cli/config_file.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <set>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// One `key = value`, which an array can spread over lines. CLI11's own TOML reader cuts a string at a `#`,
/// takes no array of several lines and knows no line numbers, so only its flags are used here.
struct Statement {
    std::string key;
    std::vector<std::string> values;
    bool within_array = false;

    /// Takes the values of one line. Gives what is wrong with it; empty if nothing is.
    std::string_view add_values(std::string_view text) {
        while (!(text = trim(text)).empty() && text[0] != '#') {
            if (is_complete_) {
                return text[0] == ','
                           ? "write a number with a decimal point and no comma, and a list in brackets"
                           : "text follows the value; put a value with spaces in quotes";
            }
            if (text[0] == '[' && within_array) return "arrays within arrays are not allowed";
            if (text[0] == '[' || (within_array && (text[0] == ']' || text[0] == ','))) {
                within_array = text[0] != ']';
                text.remove_prefix(1);
            } else if (!take_value(text)) {
                return "a closing quote is missing";
            }
            is_complete_ = !within_array;
        }
        return is_complete_ || within_array ? "" : "the value is missing";
    }

private:
    bool take_value(std::string_view& text) {
        std::string& value = values.emplace_back();
        const char mark = text[0];
        if (mark != '"' && mark != '\'') {
            value = text.substr(0, text.find_first_of(" \t,]#", 1));
            text.remove_prefix(value.size());
            // As in 10_000.
            if (value.find_first_not_of("0123456789_.") == std::string::npos) std::erase(value, '_');
            return true;
        }
        for (text.remove_prefix(1); !text.empty() && text[0] != mark; text.remove_prefix(1)) {
            if (mark == '"' && (text.starts_with("\\\\") || text.starts_with("\\\""))) text.remove_prefix(1);
            value += text[0];
        }
        if (text.empty()) return false;
        text.remove_prefix(1);
        return true;
    }

    bool is_complete_ = false;
};

class ConfigReader {
public:
    ConfigReader(CLI::App& command, const std::string& path) : command_(command), path_(path) {}

    void read(std::string_view text) {
        Statement statement;
        for (LineReader lines(text); lines.next();) {
            std::string_view rest = trim(lines.line());
            if (!statement.within_array) {
                // Tables only group the keys for their reader.
                if (rest.empty() || rest[0] == '#' ||
                    (rest[0] == '[' && rest.find(']') != std::string_view::npos)) {
                    continue;
                }
                line_ = lines.number();
                const std::size_t equals = rest.find('=');
                if (equals == std::string_view::npos) {
                    fail(fmt::format("expected key = value, not {}", quote(rest)));
                }
                statement.key = lower(trim(rest.substr(0, equals)));
                std::ranges::replace(statement.key, '_', '-');
                rest.remove_prefix(equals + 1);
            }
            if (const std::string_view cause = statement.add_values(rest); !cause.empty()) fail(cause);
            if (!statement.within_array) apply(std::exchange(statement, {}));
        }
        if (statement.within_array) fail("a bracket is not closed");
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", path_, line_, cause));
    }

    void apply(const Statement& statement) {
        CLI::Option& option = find(statement.key);
        if (!seen_.insert(statement.key).second) fail(fmt::format("{} is given twice", statement.key));
        if (option.count() != 0) return;
        try {
            for (const std::string& value : statement.values) {
                option.add_result(is_path(option) && !value.empty()
                                      ? (std::filesystem::path(path_).parent_path() / value).string()
                                      : value);
            }
            if (option.count() != 0) option.run_callback();
        } catch (const CLI::Error& error) {
            fail(error.what());
        }
    }

    static bool is_path(const CLI::Option& option) {
        const std::string type = option.get_type_name();
        return type == "FILE" || type == "DIR" || type == "PATH";
    }

    [[nodiscard]] CLI::Option& find(const std::string& key) const {
        std::vector<std::string> keys;
        for (CLI::Option* option : command_.get_options()) {
            if (option->get_lnames().empty() || !option->get_configurable()) continue;
            if (keys.emplace_back(option->get_lnames().front()) == key) return *option;
        }
        const std::string hint = suggest(key, keys);
        fail(fmt::format("unknown key {}{}", quote(key),
                         hint.empty() ? "; the keys are the flags of `aurasim serve --help`" : hint));
    }

    CLI::App& command_;
    const std::string& path_;
    std::uint32_t line_ = 0;
    std::set<std::string> seen_;
};

}  // namespace

void apply_config_file(CLI::App& command, const std::string& path) {
    std::string bytes = read_file(path, limits::config_bytes);
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a TOML file: it is {}", path, kind));
    }
    ConfigReader(command, path).read(decode_text_file(std::move(bytes)));
}

}  // namespace aurasim
