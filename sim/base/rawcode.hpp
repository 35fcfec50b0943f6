#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace aurasim {

/// A four-byte object id such as `hfoo`. Case-sensitive; ordered as its bytes are. All zero means none.
class Rawcode {
public:
    constexpr Rawcode() = default;
    constexpr explicit Rawcode(std::uint32_t value) : value_(value) {}

    /// From a data file: one to four bytes, padded with zeros. Anything else is none.
    static constexpr Rawcode from_bytes(std::string_view bytes) {
        std::uint32_t value = 0;
        for (std::size_t index = 0; index < 4 && bytes.size() <= 4; ++index) {
            value = value << 8U | (index < bytes.size() ? static_cast<std::uint8_t>(bytes[index]) : 0U);
        }
        return Rawcode(value);
    }

    /// From what a user typed: the inverse of text(), for ids of exactly four characters.
    static std::optional<Rawcode> from_text(std::string_view text);

    /// The bytes as a data file spells them.
    [[nodiscard]] std::string bytes() const;

    /// Valid UTF-8: each byte stands for the code point of the same number.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] constexpr std::uint32_t value() const { return value_; }
    [[nodiscard]] constexpr char first() const { return static_cast<char>(value_ >> 24U); }
    constexpr explicit operator bool() const { return value_ != 0; }
    constexpr auto operator<=>(const Rawcode&) const = default;

private:
    std::uint32_t value_ = 0;
};

constexpr Rawcode operator""_id(const char* bytes, std::size_t size) {
    return Rawcode::from_bytes({bytes, size});
}

}  // namespace aurasim

template <>
struct std::hash<aurasim::Rawcode> {
    std::size_t operator()(aurasim::Rawcode code) const noexcept { return code.value(); }
};
