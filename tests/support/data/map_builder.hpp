#pragma once

#include <bit>

#include "tests/support/files.hpp"

namespace aurasim::test {

/// Little-endian fields, as map members have them.
class Bytes {
public:
    Bytes& raw(std::string_view bytes) {
        bytes_ += bytes;
        return *this;
    }
    Bytes& zeros(std::size_t count) { return raw(std::string(count, '\0')); }
    Bytes& text(std::string_view text) { return raw(text).zeros(1); }
    Bytes& real(float value) { return ints({std::bit_cast<int>(value)}); }
    Bytes& ints(std::initializer_list<int> values) {
        for (const int value : values) raw({std::bit_cast<std::array<char, 4>>(value).data(), 4});
        return *this;
    }
    [[nodiscard]] const std::string& str() const { return bytes_; }

private:
    std::string bytes_;
};

/// A small map with one of everything, built on the demo data. `modern` is the layout of patch 1.33: 24
/// players, skin ids, version 3 objects and terrain version 12.
///
/// Players 0 and 1 are allied. Unit 1 is a fountain; 2 a footman beside it at 25% life; 3 a level 3 paladin
/// of player 1 with two ranks of Devotion and a belt, at 50% life and no mana; 4 a custom `h000` whose
/// custom Devotion `A000` has six ranks. Then come two trees. The point (128, 0) is blighted.
Files sample_map(bool modern);

/// The same map in the layout of patch 3.0: version 39 of its info, and version 13 of its placements.
Files sample_map_of_patch_3();

/// The demo data, with the tables that say what a map's field ids mean, and `more` on top.
GameOptions sample_data(Files more = {});

/// What a map needs beyond the demo data: the tables that say what its field ids mean, and its data set.
Files sample_metadata();

}  // namespace aurasim::test
