#include "sim/rules/switches.hpp"

#include "server/wire/stored_rules.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {

TEST_CASE("every switch is stored in files, and is in the manual") {
    const std::string manual = contents(source_path("docs/rules.md"));
    std::vector<Switches> seen{Switches()};
    for (const SwitchRow& row : switch_rows) {
        INFO(row.name);
        Definitions rules;
        row.turn_on(rules.switches);
        CHECK(std::ranges::count(seen, rules.switches) == 0);
        seen.push_back(rules.switches);

        pb::file::Rules stored;
        to_proto(rules, stored);
        CHECK(from_proto(stored).switches == rules.switches);
        CHECK(manual.find("`--" + std::string(row.name) + "`") != std::string::npos);
    }
}

TEST_CASE("a file with a switch that this version lacks is refused by name") {
    pb::file::Rules stored;
    to_proto(Definitions(), stored);
    stored.add_switches("flying-pigs");
    CHECK_THAT(error_of([&] { from_proto(stored); }), has("\"flying-pigs\"") && has("newer aurasim"));
}

}  // namespace aurasim::test
