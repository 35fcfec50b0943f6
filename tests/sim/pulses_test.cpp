#include "sim/rules/ability_table.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// The demo's Smoulder as another code: it reaches enemies within 250. Footmen do not regenerate.
std::vector<std::string> pulse_as(const std::string& code, const std::string& cells) {
    return changes("ANpi", "code=" + code + " " + cells,
                   {"hfoo.regenHP=0", "nemb.manaN=100", "nemb.mana0=30"});
}

}  // namespace

TEST_CASE("each pulse takes what its row of the rules says") {
    // The life that footmen at 50, 150, 250 and 251 lose in the first 4 s. The owner's id is 1.
    const std::vector<std::tuple<std::string, std::string, std::vector<std::string>>> rows{
        {"ANpi", "DataA1=4", {"16", "16", "16", "0"}},
        {"Apig", "DataA1=4 Dur1=2", {"8", "8", "8", "0"}},
        {"AIcf", "DataA1=4 Dur1=0", {"160", "160", "160", "0"}},
        {"AEim", "DataA1=4", {"0", "0", "0", "0"}},
        {"Atdg", "DataA1=1 DataB1=150 DataC1=2 DataD1=50 DataE1=3", {"12", "8", "4", "0"}},
        // It is first given in tick 1, and so has had three beats.
        {"Aapl", "DataA1=5 DataB1=2", {"6", "6", "6", "0"}},
    };
    for (const auto& [code, cells, expected] : rows) {
        INFO(code);
        Scene scene(pulse_as(code, cells));
        scene.spawn("nemb"_id);
        for (const int x : {50, 150, 250, 251}) scene.spawn("hfoo"_id, x, 1);
        scene.play(40);
        std::vector<std::string> lost;
        for (UnitId unit = 2; unit <= 5; ++unit)
            lost.push_back((amount("400") - scene.state(unit).life).text());
        CHECK(lost == expected);
    }
}

TEST_CASE("Immolation costs mana to light and to keep, and goes off with its effect when that runs out") {
    Scene scene(pulse_as("AEim", "Cost1=10 DataB1=8 DataC1=15"));
    const UnitId owner = scene.spawn("nemb"_id);
    const UnitId victim = scene.spawn("hfoo"_id, 0, 1);
    scene.must(command::Toggle{owner, "ANpi"_id, true});
    scene.must(command::Toggle{owner, "ANpi"_id, true});
    CHECK(scene.state(owner).mana == amount("20"));
    scene.play(12);
    CHECK(scene.state(owner).effects.at(0).role == Role::source);
    CHECK_THAT(scene.world.explain(victim).value().notes.at(0), has("takes 4 life from the unit every 1 s"));
    CHECK_THAT(scene.world.explain(owner).value().notes.at(0), has("costs 8 mana every 1 s"));
    scene.play(30);
    CHECK(scene.state(victim).life == amount("392"));
    CHECK(scene.state(owner).mana == amount("4"));
    CHECK(scene.state(owner).extras == UnitExtras());
    CHECK_THAT(scene.refusal(command::Toggle{owner, "ANpi"_id, true}), has("needs 25"));
}

TEST_CASE("explain says why a pulse misses, and names no autocast that the unit cannot need") {
    Scene scene(
        changes("Aweb", "code=Apig DataA1=1", {"Ambt.DataB1=0", "ANpi.checkDep=1", "ANpi.Requires=Rlit"}));
    const UnitId ember = scene.spawn("nemb"_id, 0, 1);
    const UnitId unit = scene.spawn("hfoo"_id, 300);
    scene.must(command::Toggle{scene.spawn("ewel"_id), "Ambt"_id, true});
    CHECK(
        scene.world.explain(unit).value().notes ==
        std::vector<std::string>{
            "Smoulder (ANpi) of Ember (nemb) #1 does not work until player 1 has researched Liturgy (Rlit)"});
    scene.must(command::Research{1, "Rlit"_id});
    scene.must(command::AddAbility{ember, "Aweb"_id});
    const std::vector<std::string> notes = scene.world.explain(unit, ember).value().notes;
    CHECK_THAT(notes.at(1), has("the distance is 300 and Area is 250"));
    CHECK_THAT(notes.at(2), has("strongest flame burns, which is Smoulder"));
}

TEST_CASE("an autocast heals the neediest in range, once a second") {
    Scene scene({"hfoo.regenHP=0"});
    const UnitId cleric = scene.spawn("hcle"_id);
    const UnitId hurt = scene.spawn("hfoo"_id, 300, 0, amount("370"));
    const UnitId worse = scene.spawn("hfoo"_id, 0, 0, amount("360"));
    const UnitId far = scene.spawn("hfoo"_id, 301, 0, one);
    scene.must(command::Toggle{cleric, "Ahea"_id, true});
    scene.play(2);
    CHECK(scene.state(worse).life == amount("380"));
    scene.play(10);
    CHECK(scene.state(hurt).life == amount("390"));
    scene.play(88);
    CHECK(scene.state(far).life == one);
    // Four heals at 6 mana each, and 10 s of regeneration.
    CHECK(scene.state(cleric).mana == amount("106"));
}

TEST_CASE("in a crowd, a statue sees the mana that a flame has paid earlier in the same tick") {
    Scene scene(changes("Ahea", "code=Arpm Area1=300 Cost1=0 DataB1=5",
                        changes("hcle", "manaN=100", pulse_as("AEim", "Cost1=0 DataB1=8"))));
    // All of these ids are due in tick 0. Nobody needs mana until the flame has paid.
    constexpr UnitId flame = 800;
    for (UnitId id = 10; id <= 1000; id += 10) {
        scene.must(
            command::Spawn{.unit = id, .type = id == flame ? "nemb"_id : "hcle"_id, .mana = amount("100")});
        scene.must(command::Toggle{id, id == flame ? "ANpi"_id : "Ahea"_id, true});
    }
    scene.play(1);
    // It pays 8, and the next two statues give it 5 and the 3 that it then lacks.
    CHECK(scene.state(flame).mana == amount("100"));
    CHECK(scene.state(flame).extras.switched_on.size() == 1);
}

TEST_CASE("a flame finds those who walk, are placed or are spawned into it long after it first burned") {
    Scene scene({"hfoo.regenHP=0"});
    scene.spawn("nemb"_id);
    const UnitId walker = scene.spawn("hfoo"_id, 5240, 1);
    const UnitId placed = scene.spawn("hfoo"_id, -90'000, 1);
    for (int count = 0; count < 500; ++count) scene.spawn("hfoo"_id, 100'000 + 600 * count, 1);
    scene.must(command::Move{walker, {}});
    scene.play(200);
    scene.must(command::Place{placed, {}});
    const UnitId spawned = scene.spawn("hfoo"_id, 0, 1);
    scene.play(2);
    for (const UnitId unit : {walker, placed, spawned}) CHECK(scene.state(unit).life == amount("396"));
}

TEST_CASE("a flame across the whole map, with a period of 0, burns each of 100,000 units in every tick") {
    Scene scene(pulse_as("ANpi", "Area1=9999999 Dur1=0 DataA1=150"));
    scene.spawn("nemb"_id);
    for (int number = 0; number < 100'000; ++number) {
        scene.world.apply(command::Spawn{
            0, "hfoo"_id, 1, {(number % 400 - 200) * 4'000'000, (number / 400 - 125) * 7'000'000}});
    }
    scene.play(2);
    CHECK(scene.state(100'001).life == amount("100"));
    scene.world.simulate();
    const std::vector<event::UnitDeath> deaths = scene.events<event::UnitDeath>();
    CHECK(deaths.size() == 100'000);
    CHECK(std::ranges::is_sorted(deaths, {}, &event::UnitDeath::unit));
}

}  // namespace aurasim::test
