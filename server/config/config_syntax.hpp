#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/error.hpp"

namespace aurasim {

/// One `key = value` of a config file.
struct ConfigSetting {
    std::uint32_t line = 0;
    std::string key;  ///< Without its tables, which only group the keys.

    /// One for each element of an array. A string is decoded; any other value is as it was spelled.
    std::vector<std::string> values;
};

/// A mistake in a config file. The message gives the cause, without the file or the line.
class ConfigError : public InputError {
public:
    ConfigError(std::uint32_t line, const std::string& cause) : InputError(cause), line_(line) {}
    [[nodiscard]] std::uint32_t line() const { return line_; }

private:
    std::uint32_t line_;
};

/// The settings in a config file's text, in the order of their lines. Throws ConfigError.
std::vector<ConfigSetting> parse_config(std::string_view text);

/// The value of `text` if it is a TOML integer, such as `0x100` or `+1_000`.
std::optional<std::int64_t> parse_toml_integer(std::string_view text);

}  // namespace aurasim
