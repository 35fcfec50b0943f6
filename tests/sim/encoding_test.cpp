#include "sim/base/encoding.hpp"

#include "tests/support/catch.hpp"

namespace aurasim::test {

TEST_CASE("a byte that is not UTF-8 is read as Latin-1, and the text after it is kept") {
    CHECK(valid_utf8("\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\xEF\xBF\xBF") ==
          "\u00e9\u20ac\U0001F600\xEF\xBF\xBF");
    CHECK(valid_utf8("caf\xE9 \xC3\xA9\xFF") == "caf\u00e9 \u00e9\u00ff");
    // Cut short, overlong, a surrogate, and past U+10FFFF.
    CHECK(printable("\xE2\x82") == R"(\xe2\x82)");
    CHECK(printable("\xC0\xAF") == R"(\xc0\xaf)");
    CHECK(printable("\xED\xA0\x80") == R"(\xed\xa0\x80)");
    CHECK(printable("\xF4\x90\x80\x80") == R"(\xf4\x90\x80\x80)");
}

TEST_CASE("UTF-16 is read in either byte order, with or without a mark") {
    using namespace std::string_literals;
    CHECK(decode_text_file("\xFF\xFE\x3D\xD8\x00\xDEx\0"s) == "\U0001F600x");
    CHECK(decode_text_file("\xFE\xFF\xD8\x3D\xDE\x00\0x"s) == "\U0001F600x");
    CHECK(decode_text_file("x\0y\0\xE9\0"s) == "xy\u00e9");
    CHECK(decode_text_file("\0x\0y\0"s) == "xy");
    // Each lone surrogate is replaced by itself.
    CHECK(decode_text_file("\xFF\xFE\x3D\xD8x\0\x00\xDE\x3D\xD8"s) == "\uFFFDx\uFFFD\uFFFD");
}

}  // namespace aurasim::test
