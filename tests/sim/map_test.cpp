#include <sstream>

#include "sim/analysis/lint.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/source.hpp"
#include "sim/rules/switches.hpp"
#include "sim/world/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"

namespace aurasim::test {
namespace {

Game open_members(const Files& members, const GameOptions& options = sample_data()) {
    return load_game(options, open_memory("map", members), "map");
}

World after_ticks(const Game& game, Tick ticks, const std::vector<Command>& more = {}) {
    World world(game.rules);
    for (const auto* commands : {&game.map.value().commands, &more}) {
        world.apply(*commands, [](std::size_t /*index*/, const std::string& reason) { FAIL(reason); });
    }
    while (world.tick() < ticks) {
        world.simulate();
        world.advance();
    }
    return world;
}

std::vector<std::string> fields_of(const std::string& text, char separator) {
    std::vector<std::string> fields;
    std::istringstream stream(text);
    for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
    return fields;
}

Game real_map(const std::string& name, const std::string& data) {
    return load_game({.data = {shared_path("data/" + data)}, .map = shared_path("maps/" + name)});
}

std::vector<UnitSummary> fountains_in(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::erase_if(units,
                  [](const UnitSummary& unit) { return unit.type != "nfoh"_id && unit.type != "nmoo"_id; });
    return units;
}

/// As `alias:code:rank:area:A`, with `-` for what the map leaves alone.
void check_custom_aura(const Ruleset& rules, const std::string& fact) {
    const std::vector<std::string> parts = fields_of(fact, ':');
    const Ability* ability = rules.ability(Rawcode::from_bytes(parts.at(0)));
    REQUIRE(ability != nullptr);
    CHECK(ability->code.text() == parts.at(1));
    const Rank& rank = ability->ranks.at(std::stoul(parts.at(2)) - 1);
    if (parts.at(3) != "-") CHECK(rank.area == amount(parts.at(3)));
    if (parts.at(4) != "-") CHECK(rank.data[data_a] == amount(parts.at(4)));
}

}  // namespace

TEST_CASE("a map gives its data and its world, in the old layout and the new") {
    const bool modern = GENERATE(false, true);
    const TempFolder folder;
    GameOptions options = sample_data();
    options.map = folder.write_archive("sample.w3x", sample_map(modern));
    options.rule_set = RuleSet::openrealm;
    const Game game = load_game(options);
    CHECK(game.warnings.messages().empty());
    CHECK(game.rules->switches().players == (modern ? 24 : 12));
    CHECK(game.map.value().name == "Sample");
    CHECK(game.map.value().left_out.at(0) == "1 random placeholder");

    const Ability& aura = *game.rules->ability("A000"_id);
    CHECK(aura.name == "Aegis\x1b[2J");
    CHECK(aura.ranks.at(4).data[data_a] == amount("6"));
    CHECK(aura.ranks.at(5).data[data_a] == amount("60"));

    const World world = after_ticks(game, 1);
    CHECK(world.unit_count() == 6);
    CHECK(world.inspect(2).value().life == amount("101.65"));
    CHECK(world.inspect(6).value().scenery);
    CHECK(world.save_globals().blight == std::vector<BlightSpan>{{0, 1, 1}});
    CHECK(world.save_globals().allies.at(0) == 0b10);
    const UnitState paladin = world.inspect(3).value();
    CHECK(paladin.max_life == amount("570"));
    CHECK(paladin.life == amount("285.155"));
    CHECK(paladin.loadout.abilities == std::vector<OwnedAbility>{{"AHad"_id, 2}});
    CHECK(paladin.from_auras[Stat::armor] == amount("7.3"));
    CHECK(game.rules->art(paladin.effects.back().art).model == "Custom\\Glow.mdl");
}

TEST_CASE("a map's data set and its own tables go over the game's") {
    Files data = sample_metadata();
    data["Custom_V1/Units/MiscGame.txt"] = "[Misc]\nDawn=4\n";
    Files members = sample_map(false);
    members["Units/ItemData.slk"] = slk({"itemID|abilList", "belt|Arel"});
    const Game game = open_members(members, sample_data(data));
    CHECK(game.rules->constants().dawn == amount("4"));
    CHECK(game.rules->definitions().items.size() == 1);
    CHECK_THAT(game.map.value().left_out.at(0), has("ring"));
}

TEST_CASE("items that an old map keeps in its units' file are changed too") {
    Files members = sample_map(false);
    members["war3map.w3u"] =
        Bytes().ints({1, 0, 1}).raw("ringI000").ints({1}).raw("iabi").ints({3}).text("AIml").zeros(4).str();
    const Game game = open_members(members);
    REQUIRE(game.rules->item("I000"_id) != nullptr);
    CHECK(game.rules->item("I000"_id)->abilities == std::vector{"AIml"_id});
}

TEST_CASE("a map changes and adds upgrades") {
    Files members = sample_map(false);
    members["war3map.w3q"] =
        Bytes().ints({2, 0, 1}).raw("RplaR000").ints({1}).raw("gba2").ints({2, 0, 0}).real(75).zeros(4).str();
    const Game game = open_members(members);
    REQUIRE(game.rules->upgrade("R000"_id) != nullptr);
    CHECK(game.rules->upgrade("R000"_id)->effects.at(1) ==
          UpgradeEffect{"rhpx"_id, amount("75"), amount("50"), {}});
}

TEST_CASE("what a map lacks is said") {
    Files members = sample_map(false);
    members.erase("war3mapUnits.doo");
    CHECK_THAT(open_members(members).map.value().left_out.at(0), has("protector"));
    members.erase("war3map.w3i");
    CHECK_THAT(error_of([&] { open_members(members); }), has("no war3map.w3i"));
}

TEST_CASE("a map plays by the retail rules, unless OpenRealm's are asked for") {
    CHECK(describe_rules(open_members(sample_map(true)).rules->switches()) == "retail");
    GameOptions options = sample_data();
    options.stacking = Stacking::family;
    CHECK(describe_rules(open_members(sample_map(true), options).rules->switches()) ==
          "retail, with --stacking family");
    options.rule_set = RuleSet::openrealm;
    CHECK(describe_rules(open_members(sample_map(true), options).rules->switches()) == "OpenRealm");
}

TEST_CASE("lint on a map keeps to what it changed, and by OpenRealm's rules suggests stacking by buff") {
    GameOptions options = sample_data();
    options.rule_set = RuleSet::openrealm;
    const Game game = open_members(sample_map(true), options);
    std::string fixes;
    for (const FindingGroup& group : lint(game)) {
        fixes += group.fix;
        for (const Finding& finding : group.findings) CHECK(finding.id == "A000"_id);
    }
    CHECK_THAT(fixes, has("run it with --stacking buff"));

    options.overrides = {"AUau.targs1=dead"};
    CHECK(lint(open_members(sample_map(true), options)).front().severity == Severity::error);
}

TEST_CASE("a member that the game needs is refused with its name and offset, wherever it is cut") {
    const Files whole = sample_map(true);
    const GameOptions options = sample_data();
    for (const std::string name : {"war3map.w3i", "war3map.w3a"}) {
        for (std::size_t size = 12; size < whole.at(name).size(); size += 7) {
            Files members = whole;
            members[name].resize(size);
            CHECK_THAT(error_of([&] { open_members(members, options); }), has(name) && has("offset"));
        }
    }
    Files members = whole;
    members["war3map.w3i"] = Bytes().ints({40}).str();
    CHECK_THAT(error_of([&] { open_members(members); }), has("version 40"));
}

TEST_CASE("a file that is no map says what it is") {
    const TempFolder folder;
    const auto refusal = [&](std::string_view bytes) {
        GameOptions options = sample_data();
        options.map = folder.write("given.w3x", bytes);
        return error_of([&] { load_game(options); });
    };
    CHECK_THAT(refusal("Warcraft III recorded game\x1A"), has("orders but no unit state"));
    CHECK_THAT(refusal(contents(folder.write_archive("whole.w3x", sample_map(false))).substr(0, 300)),
               has("given.w3x"));
}

TEST_CASE("every real map matches its known facts") {
    if (lacks_game_files()) return;
    const std::vector<std::string> rows = fields_of(contents(shared_path("maps/facts.tsv")), '\n');
    for (const std::string& row : std::span(rows).subspan(1)) {
        const std::vector<std::string> facts = fields_of(row, '\t');
        INFO(facts.at(0));
        const Game game = real_map(facts.at(0), facts.at(1));
        const MapWorld& map = game.map.value();
        const std::array<std::size_t, 7> found{static_cast<std::size_t>(map.info_version),
                                               static_cast<std::size_t>(game.rules->switches().players),
                                               map.units,
                                               map.random_placeholders,
                                               map.scenery,
                                               fountains_in(after_ticks(game, 1)).size(),
                                               map.blighted_points};
        for (std::size_t column = 0; column < found.size(); ++column) {
            CHECK(found.at(column) == std::stoul(facts.at(column + 2)));
        }
        for (const std::string& aura : fields_of(facts.at(9), ' ')) {
            if (aura != "-") check_custom_aura(*game.rules, aura);
        }
    }
}

TEST_CASE("a real map's fountain heals a wounded unit") {
    if (lacks_game_files()) return;
    const Game game = real_map("v132_melee_concealedhill.w3x", "tft-1.32");
    const UnitSummary fountain = fountains_in(after_ticks(game, 0)).at(0);
    REQUIRE(fountain.type == "nfoh"_id);
    const UnitState footman =
        after_ticks(game, 10, {command::Spawn{9000, "hfoo"_id, 0, fountain.at, 1, amount("100")}})
            .inspect(9000)
            .value();
    CHECK(footman.life == amount("104.45"));
    CHECK(footman.effects.size() == 1);
}

TEST_CASE("a real map's custom aura works as authored") {
    if (lacks_game_files()) return;
    const Game game = real_map("v131_bandit.w3x", "tft-1.32");
    const Point away{500'000'000, 0};
    const World world =
        after_ticks(game, 1,
                    {command::Spawn{9000, "hfoo"_id, 0, away}, command::Spawn{9001, "hfoo"_id, 0, away},
                     command::AddAbility{9000, "A01N"_id}});
    CHECK(world.inspect(9001).value().from_auras[Stat::damage_bonus] == amount("0.3"));
}

}  // namespace aurasim::test
