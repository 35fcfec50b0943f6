// What only the retail rules do.
#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

constexpr Switches retail{.retail = true};

/// A paladin with Devotion Aura of that rank, whose Area is 900.
UnitId spawn_paladin(Scene& scene, int rank = 1, int x = 0) {
    const UnitId paladin = scene.spawn("Hpal"_id, x);
    scene.must(command::AddAbility{paladin, "AHad"_id, rank});
    return paladin;
}

std::vector<std::string> devotion(const std::string& cells = "", std::vector<std::string> others = {}) {
    others.emplace_back("hfoo.def=0");
    return changes("AHad", "Area1=900 Area2=900 DataA1=1 DataA2=3 " + cells, std::move(others));
}

}  // namespace

TEST_CASE("by the retail rules an aura lingers, whatever becomes of its provider") {
    Scene scene(devotion(), retail);
    const UnitId paladin = spawn_paladin(scene);
    scene.must(command::Spawn{20, "hfoo"_id});
    scene.play(66);
    scene.must(command::Place{20, {3'000'000, 0}});
    scene.play(11);
    CHECK_THAT(scene.reason(20, paladin), has("out of range") && has("lingers for 2.3 s more"));
    scene.must(command::Remove{paladin});
    CHECK_THAT(scene.world.explain(20).value().notes.at(0), has("lingers for 2.3 s more"));
    scene.play(23);
    CHECK(scene.state(20).armor == one);
    scene.play(1);
    CHECK(scene.state(20).armor == zero);
}

TEST_CASE("by the retail rules a weaker aura does not renew a stronger one") {
    Scene scene(devotion(), retail);
    const UnitId strong = spawn_paladin(scene, 2);
    const UnitId weak = spawn_paladin(scene, 1);
    scene.must(command::Spawn{20, "hfoo"_id});
    scene.play(1);
    scene.must(command::Remove{strong});
    scene.play(39);
    CHECK(scene.state(20).armor == amount("3"));
    CHECK_THAT(scene.reason(20, weak), has("a stronger aura of its group lingers"));
    scene.play(1);
    CHECK(scene.state(20).armor == one);
}

TEST_CASE("by the retail rules an aura that a unit finds as it spawns lingers from then") {
    Scene scene(devotion(), retail);
    spawn_paladin(scene);
    scene.play(20);
    scene.must(command::Spawn{22, "hfoo"_id});
    scene.play(1);
    scene.must(command::Place{22, {3'000'000, 0}});
    scene.play(39);
    CHECK(scene.state(22).armor == one);
    scene.play(3);
    CHECK(scene.state(22).armor == zero);
}

TEST_CASE("by the retail rules an aura reaches the edge of a unit, within half a second") {
    Scene scene(devotion("", {"hfoo.collision=31"}), retail);
    const UnitId paladin = spawn_paladin(scene);
    const UnitId near = scene.spawn("hfoo"_id, 931);
    const UnitId far = scene.spawn("hfoo"_id, 932);
    scene.play(1);
    CHECK_THAT(scene.reason(near, paladin), has("reached by its edge"));
    CHECK_THAT(scene.reason(far, paladin), has("out of range") && has("plus 31"));
    scene.must(command::Place{far, {}});
    scene.play(5);
    CHECK(scene.state(far).armor == one);
}

TEST_CASE("of two debuffs the retail rules take the milder, and OpenRealm's the stronger") {
    for (const auto& [switches, armor] : {std::pair(retail, "-2"), std::pair(Switches(), "-5")}) {
        Scene scene(devotion("DataA1=-2 DataA2=-5"), switches);
        spawn_paladin(scene, 1);
        spawn_paladin(scene, 2);
        const UnitId footman = scene.spawn("hfoo"_id);
        scene.play(1);
        CHECK(scene.state(footman).armor == amount(armor));
    }
}

TEST_CASE("by the retail rules an invisible provider keeps its own aura, and gives it to nobody else") {
    Scene scene(devotion("targs1=ground,friend,self"), retail);
    const UnitId paladin = spawn_paladin(scene);
    scene.must(command::Set{.unit = paladin, .invisible = true});
    const UnitId footman = scene.spawn("hfoo"_id);
    scene.play(1);
    CHECK(scene.state(paladin).leads.size() == 1);
    CHECK(scene.state(footman).leads.empty());
}

TEST_CASE("the retail rules read a mask in their own way") {
    using namespace trait;  // NOLINT(google-build-using-namespace)
    CHECK(parse_retail_words("air,Friend,invu") == (air | own | ally | invulnerable));
    CHECK(parse_retail_words("allies") == (ground | air | structure | ally | vulnerable));
    CHECK_FALSE(TargetFilter(parse_retail_words("ground,none"), 0).admits(ground | none | alive));
}

}  // namespace aurasim::test
