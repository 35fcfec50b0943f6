#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "server/config/config_file.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {
namespace {

using Texts = std::vector<std::string>;

/// One flag of each kind that `serve` has, as a config file leaves them.
struct Configured {
    explicit Configured(std::string_view text) {
        CLI::App app;
        app.add_option("--listen", listen)->type_name("HOST:PORT");
        app.add_option("--journal", journal)->type_name("DIR");
        app.add_option("--set", set)->type_name("ID.Column=VALUE");
        app.add_option("--speed", speed)->type_name("N");
        app.add_option("--max-units", max_units)->type_name("N");
        app.add_flag("--step", step);
        apply_config_file(app, folder.write("c.toml", text));
    }

    TempFolder folder;
    std::string listen, journal, speed, max_units;
    Texts set;
    bool step = false;
};

std::string config_error(const std::string& text) {
    return error_of([&] { const Configured refused(text); });
}

}  // namespace

TEST_CASE("a config is read as TOML") {
    CHECK(Configured(R"(listen = "caf\u00e9 # \"x\" \\")").listen == "caf\u00e9 # \"x\" \\");
    CHECK(Configured(R"(listen = 'caf\u00e9')").listen == R"(caf\u00e9)");
    CHECK(Configured("listen = \"\"\"\na:\\\n  1\"\"\"").listen == "a:1");
    CHECK(Configured("\"speed\" = 2").speed == "2");
    CHECK(Configured("match.'speed' = 2.5").speed == "2.5");
    CHECK(Configured("max-units = 0x100").max_units == "256");
    CHECK(Configured("set = [ # first\n 'a',\n \"b\",\n]").set == Texts{"a", "b"});
    const Configured grouped("\"\u00e9\" = { speed = 3, step = true, more.set = [\n'a', 7] }");
    CHECK(grouped.speed == "3");
    CHECK(grouped.step);
    CHECK(grouped.set == Texts{"a", "7"});
}

TEST_CASE("a config's values may be unquoted, as version 0.1.0 allowed") {
    CHECK(Configured("listen = 127.0.0.1:7450 # here").listen == "127.0.0.1:7450");
    CHECK(Configured("journal = /var/x_y").journal == "/var/x_y");
    CHECK(Configured("set = [AHad.Area1=700, b]").set == Texts{"AHad.Area1=700", "b"});
    CHECK(Configured("set = [a 'b'\n\"c\",, # d\n e]").set == Texts{"a", "b", "c", "e"});
    CHECK(Configured("max-units = 010").max_units == "010");
    CHECK(Configured("speed = .5").speed == ".5");
    CHECK(Configured("max-units = 10_000").max_units == "10000");
    CHECK(Configured("max-units = 1__0_").max_units == "10");
    for (const std::string word : {"yes", "True", "on", "1"}) CHECK(Configured("step = " + word).step);
    for (const std::string word : {"no", "FALSE", "0"}) CHECK_FALSE(Configured("step = " + word).step);

    // A name keeps its spelling, even where TOML would see a number or a date.
    for (const std::string name :
         {"1.50", "0x10", "1e3", "+5", "inf", "2024-01-02", "12:30:00", "true", "{x}", "{}"}) {
        const Configured config("journal = " + name);
        CHECK(config.journal == config.folder / name);
    }
}

TEST_CASE("a config's string that TOML refuses keeps its bytes") {
    CHECK(Configured(R"(listen = "C:\games\tft\\new")").listen == R"(C:\games\tft\new)");
    CHECK(Configured("journal = \"/caf\xE9\"").journal == "/caf\xE9");
    CHECK(Configured("journal = /caf\xE9").journal == "/caf\xE9");
}

TEST_CASE("a config may mix TOML with the looser forms") {
    const Configured config("set = [\"caf\\u00e9\", word]\nmatch = { speed = 2 }\nnet.\"listen\" = a:1\n");
    CHECK(config.set == Texts{"caf\u00e9", "word"});
    CHECK(config.speed == "2");
    CHECK(config.listen == "a:1");
}

TEST_CASE("a config's tables, letter case, encoding and line ends make no difference") {
    const std::string plain = "speed = 2\nmax-units = 3\n";
    const std::string text = GENERATE_COPY(
        std::string("SPEED=2\n  Max_Units\t=\t3"), std::string("[a]\nspeed = 2\n[a]\nmax-units = 3"),
        std::string("[my game!] notes\nspeed = 2\n[]\n[[speed]] # a = b\nmax-units = 3"),
        std::string("speed = 2\rmax-units = 3\r"), std::string("speed = 2\r\nmax-units = 3\r\n"),
        as_utf16(plain), "\xEF\xBB\xBF" + plain, "# caf\xE9 \x01\n" + plain,
        "# " + std::string(5000, '.') + "\n" + plain);
    const Configured config(text);
    CHECK(config.speed == "2");
    CHECK(config.max_units == "3");
}

TEST_CASE("a config's error names the file, the line and the cause") {
    CHECK_THAT(config_error("\n[match] speed = 5"), has("c.toml:2: ") && has("line of its own"));
    CHECK_THAT(config_error("speed = 1\n[a]\nSpeed = 2"), has("c.toml:3: speed is given twice"));
    CHECK_THAT(config_error("speed = 1\nspeed = 2"), has("c.toml:2: ") && has("speed"));
    CHECK_THAT(config_error("listen = a\rmatch.sped = 2"), has("c.toml:2: unknown key \"sped\""));
    CHECK_THAT(config_error("\nlisten = \"a"), has("c.toml:2: a closing quote is missing"));
    CHECK_THAT(config_error("\nlisten = a b"), has("c.toml:2: text follows the value"));
    CHECK_THAT(config_error("\nlisten ="), has("c.toml:2: the value is missing"));
    CHECK_THAT(config_error("set = [}"), has("c.toml:1: a bracket is not closed"));
    CHECK_THAT(config_error("set = [[1]]"), has("c.toml:1: arrays within arrays"));
    CHECK_THAT(config_error("a = { set = [\n'x',\n] }\nb = {c}}\nspeed"), has("c.toml:4: "));
    CHECK_THAT(config_error("listen = a\nmatch = { speed = }"), has("c.toml:2: "));

    std::string deep;
    for (int level = 0; level < 200'000; ++level) deep += "a.";
    CHECK_THAT(config_error(deep + "speed = 1"), has("nested too deeply"));
}

}  // namespace aurasim::test
