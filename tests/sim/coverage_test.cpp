#include <set>

#include "sim/analysis/audit.hpp"
#include "sim/rules/coverage.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {

TEST_CASE("no code is both simulated and listed as not simulated, and none is listed twice") {
    std::set<Rawcode> seen;
    for (const UnsimulatedCode& row : unsimulated_codes()) {
        INFO(row.code.text());
        CHECK(seen.insert(row.code).second);
        CHECK(find_unsimulated(row.code) == (is_simulated_code(row.code) ? nullptr : &row));
    }
    CHECK(seen.contains("Arep"_id));
}

TEST_CASE("explain lists what is not simulated, on the unit and nearby") {
    Scene scene;
    const UnitId near = scene.spawn("nasp"_id, 2000);
    const UnitId far = scene.spawn("nasp"_id, 2001);
    const UnitId unit = scene.spawn("nasp"_id);
    const auto providers = [&](UnitId only_provider) {
        std::vector<UnitId> found;
        const Explanation explanation = scene.world.explain(unit, only_provider).value();
        for (const IgnoredAbility& ignored : explanation.ignored) {
            CHECK(ignored.code == "Aweb"_id);
            CHECK_THAT(ignored.reason, has("is not simulated"));
            found.push_back(ignored.provider);
        }
        return found;
    };
    CHECK(providers(0) == std::vector{unit, near});
    CHECK(providers(far) == std::vector{unit, far});
    for (int count = 0; count < 300; ++count) scene.spawn("nasp"_id, 1);
    CHECK(scene.world.explain(unit).value().ignored_left_out == 102);
}

TEST_CASE("a crowd with one ignored ability does not hide another") {
    Scene scene({"ANpi.code=Acyc"});
    for (int count = 0; count < 300; ++count) scene.spawn("nasp"_id);
    scene.spawn("nemb"_id, 500);
    const Explanation explanation = scene.world.explain(1).value();
    CHECK(explanation.ignored.size() == 200);
    CHECK(explanation.ignored.back().code == "Acyc"_id);
}

TEST_CASE("audit says whether an ability is simulated, and what a spell or an upgrade does") {
    const Game game = demo_game({"Avul.code=Azzz", "Rpla.effect1=rsig"});
    CHECK(audit(game, "Ablo").summary == "a spell (Bloodlust); it is simulated");
    CHECK(audit(game, "Ablo").ranks.at(0).gives ==
          "+30% attack speed and +20% move speed for 12 s (8 s on a hero), to a target within 700; it costs "
          "25 mana; its cooldown is 2 s");
    CHECK_THAT(audit(game, "Aweb").summary, has("is not simulated; in the game it affects speed"));
    CHECK_THAT(audit(game, "Avul").summary, has("not simulated: its code, Azzz"));
    CHECK(audit(game, "Rlit").summary == "an upgrade that acts on no unit type; it is required by Ainf");
    const Audit plating = audit(game, "Rpla");
    CHECK(plating.values.at(1).note == "not simulated");
    CHECK(plating.values.at(2).note == "max life: 50 at level 1, and 50 more for each further level");
}

TEST_CASE("audit gives a rank's real period, its kind of damage, its side and its passive's numbers") {
    const auto gives = [](const std::string& cells) {
        return audit(demo_game(changes("Aweb", cells)), "Aweb").ranks.at(0).gives;
    };
    CHECK_THAT(gives("code=AEsh DataA1=20 Cast1=0 Dur1=5"), has("20 magic damage every 0.1 s"));
    CHECK_THAT(gives("code=AUdp Rng1=800"), has("within 800 (its own player's units only)"));
    CHECK_THAT(gives("code=ANms DataA1=2 DataB1=0.75"),
               has("the share 0.75 of damage, at 2 damage for each mana"));
    CHECK_THAT(gives("code=AOcr DataD1=0.1"), has("also evasion, with the chance 0.1"));
    CHECK_THAT(gives("code=AOcr DataD1=0"), !has("evasion"));
}

}  // namespace aurasim::test
