#include "server/output/csv.hpp"
#include "server/record/format/stored_rules.hpp"
#include "server/stream/frame_encoder.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"
#include "server/wire/packed.hpp"
#include "server/wire/scenario/playing.hpp"
#include "sim/base/digest.hpp"
#include "sim/world/saving/hashing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {
namespace {

std::string scenario_error(const std::string& text) {
    return error_of([&] { Scenario("s.jsonl", text); });
}

pb::Line line_of(std::string_view json) {
    pb::Line line;
    REQUIRE(parse_line(json, line).empty());
    return line;
}

}  // namespace

TEST_CASE("a scenario is ordered by tick, then position, in any encoding") {
    const std::string text =
        "  # note\n{\"tick\": 2, \"stop\": {}}\n\n{\"remove\": {}}\n{\"tick\": 2, \"clock\": {}}\n";
    const Scenario scenario("s", GENERATE(false, true) ? as_utf16(text) : text);
    REQUIRE(scenario.lines().size() == 3);
    CHECK(scenario.lines_of(0).front().number == 4);
    CHECK(scenario.lines_of(1).empty());
    CHECK(scenario.lines_of(2).back().number == 5);
}

TEST_CASE("a malformed line names its file, its line and its cause") {
    CHECK_THAT(scenario_error("\n{\"spwan\": {}}"), has("s.jsonl:2") && has("did you mean \"spawn\""));
    CHECK_THAT(scenario_error(R"({"spawn": {"lfie": 1}})"), has("in spawn") && has("\"life\""));
    CHECK_THAT(scenario_error(R"({"spawn": {"unit": -1}})"), has("spawn.unit must be a whole number"));
    CHECK_THAT(scenario_error(R"({"spawn": {"x": "1,5"}})"), has("decimal point"));
    CHECK_THAT(scenario_error(R"({"stop": {}, "remove": {}})"), has("only one"));
    CHECK_THAT(scenario_error(R"({"tick": 3})"), has("no command or query"));
    CHECK_THAT(scenario_error("{\"stop\":\n{}}"), has("s.jsonl:1") && has("closing brace"));
    CHECK_THAT(scenario_error(R"({"stop": {}}, {"stop": {}})"), has("follows the object"));
    CHECK_THAT(scenario_error("{\"stop\":" + std::string(5000, '[')), has("stop must be an object"));
    CHECK_THAT(scenario_error("{" + std::string(70'000, ' ') + "}"), has("limit"));
    CHECK_THAT(scenario_error("Warcraft III recorded game"), has("orders but no unit state"));
}

TEST_CASE("numbers past the limits reject a command, and those at them do not") {
    World world(demo_game().rules);
    const auto rejection = [&](std::string_view json) { return apply_line(world, line_of(json)).rejection; };
    CHECK(rejection(R"({"spawn": {"type": "hfoo", "x": -1000000, "y": 1000000, "life": 1e9}})").empty());
    CHECK(rejection(R"({"blight": {"radius": 1e300, "blighted": true}})").empty());
    CHECK_THAT(rejection(R"({"place": {"unit": 1, "x": 1000000.01}})"), has("outside the world"));
    CHECK_THAT(rejection(R"({"damage": {"unit": 1, "amount": "NaN"}})"), has("amount is nan"));
    CHECK_THAT(rejection(R"({"damage": {"unit": 1, "amount": -1e-9}})"), has("negative"));
    CHECK_THAT(rejection(R"({"spawn": {"type": "Footman"}})"), has("did you mean \"hfoo\""));
}

TEST_CASE("commands and rules survive the wire") {
    const auto rules = random_rules(31);
    RandomCommands commands(*rules, 31);
    for (int count = 0; count < 3000; ++count) {
        const Command command = commands.next();
        pb::Line line;
        to_line(command, line);
        std::array<Digest, 2> digests;
        add_to_digest(digests[0], command);
        add_to_digest(digests[1], std::get<Command>(to_command(
                                      same_fields<pb::Line>(same_fields<pb::Command>(line)), *rules)));
        if (digests[0].value() != digests[1].value()) FAIL(line.ShortDebugString());
    }
    pb::file::Rules stored;
    to_proto(rules->definitions(), stored);
    CHECK(from_proto(stored) == rules->definitions());
}

TEST_CASE("a packed frame unpacks to the plain one, and is far smaller") {
    const auto rules = random_rules(16);
    RandomCommands commands(*rules, 16, 600);
    World world(rules);
    std::array<std::size_t, 2> bytes{};
    for (; world.tick() < 60; world.advance()) {
        world.apply(commands.next_tick(), [](std::size_t /*index*/, const std::string& /*reason*/) {});
        world.simulate();
        const pb::Response plain = make_frame(*rules, world.tick(), world.events(), false);
        pb::Response packed = make_frame(*rules, world.tick(), world.events(), true);
        bytes = {bytes[0] + plain.ByteSizeLong(), bytes[1] + packed.ByteSizeLong()};
        unpack_events(*packed.mutable_frame());
        REQUIRE(packed.SerializeAsString() == plain.SerializeAsString());
    }
    CHECK(bytes[1] * 2 < bytes[0]);
}

TEST_CASE("units are listed by region and owner, a page at a time") {
    World world(demo_game().rules);
    for (int number = 0; number < 6; ++number) {
        world.apply(
            command::Spawn{0, number == 5 ? "Tree"_id : "hfoo"_id, number % 2, {number * 100'000, 0}});
    }
    const auto ids = [&](std::string_view json) {
        const pb::Event answer = answer_query(world, line_of(json));
        std::string text = answer.rejected().reason();
        for (const pb::UnitSpawn& unit : answer.unit_list().units()) text += std::to_string(unit.unit());
        return answer.unit_list().more() ? text + "+" : text;
    };
    CHECK(ids(R"({"list_units": {"owner": 0}})") == "135");
    CHECK(ids(R"({"list_units": {"region": {"min_x": 300, "max_x": 500}, "scenery": true}})") == "456");
    CHECK(ids(R"({"list_units": {"after": 1, "limit": 2}})") == "23+");
    CHECK_THAT(ids(R"({"list_units": {"owner": 16}})"), has("no player 16"));
    CHECK(ids(R"({"explain": {"unit": 1, "provider": 9}})") == "there is no unit 9");
}

TEST_CASE("text that begins like a formula stays text in a CSV") {
    CHECK(csv_text("=1+1") == "'=1+1");
    CHECK(csv_text(" @x") == "' @x");
    CHECK(csv_text("\t-x") == "\\x09-x");
    CHECK(csv_text("a,\"b\"") == R"("a,""b""")");
    CHECK(csv_text("Footman") == "Footman");
}

}  // namespace aurasim::test
