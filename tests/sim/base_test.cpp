#include "sim/base/encoding.hpp"
#include "sim/base/geometry.hpp"
#include "sim/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {

TEST_CASE("decimals are read exactly and rounded to six places") {
    CHECK(amount("2.1") * amount("30") == Amount::whole(63));
    CHECK(amount("0.10000000149") == Amount::millionths(100'000));
    CHECK(amount("-.5") == Amount::millionths(-500'000));
    CHECK(amount("1.") == one);
    CHECK(amount("25e-3") == Amount::millionths(25'000));
    CHECK(amount("1e99") == Amount::whole(limits::amount));
    for (const char* wrong : {"", "-", "1,5", "1e", "0x10", "nan"}) CHECK_FALSE(Amount::parse(wrong));
    CHECK_FALSE(Amount::from_double(std::nan("")));
    CHECK_FALSE(Amount::from_double(5e9));
    for (const double value : {0.0000005, -0.0000005, 0.00000049, 2.5e-6, -1.2345675, 4e9, -4e9, 0.1 + 0.2})
        CHECK(Amount::from_double(value) == Amount::millionths(std::llround(value * 1e6)));
}

TEST_CASE("a product is rounded once, and saturates") {
    Random random(1);
    for (int round = 0; round < 20'000; ++round) {
        const auto any = [&] {
            const auto bits = static_cast<std::int64_t>(random.next());
            return Amount::from_raw(bits >> random.below(50));
        };
        const std::array factors{any(), any()};
        if (factors[0] * factors[1] !=
            Amount::from_raw(divide_rounded(Wide{factors[0].raw()} * factors[1].raw(), Amount::scale))) {
            FAIL(factors[0].text(9) << " x " << factors[1].text(9));
        }
    }
    CHECK(Amount::whole(limits::amount) + one == Amount::whole(limits::amount));
}

TEST_CASE("powers, roots and times") {
    CHECK(power(amount("0.94"), amount("2")) == amount("0.8836"));
    CHECK(power(amount("0.25"), amount("1.5")) == amount("0.125"));
    CHECK(floor_sqrt(Wide{3'000'000'000'000'000} * 3'000'000'000'000'000 - 1) == 2'999'999'999'999'999);
    CHECK(seconds_to_ticks(amount("1.5")) == 15);
    CHECK(seconds_to_ticks(amount("0.01")) == 1);
    CHECK(radius_squared(amount("0.5")) == 250'000);
}

TEST_CASE("text from files cannot steer a terminal") {
    CHECK(printable("a\x1b[2J\nb\xFF\xC3\xA9") == "a\\x1b[2J\\x0ab\\xff\xC3\xA9");
    CHECK(strip_colour_codes("|cffff0000Red|r|nline") == "Red line");
    CHECK(decode_text_file("f", as_utf16("a\nb")) == "a\r\nb");
    CHECK(decode_text_file("f", "\xEF\xBB\xBFx") == "x");
}

TEST_CASE("a mistyped word suggests the nearest, and a strange one nothing") {
    const std::vector<std::string> words{"ground", "hfoo", "Hpal"};
    CHECK_THAT(suggest("gruond", words), has("\"ground\""));
    CHECK_THAT(suggest("hpal", words), has("\"Hpal\""));
    CHECK(suggest("zzzz", words).empty());
}

}  // namespace aurasim::test
