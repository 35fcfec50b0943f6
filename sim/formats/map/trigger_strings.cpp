#include "sim/formats/map/trigger_strings.hpp"

#include <charconv>
#include <optional>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

std::optional<std::uint32_t> number_after(std::string_view prefix, std::string_view text) {
    if (!text.starts_with(prefix)) return std::nullopt;
    text = trim(text.substr(prefix.size()));
    std::uint32_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) {
        return std::nullopt;
    }
    return number;
}

std::string read_body(LineReader& lines) {
    std::string body;
    for (bool first = true; lines.next() && !lines.line().starts_with('}'); first = false) {
        if (body.size() >= limits::text_bytes) continue;
        if (!first) body += '\n';
        body += lines.line().substr(0, limits::text_bytes - body.size());
    }
    return body;
}

}  // namespace

void TriggerStrings::add(std::string_view file, std::string bytes) {
    const std::string text = decode_text_file(file, std::move(bytes));
    std::optional<std::uint32_t> number;
    for (LineReader lines(text); lines.next() && texts_.size() < limits::map_records;) {
        const std::string_view line = trim(lines.line());
        if (const auto announced = number_after("STRING ", line)) {
            number = announced;
        } else if (number && line == "{") {
            texts_.emplace(*number, read_body(lines));
            number.reset();
        }
    }
}

std::string_view TriggerStrings::resolve(std::string_view value) const {
    const auto number = number_after("TRIGSTR_", value);
    const auto found = number ? texts_.find(*number) : texts_.end();
    return found == texts_.end() ? value : found->second;
}

}  // namespace aurasim
