#include <aurasim/v1/report.pb.h>

#include "server/wire/json/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

constexpr const char* footman_duel = R"({"spawn": {"unit": 1, "type": "hfoo"}}
{"spawn": {"unit": 2, "type": "hfoo", "owner": 1, "x": 100}}
{"attack": {"unit": 1, "target": 2}}
{"attack": {"unit": 2, "target": 1}}
)";

pb::FightReport fight_of(Words arguments, const std::string& input = {}) {
    arguments.insert(arguments.begin(), {"fight", "--json"});
    const Finished done = run_aurasim(arguments, input);
    pb::FightReport report;
    INFO(done.err);
    REQUIRE(done.status == 0);
    REQUIRE(from_json(done.out, report).empty());
    return report;
}

}  // namespace

TEST_CASE("a fight between equals is even, and the same on any number of threads") {
    const pb::FightReport report = fight_of({"-", "--trials", "200", "--threads", "1"}, footman_duel);
    CHECK(to_json(report) == to_json(fight_of({"-", "--trials", "200", "--threads", "3"}, footman_duel)));
    REQUIRE(report.wins_size() == 2);
    CHECK(report.wins(0).count() > 10);
    CHECK(report.wins(0).low() < report.wins(1).high());
    CHECK(report.wins(1).low() < report.wins(0).high());
    CHECK(std::abs(report.wins(0).share() + report.wins(1).share() + report.draws() - 1) < 1e-9);
}

TEST_CASE("a trial is the run with its seed, and that run's recording keeps the seed") {
    const TempFolder folder;
    const pb::FightReport report = fight_of({"-", "--trials", "1", "--seed", "7"}, footman_duel);
    const auto last_tick = std::to_string(std::lround(report.seconds().median() * 10) - 1);
    const Finished run = run_aurasim(
        {"run", "-", "--json", "--combat", "--seed", "7", "--until", last_tick, "--record", folder / "r"},
        footman_duel);
    CHECK_THAT(run.out, has("{\"tick\":" + last_tick + ",\"unit_death\""));
    double dealt = 0;
    std::istringstream lines(run.out);
    pb::Event event;
    for (std::string line; std::getline(lines, line) && from_json(line, event).empty();)
        dealt += event.hit().source() == 1 ? event.hit().amount() : 0;
    CHECK(std::abs(report.ledger(0).damage() - dealt) < 1e-6);
    CHECK(run_aurasim({"replay", folder / "r", "--json", "--combat"}).out == run.out);
    CHECK_THAT(run_aurasim({"replay", folder / "r", "--seed", "8"}).err, has("leave out --seed"));
}

TEST_CASE("armies are given in words, and the ledger says what an aura is worth") {
    const TempFolder folder;
    const Words armies{"4 footmen, Paladin + Devotion Aura 2 + Holy Light + Belt of Vigour, Cleric, Rpla",
                       "vs", "5x Brutes, Asp", "--trials", "20"};
    Words arguments = armies;
    arguments.insert(arguments.end(), {"--without", "devotion aura", "--plot", folder / "p.svg"});
    const pb::FightReport report = fight_of(arguments);
    const auto entry = [](const pb::FightReport& of, const std::string& ability) {
        const auto found = std::ranges::find(of.ledger(), ability, &pb::FightReport::Entry::ability);
        return found == of.ledger().end() ? pb::FightReport::Entry() : *found;
    };
    CHECK(entry(report, "AHad").prevented() > 100);
    CHECK(entry(report, "Ahea").healing() > 0);
    CHECK(entry(report, "Aven").damage() > 0);
    CHECK(entry(report.without(), "AHad").prevented() == 0);
    CHECK(report.not_simulated(0).ability() == "Aweb");
    CHECK(report.never_cast(0).ability() == "AHhb");
    CHECK_THAT(contents(folder / "p.svg"), has("Player 1 without Devotion Aura"));
    arguments = armies;
    arguments.insert(arguments.begin(), "fight");
    CHECK_THAT(run_aurasim(arguments).out,
               has("1 Paladin (Hpal) level 3 + Devotion Aura (AHad) 2") && has("do not block each other"));
}

TEST_CASE("armies that cannot hurt each other draw, and bad words are named") {
    const pb::FightReport report =
        fight_of({"Healing Ward", "Healing Ward", "--trials", "3", "--until", "99"});
    CHECK(std::tuple(report.draws(), report.unfinished(), report.seconds().p95()) ==
          std::tuple(1.0, 3U, 10.0));
    for (const auto& [army, message] : {std::pair("6 Footmun", "did you mean \"Footman\""),
                                        {"0 Footman", "the count must be"},
                                        {"Footman level 2", "is no hero"},
                                        {"Paladin + Devotion Aura 9", "from 1 to 3"},
                                        {"Rpla", "has no units"},
                                        {"99999999999 Footman", "the count must be"}}) {
        const Finished done = run_aurasim({"fight", army, "vs", "Brute"});
        CHECK(done.status == 2);
        CHECK_THAT(done.err, has(message));
    }
    CHECK_THAT(run_aurasim({"fight", "-"}, R"({"spawn": {"type": "hfoo"}})").err, has("needs two sides"));
}

TEST_CASE("a seed in the scenario does not make the trials alike") {
    const std::string twins = R"({"spawn": {"type": "hfoo"}}
{"spawn": {"type": "hfoo", "owner": 1, "x": 50}}
{"attack": {"unit": 1, "target": 2}}
{"attack": {"unit": 2, "target": 1}}
)";
    const Words command{"fight", "-", "--trials", "20", "--json"};
    CHECK(run_aurasim(command, twins + R"({"tick": 1, "seed": {"value": 7}})").out ==
          run_aurasim(command, twins).out);
}

}  // namespace aurasim::test
