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

TEST_CASE("UTF-16 with a mark is read in either byte order") {
    using namespace std::string_literals;
    CHECK(decode_text_file("f", "\xFF\xFE\x3D\xD8\x00\xDEx\0"s) == "\U0001F600x");
    CHECK(decode_text_file("f", "\xFE\xFF\xD8\x3D\xDE\x00\0x"s) == "\U0001F600x");
    CHECK_THAT(error_of([] { decode_text_file("f", "\xFF\xFE\x3D\xD8x\0"s); }),
               has("f: ") && has("half a character"));
}

TEST_CASE("UTF-16 with no mark is refused, whatever kind of file it is") {
    using namespace std::string_literals;
    // Both byte orders, a text that starts with Chinese, and UTF-32 with its mark.
    for (const std::string& bytes : {"x\0y\0"s, "\0x\0y"s, "\x0A\x4E\x0A\x4Ex\0y\0"s, "\xFF\xFE\0\0x\0\0\0"s})
        CHECK_THAT(error_of([&] { decode_text_file("f", bytes); }),
                   has("f: it holds NUL bytes") && has("save it as UTF-8"));
    for (const std::string file : {"Units/MiscGame.txt", "Units/UnitBalance.slk"}) {
        const Files replaced{{file, as_utf16(contents(source_path("configs/demo/" + file))).substr(2)}};
        CHECK_THAT(error_of([&] { demo_game({}, replaced); }), has(file.substr(6)) && has("NUL bytes"));
    }
    CHECK(decode_text_file("f", "padded\0\0"s).starts_with("padded"));
}

}  // namespace aurasim::test
