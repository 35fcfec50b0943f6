#include "sim/base/text.hpp"
#include "sim/script/natives/native.hpp"

#include <fmt/format.h>
#include <charconv>
#include <numbers>

namespace aurasim::script {
namespace {

constexpr float degree = std::numbers::pi_v<float> / 180;

/// The game gives 0 where there is no number.
float finite(double number) {
    return std::isfinite(static_cast<float>(number)) ? static_cast<float>(number) : 0;
}

std::string_view without_plus(std::string_view text) {
    return trim(text).substr(trim(text).starts_with('+') ? 1 : 0);
}

std::int32_t integer_at_start(std::string_view text) {
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return static_cast<std::int32_t>(number);
}

float real_at_start(std::string_view text) {
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    return finite(number);
}

std::string upper(std::string text) {
    for (char& letter : text)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return text;
}

/// Bob Jenkins's lookup2, of the text in upper case and with each slash as a backslash.
std::int32_t string_hash(std::string text) {
    std::ranges::replace(text, '/', '\\');
    const std::string bytes = upper(std::move(text));
    std::array<std::uint32_t, 3> state{0x9E37'79B9, 0x9E37'79B9, 0};
    for (std::size_t start = 0; start <= bytes.size(); start += 12) {
        const std::size_t count = std::min<std::size_t>(12, bytes.size() - start);
        // In the last block, the length takes the lowest byte of the third word.
        if (count < 12) state[2] += static_cast<std::uint32_t>(bytes.size());
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t place = count < 12 && index >= 8 ? index + 1 : index;
            state.at(place / 4) += std::uint32_t{static_cast<std::uint8_t>(bytes[start + index])}
                                   << (8 * (place % 4));
        }
        constexpr std::array shifts{13U, 8U, 13U, 12U, 16U, 5U, 3U, 10U, 15U};
        for (std::size_t step = 0; step < shifts.size(); ++step) {
            std::uint32_t& word = state.at(step % 3);
            const std::uint32_t last = state.at((step + 2) % 3);
            word = (word - state.at((step + 1) % 3) - last) ^
                   (step % 3 == 1 ? last << shifts.at(step) : last >> shifts.at(step));
        }
    }
    return static_cast<std::int32_t>(state[2]);
}

Value substring(const Call& c) {
    const std::string_view text = c.stage.strings[c[0]];
    const auto start = static_cast<std::size_t>(std::max(c.integer(1), 0));
    if (start > text.size()) return {};
    return c.string(text.substr(start, static_cast<std::size_t>(std::max(c.integer(2), 0)) - start));
}

constexpr auto maths_rows = std::to_array<Native>({
{"Deg2Rad", [](const Call& c) { return c.real(0) * degree; }},
{"Rad2Deg", [](const Call& c) { return c.real(0) / degree; }},
{"Sin", [](const Call& c) { return finite(std::sin(double{c.real(0)})); }},
{"Cos", [](const Call& c) { return finite(std::cos(double{c.real(0)})); }},
{"Tan", [](const Call& c) { return finite(std::tan(double{c.real(0)})); }},
{"Asin", [](const Call& c) { return finite(std::asin(double{c.real(0)})); }},
{"Acos", [](const Call& c) { return finite(std::acos(double{c.real(0)})); }},
{"Atan", [](const Call& c) { return finite(std::atan(double{c.real(0)})); }},
{"Atan2", [](const Call& c) { return finite(std::atan2(double{c.real(0)}, double{c.real(1)})); }},
{"SquareRoot", [](const Call& c) { return finite(std::sqrt(double{c.real(0)})); }},
{"Pow", [](const Call& c) { return finite(std::pow(double{c.real(0)}, double{c.real(1)})); }},
{"MathRound", [](const Call& c) { return Value::of(std::round(c.real(0))).integer(); }},
{"I2R", [](const Call& c) { return c.real(0); }},
{"R2I", [](const Call& c) { return c.integer(0); }},
{"BlzBitOr", [](const Call& c) { return c.integer(0) | c.integer(1); }},
{"BlzBitAnd", [](const Call& c) { return c.integer(0) & c.integer(1); }},
{"BlzBitXor", [](const Call& c) { return c.integer(0) ^ c.integer(1); }},
{"GetRandomInt", [](const Call& c) { return c.stage.random_integer(c.integer(0), c.integer(1)); }},
{"GetRandomReal", [](const Call& c) { return c.stage.random_real(c.real(0), c.real(1)); }},
{"SetRandomSeed", [](const Call& c) { c.stage.random_state = static_cast<std::uint32_t>(c.integer(0)); }},
{"GetHandleId", [](const Call& c) { return c[0].bits; }},
{"Convert*", [](const Call& c) { return Value::constant(c.integer(0)); }},
// Strings
{"I2S", [](const Call& c) { return c.string(std::to_string(c.integer(0))); }},
{"R2S", [](const Call& c) { return c.string(fmt::format("{:.3f}", c.real(0))); }},
{"R2SW", [](const Call& c) { return c.string(fmt::format("{:{}.{}f}", c.real(0), std::clamp(c.integer(1), 1, 99), c.integer(2) < 0 ? 6 : std::min(c.integer(2), 99))); }},
{"S2I", [](const Call& c) { return integer_at_start(without_plus(c.text(0))); }},
{"S2R", [](const Call& c) { return real_at_start(without_plus(c.text(0))); }},
{"SubString", substring},
{"StringLength", [](const Call& c) { return static_cast<std::int32_t>(c.stage.strings[c[0]].size()); }},
{"StringCase", [](const Call& c) { return c.string(c.truth(1) ? upper(c.text(0)) : lower(c.text(0))); }},
{"StringHash", [](const Call& c) { return string_hash(c.text(0)); }},
{"GetLocalizedString", [](const Call& c) { return c[0]; }},
// What the game would answer for a custom game of The Frozen Throne, on normal difficulty
{"VersionGet", [](const Call& /*c*/) { return Value::constant(1); }},
{"GetGameDifficulty", [](const Call& /*c*/) { return Value::constant(1); }},
{"GetDefaultDifficulty", [](const Call& /*c*/) { return Value::constant(1); }},
{"GetGameTypeSelected", [](const Call& /*c*/) { return Value::constant(4); }},
{"VersionCompatible", [](const Call& /*c*/) { return true; }},
{"VersionSupported", [](const Call& /*c*/) { return true; }},
{"ReloadGameCachesFromDisk", [](const Call& /*c*/) { return true; }},
{"ChooseRandom*", [](const Call& /*c*/) { return -1; }},
});

}  // namespace

std::span<const Native> maths_natives() {
    return maths_rows;
}

}  // namespace aurasim::script
