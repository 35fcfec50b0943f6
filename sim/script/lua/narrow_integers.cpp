#include "sim/script/lua/narrow_integers.hpp"
#include "sim/base/error.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

namespace aurasim::script {
namespace {

/// The operations that matter here, by their numbers in Lua 5.3.
enum LuaOp : std::uint8_t {
    load_bool = 3,
    add = 13,
    subtract = 14,
    multiply = 15,
    modulo = 16,
    power = 17,
    floor_divide = 19,
    shift_left = 23,
    shift_right = 24,
    minus = 25,
    jump = 30,
    for_loop = 39,
    for_prepare = 40,
    generic_for_loop = 42
};

/// An instruction has the operation in its lowest 6 bits, then A in 8, C in 9 and B in 9. A jump has its
/// distance, plus a bias, in place of the last two.
using Word = std::uint32_t;
constexpr Word op_of(Word word) {
    return word & 63U;
}
constexpr Word encode(Word op, Word a, Word b, Word c) {
    return op | a << 6U | c << 14U | b << 23U;
}
constexpr std::int64_t jump_bias = 131'071;

class ChunkRewriter {
public:
    explicit ChunkRewriter(std::string_view chunk) : in_(chunk) {}

    std::string rewrite() && {
        constexpr std::size_t header_bytes = 4 + 2 + 6 + 5 + 8 + 8 + 1;
        copy(header_bytes);
        function();
        return std::move(out_);
    }

private:
    template <class Number>
    Number take() {
        Number number{};
        in_.copy(reinterpret_cast<char*>(&number), sizeof number);
        in_.remove_prefix(sizeof number);
        return number;
    }
    template <class Number>
    Number put(Number number) {
        out_.append(reinterpret_cast<const char*>(&number), sizeof number);
        return number;
    }
    void copy(std::size_t bytes) {
        out_ += in_.substr(0, bytes);
        in_.remove_prefix(bytes);
    }
    std::size_t copy_count() { return put(take<Word>()); }

    void copy_string() {
        std::size_t size = put(take<std::uint8_t>());
        if (size == 0xFF) size = put(take<std::size_t>());
        copy(std::max<std::size_t>(size, 1) - 1);
    }

    void function() {  // NOLINT(misc-no-recursion): Lua bounds the nesting of functions.
        copy_string();
        copy(4 + 4 + 1 + 1);  // Its first and last lines, and its parameters.
        const auto registers = take<std::uint8_t>();
        std::vector<Word> code(take<Word>());
        for (Word& word : code) word = take<Word>();
        const std::vector<Word> places = put_code(code, registers);
        constants();
        copy(2 * copy_count());  // Upvalues
        for (std::size_t count = copy_count(); count != 0; --count) function();
        debug_information(places);
    }

    /// Returns where each old instruction now starts, and then where the code ends.
    std::vector<Word> put_code(const std::vector<Word>& old, std::uint8_t registers) {
        const Word spare = registers;
        std::vector<Word> code;
        std::vector<Word> places;
        for (const Word word : old) {
            places.push_back(static_cast<Word>(code.size()));
            const Word op = op_of(word);
            const Word a = word >> 6U & 255U;
            if (op == shift_right)
                code.insert(code.end(),
                            {encode(load_bool, spare, 0, 0), encode(modulo, spare, spare, word >> 23U),
                             encode(op, a, spare, word >> 14U & 511U)});
            else
                code.push_back(word);
            if ((op >= add && op <= multiply) || op == floor_divide || (op >= shift_left && op <= minus))
                code.insert(code.end(), {encode(load_bool, spare, 0, 0), encode(power, a, spare, a)});
        }
        places.push_back(static_cast<Word>(code.size()));
        bool fits = registers < 255;
        for (std::size_t index = 0; index < old.size(); ++index) {
            const Word op = op_of(old[index]);
            if (op != jump && op != for_loop && op != for_prepare && op != generic_for_loop) continue;
            const Word target = places[index + 1 + static_cast<std::size_t>((old[index] >> 14U) - jump_bias)];
            const std::int64_t distance = std::int64_t{target} - places[index] - 1;
            fits = fits && std::abs(distance) <= jump_bias;
            code[places[index]] = (old[index] & 0x3FFFU) | static_cast<Word>(distance + jump_bias) << 14U;
        }
        if (!fits) throw InputError("a function of the Lua script is too large to run with 32-bit integers");
        put(static_cast<std::uint8_t>(registers + 1));
        put(static_cast<Word>(code.size()));
        for (const Word word : code) put(word);
        return places;
    }

    void constants() {
        enum Tag : std::uint8_t { boolean = 1, real = 3, integer = 19, short_string = 4, long_string = 20 };
        for (std::size_t count = copy_count(); count != 0; --count) {
            const auto tag = put(take<std::uint8_t>());
            if (tag == boolean) copy(1);
            if (tag == real) copy(8);
            if (tag == integer) put(std::int64_t{static_cast<std::int32_t>(take<std::int64_t>())});
            if (tag == short_string || tag == long_string) copy_string();
        }
    }

    void debug_information(const std::vector<Word>& places) {
        const Word lines = take<Word>();
        put(places[lines]);
        for (std::size_t index = 0; index < lines; ++index) {
            const Word line = take<Word>();
            for (Word place = places[index]; place < places[index + 1]; ++place) put(line);
        }
        for (std::size_t locals = copy_count(); locals != 0; --locals) {
            copy_string();
            put(places[take<Word>()]);
            put(places[take<Word>()]);
        }
        for (std::size_t upvalues = copy_count(); upvalues != 0; --upvalues) copy_string();
    }

    std::string_view in_;
    std::string out_;
};

}  // namespace

std::string narrow_integers(std::string_view chunk) {
    return ChunkRewriter(chunk).rewrite();
}

}  // namespace aurasim::script
