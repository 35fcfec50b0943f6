#include "sim/formats/mpq/cipher.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace aurasim::mpq {
namespace {

constexpr std::size_t row_size = 256;
constexpr std::uint32_t first_state = 0xEEEE'EEEE;

/// Five rows of pseudo-random words: one for each Hash, and the last for the cipher.
constexpr auto random_words = [] {
    std::array<std::array<std::uint32_t, row_size>, 5> rows{};
    std::uint32_t seed = 0x0010'0001;
    const auto next_half = [&] {
        seed = (seed * 125 + 3) % 0x2A'AAAB;
        return seed & 0xFFFFU;
    };
    for (std::size_t column = 0; column < row_size; ++column) {
        for (auto& row : rows) {
            row.at(column) = next_half() << 16U;
            row.at(column) |= next_half();
        }
    }
    return rows;
}();

std::uint32_t normalised(char letter) {
    if (letter >= 'a' && letter <= 'z') return static_cast<std::uint32_t>(letter - 'a' + 'A');
    return static_cast<std::uint8_t>(letter == '/' ? '\\' : letter);
}

}  // namespace

std::uint32_t hash_name(std::string_view name, Hash kind) {
    std::uint32_t hash = 0x7FED'7FED;
    std::uint32_t state = first_state;
    for (const char letter : name) {
        hash = random_words.at(static_cast<std::size_t>(kind)).at(normalised(letter)) ^ (hash + state);
        state = 33 * state + hash + normalised(letter) + 3;
    }
    return hash;
}

void decrypt(std::string& bytes, std::uint32_t key) {
    std::uint32_t state = first_state;
    for (std::size_t index = 0; index < bytes.size() / 4; ++index) {
        state += random_words.back().at(key % row_size);
        const std::uint32_t plain = word_at(bytes, index) ^ (key + state);
        std::memcpy(&bytes[4 * index], &plain, sizeof(plain));
        key = ((~key << 21U) + 0x1111'1111) | key >> 11U;
        state = 33 * state + plain + 3;
    }
}

std::uint32_t word_at(std::string_view bytes, std::size_t index) {
    static_assert(std::endian::native == std::endian::little);
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[4 * index], sizeof(word));
    return word;
}

}  // namespace aurasim::mpq
