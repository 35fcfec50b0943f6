#include "sim/base/rawcode.hpp"

#include "sim/base/encoding.hpp"

namespace aurasim {

std::optional<Rawcode> Rawcode::from_text(std::string_view text) {
    std::uint32_t value = 0;
    int length = 0;
    for (; !text.empty() && length < 4; ++length) {
        const auto point = take_code_point(text);
        if (!point || *point == 0 || *point > 0xFF) return std::nullopt;
        value = value << 8U | *point;
    }
    if (length != 4 || !text.empty()) return std::nullopt;
    return Rawcode(value);
}

std::string Rawcode::bytes() const {
    std::string result;
    for (std::uint32_t rest = value_; rest != 0; rest <<= 8U) result += static_cast<char>(rest >> 24U);
    return result;
}

std::string Rawcode::text() const {
    std::string result;
    for (const char byte : bytes()) append_code_point(result, static_cast<std::uint8_t>(byte));
    return result;
}

}  // namespace aurasim
