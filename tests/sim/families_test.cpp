// One value for each family of auras and each kind of invisibility, worked out by hand from docs/rules.md.
// The reference in tests/support reads the same tables as the world, so only such values find a wrong row.
#include "sim/rules/families.hpp"

#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// The demo's Abnr takes the family's code and these cells. A footman provides it to the recipient.
struct WorkedAura {
    Rawcode code;
    std::string cells;
    Rawcode recipient;
    std::map<Stat, std::string> gives;  ///< Every other stat gets nothing.
};

/// A footman, hfoo, is melee, with 400 life, no mana and 3 armor. A monk, hmnk, is ranged, with 260 life and
/// 240 mana, which rises by 0.8 a second. A ward, owrd, has no weapon.
std::vector<WorkedAura> worked_auras() {
    using enum Stat;
    return {
        {"Aoar"_id, "DataA1=0.02 DataB1=1", "hfoo"_id, {{life_regen, "8"}}},
        {"Aoar"_id, "DataA1=3", "hfoo"_id, {{life_regen, "3"}}},
        {"Aabr"_id, "DataA1=0.01 DataB1=1", "hmnk"_id, {{life_regen, "2.6"}}},
        {"Aarm"_id, "DataA1=0.05 DataB1=1", "hmnk"_id, {{mana_regen, "12"}}},
        {"Aarm"_id, "DataA1=2", "hfoo"_id, {}},
        {"AHad"_id, "DataA1=1.5", "hfoo"_id, {{armor, "1.5"}}},
        {"AHad"_id, "DataA1=1.5 DataB1=1", "hfoo"_id, {{armor, "4.5"}}},
        {"AUau"_id, "DataA1=0.1 DataB1=0.5", "hfoo"_id, {{move_speed, "0.1"}, {natural_life_regen, "0.5"}}},
        {"AUau"_id,
         "DataA1=0.1 DataB1=0.01 DataC1=1",
         "hfoo"_id,
         {{move_speed, "0.1"}, {natural_life_regen, "4"}}},
        {"AOae"_id, "DataA1=0.1 DataB1=0.05", "hfoo"_id, {{move_speed, "0.1"}, {attack_speed, "0.05"}}},
        {"AHab"_id, "DataA1=0.75", "hmnk"_id, {{mana_regen, "0.75"}}},
        {"AHab"_id, "DataA1=0.75 DataB1=1", "hmnk"_id, {{mana_regen, "180"}}},
        {"AHab"_id, "DataA1=0.75", "hfoo"_id, {}},
        {"Aasl"_id, "DataA1=-0.4 DataB1=-0.2", "hfoo"_id, {{move_speed, "-0.4"}, {attack_speed, "-0.2"}}},
        {"AUav"_id, "DataA1=0.15", "hfoo"_id, {{lifesteal, "0.15"}}},
        {"AUav"_id, "DataA1=0.15", "hmnk"_id, {}},
        {"AEah"_id, "DataA1=0.1 DataB1=1", "hfoo"_id, {{thorns, "0.1"}}},
        {"AEah"_id, "DataA1=7", "hfoo"_id, {{thorns_flat, "7"}}},
        {"AEar"_id, "DataA1=0.1", "hmnk"_id, {{damage_bonus, "0.1"}}},
        {"AEar"_id, "DataA1=0.1", "hfoo"_id, {}},
        {"AEar"_id, "DataA1=0.1 DataB1=1", "hfoo"_id, {{damage_bonus, "0.1"}}},
        {"AOac"_id, "DataA1=0.2", "hfoo"_id, {{damage_bonus, "0.2"}}},
        {"AOac"_id, "DataA1=0.2 DataC1=1", "hfoo"_id, {}},
        {"Aakb"_id, "DataA1=5 DataD1=1", "hmnk"_id, {{damage_flat, "5"}}},
        {"Aakb"_id, "DataA1=0.3", "hfoo"_id, {{damage_bonus, "0.3"}}},
        {"Aakb"_id, "DataA1=0.3", "owrd"_id, {}},
    };
}

/// Plays until the unit is invisible, and returns how many ticks that took. Empty if it stays visible.
std::optional<Tick> ticks_to_fade(Scene& scene, UnitId unit) {
    for (Tick ticks = 0; ticks < 100; ++ticks, scene.play(1)) {
        if (scene.state(unit).invisible) return ticks;
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("each family of auras gives its worked value") {
    for (const WorkedAura& row : worked_auras()) {
        INFO(row.code.text() << " with " << row.cells << " for " << row.recipient.text());
        Scene scene(changes("Abnr", "code=" + row.code.text() + " DataB1=0 DataC1=0 " + row.cells,
                            {"owrd.abilList=_"}));
        scene.must(command::AddAbility{scene.spawn("hfoo"_id), "Abnr"_id});
        const UnitId recipient = scene.spawn(row.recipient, 100);
        scene.play(20);
        const UnitState state = scene.state(recipient);
        for (std::size_t index = 0; index < static_cast<std::size_t>(Stat::none); ++index) {
            const auto stat = static_cast<Stat>(index);
            INFO(stat_name(stat));
            CHECK(state.from_auras[stat] == amount(row.gives.contains(stat) ? row.gives.at(stat) : "0"));
        }
    }
}

TEST_CASE("no family of auras lacks a worked value") {
    const std::vector<WorkedAura> rows = worked_auras();
    for (const Family& family : families()) {
        INFO("add a row to worked_auras() for " << family.name);
        CHECK(std::ranges::any_of(
            rows, [&](const WorkedAura& row) { return row.code == family.code && !row.gives.empty(); }));
    }
}

TEST_CASE("a unit with the invisible flag or Ghost neither gives nor receives an aura") {
    Scene scene;
    const UnitId warden = scene.spawn("nwar"_id);  // Its aura gives 1 armor.
    const UnitId footman = scene.spawn("hfoo"_id);
    const UnitId ghost = scene.spawn("uwra"_id);
    CHECK(scene.state(ghost).invisible);
    scene.play(20);
    CHECK(scene.state(footman).armor == amount("4"));
    CHECK(scene.state(ghost).armor == amount("0"));
    for (const UnitId unit : {footman, warden}) {
        scene.must(command::Set{.unit = unit, .invisible = true});
        scene.play(20);
        CHECK(scene.state(footman).armor == amount("3"));
        scene.must(command::Set{.unit = unit, .invisible = false});
        scene.play(20);
        CHECK(scene.state(footman).armor == amount("4"));
    }

    Scene other_code({"Agho.code=Aeth"});
    CHECK_FALSE(other_code.state(other_code.spawn("uwra"_id)).invisible);
}

TEST_CASE("Permanent Invisibility begins Dur seconds after a spawn or a strike") {
    Scene scene({"Apiv.Dur1=2.45"});
    const UnitId lynx = scene.spawn("nlyn"_id);
    CHECK(ticks_to_fade(scene, lynx) == 25U);
    scene.must(command::Strike{lynx, scene.spawn("hfoo"_id, 50, 1), amount("1")});
    CHECK(ticks_to_fade(scene, lynx) == 25U);

    Scene negative({"Apiv.Dur1=-1"});
    CHECK_FALSE(ticks_to_fade(negative, negative.spawn("nlyn"_id)).has_value());
}

TEST_CASE("Shadow Meld begins DataA seconds after a unit last acted, at night") {
    const std::string code = GENERATE("Ashm", "Ahid");
    Scene scene(changes("Ashm", "DataA1=1.5 code=" + code));
    scene.must(command::SetTime{amount("0"), true});
    const UnitId scout = scene.spawn("esco"_id);
    CHECK(ticks_to_fade(scene, scout) == 15U);
    scene.must(command::Strike{scene.spawn("hfoo"_id, 50, 1), scout, amount("1")});
    CHECK(scene.state(scout).invisible);
    scene.must(command::Stop{scout});
    CHECK(ticks_to_fade(scene, scout) == 15U);
    scene.must(command::Move{scout, {9'000'000, 0}});
    CHECK_FALSE(ticks_to_fade(scene, scout).has_value());
    scene.must(command::Stop{scout});
    scene.must(command::SetTime{amount("12"), true});
    CHECK_FALSE(ticks_to_fade(scene, scout).has_value());

    Scene always(changes("Ashm", "DataA1=1.5 DataD1=1 code=" + code));
    always.must(command::SetTime{amount("12"), true});
    CHECK(ticks_to_fade(always, always.spawn("esco"_id)) == 15U);
}

TEST_CASE("Wind Walk and Invisibility begin DataA seconds after the cast, and a strike ends them") {
    const std::string code = GENERATE("AOwk", "Aivs");
    Scene scene(changes("Aweb", "DataA1=1.5 Dur1=60 Cost1=0 Rng1=500 targs1=_ code=" + code));
    scene.spawn("nwar"_id);  // Its aura gives 1 armor.
    const UnitId footman = scene.spawn("hfoo"_id);
    scene.must(command::AddAbility{footman, "Aweb"_id});
    scene.play(20);
    CHECK(scene.state(footman).armor == amount("4"));
    scene.must(command::Cast{footman, "Aweb"_id, footman});
    CHECK(ticks_to_fade(scene, footman) == 15U);
    scene.play(20);
    CHECK(scene.state(footman).armor == amount("3"));
    scene.must(command::Strike{footman, scene.spawn("hfoo"_id, 50, 1), amount("1")});
    CHECK_FALSE(ticks_to_fade(scene, footman).has_value());
    CHECK(scene.state(footman).armor == amount("4"));
}

}  // namespace aurasim::test
