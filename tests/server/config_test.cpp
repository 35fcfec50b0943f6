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
    CHECK(Configured("speed = 1e-5").speed == "0.00001");
    CHECK(Configured("set = [ # first\n 'a',\n \"b\",\n]").set == Texts{"a", "b"});
    const Configured grouped("\"\u00e9\" = { speed = 3, step = true, more.set = [\n'a', '7'] }");
    CHECK(grouped.speed == "3");
    CHECK(grouped.step);
    CHECK(grouped.set == Texts{"a", "7"});
}

TEST_CASE("a config's line that is not TOML is refused with its corrected form, which loads") {
    const auto [typed, corrected] = GENERATE(table<std::string, std::string>({
        {"listen = 127.0.0.1:7450 # here", R"(listen = "127.0.0.1:7450")"},
        {"journal = /var/my games", R"(journal = "/var/my games")"},
        {"journal = yes", R"(journal = "yes")"},
        {"journal = 1.50", R"(journal = "1.50")"},
        {"journal = 2024-01-02", R"(journal = "2024-01-02")"},
        {R"(journal = "C:\games\tft")", R"(journal = 'C:\games\tft')"},
        {R"(listen = "a)", R"(listen = "a")"},
        {"set = [AHad.Area1=700, 'b' c,,]", R"(set = ["AHad.Area1=700", "b", "c"])"},
        {"step = yes", "step = true"},
        {"step = FALSE", "step = false"},
        {"match.speed = .5", "match.speed = 0.5"},
        {"speed = 1,5", "speed = 1.5"},
        {"max-units = 010", "max-units = 10"},
        {"max-units = 10,000", "max-units = 10000"},
        {"max_units = 3", "max-units = 3"},
        {"SPEED = 2", "speed = 2"},
        {"[my game!] notes", "[my-game]"},
        {"[match", "[match]"},
    }));
    CHECK_THAT(config_error("# first\n" + typed + "\n"),
               has("c.toml:2: ") && has("write `" + corrected + "`"));
    CHECK(config_error(corrected) == "no error");
}

TEST_CASE("a config's tables, byte order mark and line ends make no difference") {
    const std::string plain = "speed = 2\nmax-units = 3\n";
    const std::string text =
        GENERATE_COPY(std::string("[a]\nspeed = 2\n[b.c]\nmax-units = 3"),
                      std::string("speed = 2\r\nmax-units = 3\r\n"), as_utf16(plain), "\xEF\xBB\xBF" + plain);
    const Configured config(text);
    CHECK(config.speed == "2");
    CHECK(config.max_units == "3");
}

TEST_CASE("a config's error names the file, the line and the cause") {
    CHECK_THAT(config_error("\n[match] speed = 5"), has("c.toml:2: ") && has("line of its own"));
    CHECK_THAT(config_error("speed = 1\n[a]\nspeed = 2"), has("c.toml:3: speed is given twice"));
    CHECK_THAT(config_error("speed = 1\nspeed=2"), has("c.toml:2: ") && has("only once"));
    CHECK_THAT(config_error("[a]\n[a]"), has("c.toml:2: ") && has("only once"));
    CHECK_THAT(config_error("\nmatch.sped = 2"), has("c.toml:2: unknown key \"sped\""));
    CHECK_THAT(config_error("set = [\n  AHad.Area1=700,\n]"),
               has("c.toml:2: ") && has(R"(write `"AHad.Area1=700",`)"));
    CHECK_THAT(config_error("\nspeed = fast"), has("c.toml:2: ") && has("speed takes a number"));
    CHECK_THAT(config_error("\nlisten ="), has("c.toml:2: ") && has("listen takes a text"));
    CHECK_THAT(config_error("journal = {}"), has("c.toml:1: journal takes a text"));
    CHECK_THAT(config_error("set = [}"), has("c.toml:1: this is not TOML"));
    CHECK_THAT(config_error("set = [[1]]"), has("c.toml:1: arrays within arrays"));
    CHECK_THAT(config_error("\n# caf\xE9"), has("c.toml:2: ") && has("save the file as UTF-8"));
    CHECK_THAT(config_error("speed = 2\rstep = true\r"), has("c.toml:1: ") && has("CRLF"));
    CHECK_THAT(config_error(as_utf16("speed = 2").substr(2)), has("c.toml: it holds NUL bytes"));

    std::string deep;
    for (int level = 0; level < 200'000; ++level) deep += "a.";
    CHECK_THAT(config_error(deep + "speed = 1"), has("nested too deeply"));
}

}  // namespace aurasim::test
