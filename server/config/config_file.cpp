#include "server/config/config_file.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <array>
#include <charconv>
#include <set>
#include <utility>

// toml++ 3.3 asserts on some malformed input, such as `a = [}`, before it reports the error. With NDEBUG its
// assertions become assumptions, which is worse. So it is compiled here, with neither.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_MAX_NESTED_VALUES 8  // NOLINT(cppcoreguidelines-macro-usage, modernize-macro-to-enum)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
// This makes `assert` follow NDEBUG again, for the files that are compiled in one unit with this one.
#include <cassert>

#include "server/config/config_advice.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// One `key = value`. The key is without its tables, which only group the keys.
struct Setting {
    std::uint32_t line = 0;
    std::string key;
    const toml::node* value = nullptr;
};

void collect_settings(const toml::table& table, std::vector<Setting>& settings) {
    for (const auto& [key, value] : table) {
        const toml::table* group = value.as_table();
        // `journal = {}` counts as a setting, so that it is refused and does not turn the journal off in
        // silence.
        if (group == nullptr || (group->is_inline() && group->empty())) {
            settings.push_back({value.source().begin.line, std::string(key.str()), &value});
        } else {
            collect_settings(*group, settings);
        }
    }
}

/// Keys are in lower case, with `-` between their words.
std::string corrected_key(std::string_view key) {
    std::string name = lower(key);
    std::ranges::replace(name, '_', '-');
    return name;
}

/// The word that `--help` shows for the flag's value.
std::string type_of(const CLI::Option& flag) {
    const std::string described = flag.get_type_name();
    return described.substr(0, described.find(':'));
}

ValueKind kind_of(const CLI::Option& flag) {
    if (flag.get_expected_min() == 0) return ValueKind::boolean;
    return type_of(flag) == "N" || type_of(flag) == "TICK" ? ValueKind::number : ValueKind::text;
}

std::string_view describe(ValueKind kind) {
    if (kind == ValueKind::boolean) return "true or false";
    return kind == ValueKind::number ? "a number" : "a text in quotes";
}

/// With no exponent, as the command line takes it.
std::string as_decimal(double number) {
    std::array<char, 400> digits{};
    return {
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed).ptr};
}

class ConfigFile {
public:
    ConfigFile(CLI::App& command, std::string path, std::string text)
        : command_(command), path_(std::move(path)), text_(std::move(text)) {}

    void apply() {
        const toml::table table = parse();
        std::vector<Setting> settings;
        collect_settings(table, settings);
        std::ranges::stable_sort(settings, {}, &Setting::line);
        std::set<const CLI::Option*> seen;
        for (const Setting& setting : settings) {
            CLI::Option* flag = find_flag(setting.key);
            if (flag == nullptr) refuse_key(setting);
            if (!seen.insert(flag).second)
                fail(setting.line, fmt::format("{} is given twice", flag->get_lnames().front()));
            const bool is_on_command_line = flag->count() != 0;
            if (!is_on_command_line) set_flag(*flag, setting);
        }
    }

private:
    [[noreturn]] void fail(std::uint32_t line, std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", path_, line, cause));
    }

    [[nodiscard]] toml::table parse() const {
        // Each dot of a key nests a table, and toml++ recurses through them with no limit of its own.
        for (LineReader lines(text_); lines.next();) {
            const std::string_view line = lines.line();
            if (std::ranges::count(line, '.') > limits::config_line_dots)
                fail(lines.number(),
                     "the line has too many dots: its keys are nested too deeply, or its array needs more "
                     "lines");
            // toml++ refuses these two as well, but does not say what to do.
            if (valid_utf8(line) != line)
                fail(lines.number(), "this line is not UTF-8; save the file as UTF-8");
            const std::string_view ending = std::string_view(text_).substr(
                static_cast<std::size_t>(line.data() - text_.data()) + line.size(), 2);
            if (ending.starts_with('\r') && ending != "\r\n")
                fail(lines.number(), "this line ends with CR alone; save the file with LF or CRLF line ends");
        }
        try {
            return toml::parse(text_);
        } catch (const toml::parse_error& error) {
            const std::uint32_t line = error.source().begin.line;
            if (error.description().find("redefine") != std::string_view::npos)
                fail(line, fmt::format("{}; give each key and each table only once", error.description()));
            const std::string advice = advice_for(line);
            fail(line,
                 fmt::format("this is not TOML{}",
                             advice.empty() ? fmt::format(": {}", error.description()) : "; " + advice));
        }
    }

    [[nodiscard]] std::string_view line_at(std::uint32_t number) const {
        for (LineReader lines(text_); lines.next();) {
            if (lines.number() == number) return trim(lines.line());
        }
        return {};
    }

    /// Whether an earlier line seems to have opened an array that is still open.
    [[nodiscard]] bool is_within_array(std::uint32_t number) const {
        std::ptrdiff_t open = 0;
        for (LineReader lines(text_); lines.next() && lines.number() < number;) {
            const std::string_view code = lines.line().substr(0, lines.line().find('#'));
            open += std::ranges::count(code, '[') - std::ranges::count(code, ']');
        }
        return open > 0;
    }

    /// What to write in place of a line that is wrong. Empty if that is not clear.
    [[nodiscard]] std::string advice_for(std::uint32_t number) const {
        const std::string_view line = line_at(number);
        const std::size_t equals = line.substr(0, line.find('#')).find('=');
        const std::string key = corrected_key(trim(line.substr(0, equals)));
        const CLI::Option* flag = find_flag(key.substr(key.rfind('.') + 1));
        std::string corrected;
        if (flag != nullptr && equals != std::string_view::npos) {
            const std::string value = corrected_value(line.substr(equals + 1), kind_of(*flag));
            if (value.empty() && trim(line.substr(equals + 1)).starts_with('[')) return {};
            if (value.empty()) return fmt::format("{} takes {}", key, describe(kind_of(*flag)));
            corrected = fmt::format("{} = {}", key, value);
        } else if (is_within_array(number)) {
            corrected = corrected_elements(line);
        } else if (line.starts_with('[')) {
            if (equals != std::string_view::npos)
                return "put the setting that follows the table's name on a line of its own";
            corrected = corrected_header(line);
        } else if (equals == std::string_view::npos) {
            return "write each setting as key = value, and start a comment with #";
        }
        return corrected.empty() || corrected == line ? "" : fmt::format("write `{}`", corrected);
    }

    [[nodiscard]] std::vector<CLI::Option*> flags() const {
        return command_.get_options(
            [](CLI::Option* option) { return !option->get_lnames().empty() && option->get_configurable(); });
    }

    [[nodiscard]] CLI::Option* find_flag(const std::string& key) const {
        for (CLI::Option* flag : flags()) {
            if (std::ranges::count(flag->get_lnames(), key) != 0) return flag;
        }
        return nullptr;
    }

    [[noreturn]] void refuse_key(const Setting& setting) const {
        if (const std::string key = corrected_key(setting.key); find_flag(key) != nullptr) {
            std::string line(line_at(setting.line));
            const std::size_t start = line.find(setting.key);
            fail(setting.line,
                 fmt::format("keys are in lower case, with - between their words; write `{}`",
                             start == std::string::npos ? key : line.replace(start, key.size(), key)));
        }
        std::vector<std::string> keys;
        for (const CLI::Option* flag : flags()) keys.push_back(flag->get_lnames().front());
        const std::string hint = suggest(corrected_key(setting.key), keys);
        fail(setting.line,
             fmt::format("unknown key {}{}", quote(setting.key),
                         hint.empty() ? "; the keys are the flags of `aurasim serve --help`" : hint));
    }

    /// The value as it would be typed on the command line.
    [[nodiscard]] std::string as_argument(const CLI::Option& flag, const std::string& key,
                                          const toml::node& value) const {
        const std::uint32_t line = value.source().begin.line;
        if (const auto* text = value.as_string()) {
            const std::string type = type_of(flag);
            const bool is_path = (type == "FILE" || type == "DIR" || type == "PATH") && !text->get().empty();
            return is_path ? (std::filesystem::path(path_).parent_path() / text->get()).string()
                           : text->get();
        }
        if (value.is_array()) fail(line, "arrays within arrays are not allowed");
        // TOML forgets how a number was spelled, so `journal = 1.50` would name the wrong folder.
        if (kind_of(flag) != ValueKind::text) {
            if (const auto* boolean = value.as_boolean()) return boolean->get() ? "true" : "false";
            if (const auto* whole = value.as_integer()) return fmt::to_string(whole->get());
            if (const auto* number = value.as_floating_point()) return as_decimal(number->get());
        }
        const std::string advice =
            kind_of(flag) == ValueKind::text && !value.is_table() ? advice_for(line) : "";
        fail(line, fmt::format("{} takes {}{}", key, describe(kind_of(flag)),
                               advice.starts_with("write `") ? "; " + advice : ""));
    }

    void set_flag(CLI::Option& flag, const Setting& setting) const {
        const auto add = [&](const toml::node& value) {
            const std::string argument = as_argument(flag, setting.key, value);
            // A flag's second name may stand for its opposite, as `hide-unseen` does for `show-unseen`.
            flag.add_result(flag.get_fnames().empty() ? argument
                                                      : flag.get_flag_value(setting.key, argument));
        };
        try {
            if (const toml::array* list = setting.value->as_array()) {
                for (const toml::node& each : *list) add(each);
            } else {
                add(*setting.value);
            }
            if (flag.count() != 0) flag.run_callback();
        } catch (const CLI::Error& error) {
            fail(setting.line, error.what());
        }
    }

    CLI::App& command_;
    std::string path_;
    std::string text_;
};

}  // namespace

void apply_config_file(CLI::App& command, const std::string& path) {
    std::string bytes = read_file(path, limits::config_bytes);
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a TOML file: it is {}", path, kind));
    }
    ConfigFile(command, path, decode_text_file(path, std::move(bytes))).apply();
}

}  // namespace aurasim
