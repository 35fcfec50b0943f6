#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

constexpr const char* healing = R"({"spawn": {"unit": 1, "type": "nfoh", "owner": 15}}
{"spawn": {"unit": 2, "type": "hfoo", "x": 300, "life": 100}}
{"tick": 50, "inspect": {"unit": 2}}
)";

std::ptrdiff_t count_lines(const std::string& text) {
    return std::ranges::count(text, '\n');
}

}  // namespace

TEST_CASE("auras prints a table, and JSON with each carrier") {
    const Finished table = run_aurasim({"auras", "--set", "flag.abilList=", "--set", "AHad.Name=\x1b[2J"});
    CHECK(table.status == 0);
    CHECK_THAT(table.out, has("Devotion family (AHad)") && has("carried by Paladin (Hpal) as a skill") &&
                              has("carried by NOTHING") && !has("\x1b"));
    const std::string json = run_aurasim({"auras", "warden", "--json"}).out;
    CHECK(count_lines(json) == 1);
    CHECK_THAT(json, has(R"({"ability":"Akin","code":"AHad","name":"Warden's Devotion")") &&
                         has(R"({"type":"tome","via":"Aspb")"));
    CHECK_THAT(run_aurasim({"auras", "Akin", "--stacking", "buff"}).out, has("does not stack with AHad"));
    CHECK_THAT(run_aurasim({"auras", "paladin"}).out, has("(AHad)") && !has("Akin"));
    CHECK(run_aurasim({"auras", "dragon"}).status == 2);
    CHECK_THAT(run_aurasim({"audit", "devotion aura", "--json"}).out,
               has(R"("carried_by":[{"type":"Hpal","via":"skill")"));
}

TEST_CASE("compare takes data and maps, and exits with 1 if they differ") {
    const TempFolder folder;
    const std::string demo = source_path("configs/demo");
    CHECK(run_aurasim({"compare", demo, demo}).status == 0);
    const std::string patch = folder.write_all("patch", {{"Units/MiscGame.txt", "[Misc]\nDawn=5\n"}});
    const Finished patched = run_aurasim({"compare", demo, patch, "--data", demo, "--json"});
    CHECK(patched.status == 1);
    CHECK_THAT(patched.out, has(R"({"id":"Misc","field":"Dawn","old":"6","new":"5")"));

    const Finished mapped =
        run_aurasim({"compare", demo, folder.write_archive("new.w3x", sample_map(false)), "--data", demo,
                     "--data", folder.write_all("fields", sample_metadata())});
    CHECK(mapped.status == 1);
    CHECK_THAT(mapped.out, has("A000") && has("added") && has("Not compared: placed units"));
    CHECK(run_aurasim({"compare", demo, folder / "missing"}).status == 2);
}

TEST_CASE("a failed expectation gives status 1, the values and the reason") {
    const std::string scenario = std::string(healing) + R"({"spawn": {"unit": 3, "type": "hcat", "life": 50}}
{"tick": 50, "expect": {"unit": 2, "buffs": ["Boar"], "life_regen": 16.5}}
{"tick": 50, "expect": {"unit": 3, "life_regen": 4}})";
    const Finished answers = run_aurasim({"run", "-", "--answers"}, scenario);
    CHECK(answers.status == 1);
    CHECK_THAT(answers.out, has("line 6 fails: Catapult (hcat) #3: wanted life_regen 4, found 0") &&
                                has("the mask asks for organic") && has("Footman (hfoo) #2") &&
                                !has("line 5") && !has("spawns") && !has("gains"));
    CHECK(count_lines(run_aurasim({"run", "-", "--answers", "--json"}, scenario).out) == 3);
    CHECK_THAT(run_aurasim({"run", "-", "--until", "49"}, scenario).err,
               has("leaves 2 expectations unchecked"));
    const Finished quiet = run_aurasim({"run", "-", "--quiet"}, scenario);
    CHECK(quiet.status == 1);
    CHECK_THAT(quiet.err, has("line 6 is the first expectation to fail"));
    CHECK(run_aurasim({"run", "-"}, scenario.substr(0, scenario.rfind('\n'))).status == 0);
}

TEST_CASE("each row of a sweep is what run gives with that value") {
    const TempFolder folder;
    const Finished swept = run_aurasim({"sweep", "-", "--vary", "Alif.DataA1=0.3:0.1:-0.1", "--json", "--csv",
                                        folder / "s.csv", "--set", "hfoo.Name==x"},
                                       healing);
    CHECK(swept.status == 0);
    std::string expected;
    for (const std::string value : {"0.3", "0.2", "0.1"}) {
        const std::string out =
            run_aurasim({"run", "-", "--answers", "--json", "--set", "Alif.DataA1=" + value}, healing).out;
        expected += "{\"value\":" + value + "," + out.substr(1, out.find('\n'));
    }
    CHECK(swept.out == expected);
    CHECK_THAT(contents(folder / "s.csv"),
               has("value,tick,seconds,unit,type,name,life,") && has("\n0.2,50,5.0,2,hfoo,'=x,400,400,"));
    CHECK_THAT(run_aurasim({"sweep", "-", "--vary", "Alif.Area1=200, 400"}, healing).out,
               has("life_regen") && has("16.5") && !has("armor"));
}

TEST_CASE("a sweep that is too large or makes no sense is refused, and writes nothing") {
    const TempFolder folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Alif.Area1=0:1:0.0001", "10001 values, past the limit of 1000"},
        {"Alif.Area1=1:2:0", "does not lead"},
        {"Alif.Area1=2:1:1", "does not lead"},
        {"Alif.Area1=1:2", "FROM:TO:STEP"},
        {"Alif.Area1=0:1:0,5", "decimal point"},
        {"Alif.Area1=1,x", "\"x\" is not a number"},
        {"Alif.Area1=", "no values"},
        {"Alif", "write it as"},
        {"Alif.Aera1=1", "--vary \"Alif.Aera1=1\": Alif has no column"},
    };
    for (const auto& [vary, cause] : cases) {
        const Finished refused =
            run_aurasim({"sweep", "-", "--vary", vary, "--csv", folder / "s.csv"}, healing);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, has(cause));
    }
    CHECK_FALSE(std::filesystem::exists(folder / "s.csv"));
    const Words sweep{"sweep", "-", "--vary", "Alif.Area1=1,2"};
    CHECK_THAT(run_aurasim(sweep, R"({"clock": {}})").err, has("it has none"));
    CHECK_THAT(run_aurasim(sweep, R"({"tick": 60000000, "inspect": {"unit": 1}})").err,
               has("past the limit of 100000000"));
    CHECK(run_aurasim(sweep, R"({"inspect": {"unit": 1}})").status == 1);
}

TEST_CASE("a plot has labelled axes and a panel for what changes, and keeps names as text") {
    const TempFolder folder;
    run_aurasim({"run", "-", "--quiet", "--plot", folder / "t.svg", "--set", "hfoo.Name=<script>&"}, healing);
    CHECK_THAT(contents(folder / "t.svg"),
               has(">Time (seconds)<") && has(">Life<") && !has(">Life per second<") && !has(">Armor<") &&
                   has("&#60;script&#62;&#38; #2: Healing (Boar)") && !has("<script") && !has("Fountain"));
    run_aurasim(
        {"sweep", "-", "--vary", "Alif.Area1=0:600:100", "--plot", folder / "s.svg", "--plot-field", "armor"},
        healing);
    CHECK_THAT(contents(folder / "s.svg"), has(">Value of Alif.Area1<") && has(">Armor<") && !has(">Life<") &&
                                               has("Footman #2 at 5.0 s"));

    run_aurasim({"run", "-", "--quiet", "--until", "200000", "--plot", folder / "long.svg"}, healing);
    CHECK(contents(folder / "long.svg").size() < 20'000);
    run_aurasim({"run", "-", "--plot", folder / "empty.svg"}, "");
    CHECK_THAT(contents(folder / "empty.svg"), has("There is no unit to draw") && !has("nan"));
}

TEST_CASE("a file of accepted findings lets --strict pass, until there is a new one") {
    const TempFolder folder;
    const auto lint_with = [](Words more) {
        more.insert(more.begin(), {"lint", "--strict", "--set", "AHad.Area2=90"});
        return run_aurasim(more);
    };
    const Finished first = lint_with({"--as-accepted"});
    CHECK(first.status == 1);
    CHECK(first.out.starts_with("odd-area AHad  # Devotion Aura: rank 2"));
    const std::string accepted =
        folder.write("accepted.txt", as_utf16("# Meant.\n\n" + first.out + "no-mask Alif\n"));
    const Finished second = lint_with({"--accept", accepted});
    CHECK(second.status == 0);
    CHECK_THAT(second.out, has("1 accepted") && !has("odd-area"));
    CHECK_THAT(second.err, has("accepted.txt:4: no-mask finds nothing"));
    CHECK(lint_with({"--accept", accepted, "--set", "AHad.DataA3=0.1"}).status == 1);
    CHECK_THAT(lint_with({"--accept", folder.write("typo.txt", "\nodd-arae AHad")}).err,
               has("typo.txt:2") && has("did you mean \"odd-area\""));
    CHECK(lint_with({"--accept", folder.write("two.txt", "odd-area AHad Akin")}).status == 2);
}

}  // namespace aurasim::test
