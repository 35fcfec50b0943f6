#include "server/config/config_file.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <set>
#include <utility>

#include "server/config/config_syntax.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// A key may be in any letter case, and may have `_` for `-`.
std::string flag_name(const ConfigSetting& setting) {
    std::string name = lower(setting.key);
    std::ranges::replace(name, '_', '-');
    return name;
}

CLI::Option& find_flag(CLI::App& command, const ConfigSetting& setting) {
    const std::string key = flag_name(setting);
    std::vector<std::string> keys;
    for (CLI::Option* option : command.get_options()) {
        if (option->get_lnames().empty() || !option->get_configurable()) continue;
        keys.emplace_back(option->get_lnames().front());
        if (option->check_lname(key)) return *option;
    }
    const std::string hint = suggest(key, keys);
    throw ConfigError(
        setting.line,
        fmt::format("unknown key {}{}", quote(key),
                    hint.empty() ? "; the keys are the flags of `aurasim serve --help`" : hint));
}

/// The value as it would be typed on the command line. The flag's type is the word that `--help` shows.
std::string as_argument(const CLI::Option& flag, const std::string& value,
                        const std::filesystem::path& folder) {
    const std::string described = flag.get_type_name();
    const std::string type = described.substr(0, described.find(':'));
    if ((type == "FILE" || type == "DIR" || type == "PATH") && !value.empty())
        return (folder / value).string();
    const std::optional<std::int64_t> number = type == "N" ? parse_toml_integer(value) : std::nullopt;
    return number ? fmt::to_string(*number) : value;
}

void set_flag(CLI::Option& flag, const ConfigSetting& setting, const std::filesystem::path& folder) {
    try {
        for (const std::string& value : setting.values) {
            // A flag's second name may stand for its opposite, as `hide-unseen` does for `show-unseen`.
            flag.add_result(flag.get_fnames().empty() ? as_argument(flag, value, folder)
                                                      : flag.get_flag_value(flag_name(setting), value));
        }
        if (flag.count() != 0) flag.run_callback();
    } catch (const CLI::Error& error) {
        throw ConfigError(setting.line, error.what());
    }
}

}  // namespace

void apply_config_file(CLI::App& command, const std::string& path) {
    std::string bytes = read_file(path, limits::config_bytes);
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a TOML file: it is {}", path, kind));
    }
    try {
        std::set<const CLI::Option*> seen;
        for (const ConfigSetting& setting : parse_config(decode_text_file(std::move(bytes)))) {
            CLI::Option& flag = find_flag(command, setting);
            if (!seen.insert(&flag).second) {
                throw ConfigError(setting.line, fmt::format("{} is given twice", flag.get_lnames().front()));
            }
            const bool is_on_command_line = flag.count() != 0;
            if (!is_on_command_line) set_flag(flag, setting, std::filesystem::path(path).parent_path());
        }
    } catch (const ConfigError& error) {
        throw InputError(fmt::format("{}:{}: {}", path, error.line(), error.what()));
    }
}

}  // namespace aurasim
