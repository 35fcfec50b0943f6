#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace aurasim::script {

/// A value of a map's script. As in the game, each is 32 bits, so that the "return bug" can turn a handle or
/// a string into its number and back.
struct Value {
    enum class Kind : std::uint8_t {
        unset,  ///< A variable that was never given a value. As a declared type, `nothing`.
        null,
        integer,
        real,
        boolean,
        string,    ///< Its number among the Strings. 0 is null.
        handle,    ///< 0 is null.
        constant,  ///< A handle that stands for a number, as ConvertRace(1) gives. It is never nil in Lua.
        code,      ///< A function's number in the Program, from 1.
    };
    static constexpr std::int32_t first_handle = 0x10'0001;
    /// From here on, a handle or a code is an object of Lua's.
    static constexpr std::int32_t first_foreign = 0x4000'0000;

    Kind kind = Kind::null;
    std::int32_t bits = 0;

    static constexpr Value of(std::int32_t number) { return {Kind::integer, number}; }
    static constexpr Value of(float number) { return {Kind::real, std::bit_cast<std::int32_t>(number)}; }
    static constexpr Value of(bool truth) { return {Kind::boolean, truth ? 1 : 0}; }
    static constexpr Value of(Value same) { return same; }
    static constexpr Value handle(std::int32_t id) { return {Kind::handle, id}; }
    static constexpr Value constant(std::int32_t number) { return {Kind::constant, number}; }

    [[nodiscard]] constexpr float real() const {
        return kind == Kind::real ? std::bit_cast<float>(bits) : static_cast<float>(bits);
    }
    /// A real is cut towards 0.
    [[nodiscard]] std::int32_t integer() const {
        if (kind != Kind::real) return bits;
        return std::isnan(real())
                   ? 0
                   : static_cast<std::int32_t>(std::clamp<double>(real(), INT32_MIN, INT32_MAX));
    }

    /// The value as a variable of that type holds it.
    [[nodiscard]] Value as(Kind wanted) const {
        if (kind == wanted || (kind == Kind::constant && wanted == Kind::handle)) return *this;
        if (wanted == Kind::unset) return {};
        return wanted == Kind::real ? of(real()) : Value{wanted, integer()};
    }
};

}  // namespace aurasim::script
