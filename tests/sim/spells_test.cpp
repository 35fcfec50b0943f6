#include "sim/rules/ability_table.hpp"
#include "sim/world/extras_fields.hpp"
#include "tests/support/world/scene.hpp"

namespace aurasim::test {
namespace {

/// The demo's Bloodlust as another code: it lasts 12 s (8 s on a hero), costs 25 and cools down for 2 s.
std::vector<std::string> spell_as(const std::string& code, const std::string& cells) {
    return changes("Ablo", "code=" + code + " " + cells,
                   {"osha.regenHP=0", "osha.regenMana=0", "hmnk.regenHP=0", "hmnk.regenMana=0"});
}

UnitId spawn_monk(Scene& scene, int life, int mana, int x = 0) {
    return scene.must(
        command::Spawn{0, "hmnk"_id, 0, {x * 1000, 0}, 1, Amount::whole(life), Amount::whole(mana)});
}

}  // namespace

TEST_CASE("each spell gives what its row of the rules says") {
    // A monk with 100 of 260 life, 10 of 240 mana, no armor and a speed of 240. A to D are 0.1 to 0.4, or 30
    // and 60.
    struct Expected {
        std::string code;
        std::string life, mana;
        std::string life_regen = "0", mana_regen = "0", armor = "0", move_speed = "240", attack_speed = "1",
                    damage_bonus = "0";
    };
    const std::vector<Expected> by_fractions{
        {"Ablo", "100", "10", "0", "0", "0", "288", "1.1", "0"},
        {"Aslo", "100", "10", "0", "0", "0", "216", "0.8", "0"},
        {"Acri", "100", "10", "0", "0", "0", "216", "0.8", "-0.3"},
        {"Ainf", "100", "10", "0.4", "0", "0.2", "240", "1", "0.1"},
        {"Afae", "100", "10", "0", "0", "-0.1", "240", "1", "0"},
        {"Auhf", "100", "10", "-0.2", "0", "0", "240", "1.1", "0"},
        {"Aroa", "100", "10", "0.3", "0.4", "0.2", "240", "1", "0.1"},
    };
    const std::vector<Expected> by_amounts{
        {"Arej", "100", "10", "2.5", "5"},
        {"AIrg", "100", "10", "2.5", "5"},
        {"AIhe", "130", "10"},
        {"AIha", "130", "10"},
        {"AIma", "100", "40"},
        {"AImr", "100", "40"},
        {"AIre", "130", "70"},
        {"AIra", "130", "70"},
        {"Ahea", "130", "10"},
        {"Anhe", "130", "10"},
        {"Arpl", "130", "10"},
        {"Arpm", "100", "70"},
        {"Arpb", "130", "70"},
        // The well has 95 mana after Cost. Half buys life at 60 a point, and half buys mana at 30.
        {"Ambt", "100.791667", "11.583333"},
    };
    for (const auto& [rows, data] : {std::pair(by_fractions, "DataA1=0.1 DataB1=0.2 DataC1=0.3 DataD1=0.4"),
                                     std::pair(by_amounts, "DataA1=30 DataB1=60")}) {
        for (const Expected& row : rows) {
            INFO(row.code);
            Scene scene(spell_as(row.code, std::string("Area1=500 ") + data));
            const UnitId caster = scene.spawn("osha"_id);
            const UnitId monk = spawn_monk(scene, 100, 10, 500);
            scene.must(command::Cast{caster, "Ablo"_id, monk});
            const UnitState state = scene.state(monk);
            CHECK(state.life.text() == row.life);
            CHECK(state.mana.text() == row.mana);
            CHECK(state.life_regen.text() == row.life_regen);
            CHECK(state.mana_regen.text() == row.mana_regen);
            CHECK(state.armor.text() == row.armor);
            CHECK(state.move_speed.text() == row.move_speed);
            CHECK(state.attack_speed.text() == row.attack_speed);
            CHECK(state.bonuses[Stat::damage_bonus].text() == row.damage_bonus);
        }
    }
}

TEST_CASE("each row of the ability table is found by its code") {
    for (const AbilityRow& row : ability_rows()) CHECK(find_ability_row(row.code) == &row);
}

TEST_CASE("a salve takes the buff id for what it gives, and Rejuvenation takes the first") {
    const auto buff_of = [](const std::string& cells) {
        const Game game = demo_game(changes("Aweb", "BuffID1=Bbot,Blif,Bman " + cells));
        return game.rules->ability("Aweb"_id)->ranks.at(0).buff;
    };
    CHECK(buff_of("code=AIrg DataA1=9 DataB1=9") == "Bbot"_id);
    CHECK(buff_of("code=AIrg DataA1=9 DataB1=0") == "Blif"_id);
    CHECK(buff_of("code=AIrg DataA1=0 DataB1=9") == "Bman"_id);
    CHECK(buff_of("code=Arej DataA1=9 DataB1=0") == "Bbot"_id);
}

TEST_CASE("a timed buff has its events at once, is renewed without any, and ends in its last tick") {
    Scene scene;
    const UnitId shaman = scene.spawn("osha"_id);
    const UnitId hero = scene.spawn("Hpal"_id);
    scene.must(command::Cast{shaman, "Ablo"_id, hero});
    CHECK(scene.events<event::BuffAdd>().at(0) == UnitBuff{hero, "Ablo"_id, "Bblo"_id});
    CHECK(scene.world.rules()->art(scene.events<event::EffectSpawn>().at(0).art).model ==
          "Demo\\Bloodlust.mdl");
    CHECK(scene.state(shaman).mana == amount("95"));

    scene.play(19);
    CHECK_THAT(scene.refusal(command::Cast{shaman, "Ablo"_id, hero}), has("cast again in tick 20"));
    scene.play(1);
    scene.must(command::Cast{shaman, "Ablo"_id, hero});
    CHECK(scene.world.events().empty());

    scene.play(79);
    CHECK(scene.state(hero).ticks_left(scene.state(hero).extras.timed.at(0).last_tick) == 1);
    scene.world.simulate();
    CHECK(scene.events<event::BuffRemove>().size() == 1);
    CHECK(scene.state(hero).move_speed == amount("260"));
    CHECK(scene.world.effect_count() == 0);
}

TEST_CASE("a rejected cast says why, and changes nothing") {
    Scene scene;
    const UnitId shaman = scene.spawn("osha"_id);
    const UnitId far = scene.spawn("hfoo"_id, 701);
    const UnitId enemy = scene.spawn("hfoo"_id, 0, 1);
    const UnitId dead = scene.spawn("hfoo"_id, 0, 0, zero);
    const UnitId cleric = scene.spawn("hcle"_id);
    const UnitId asp = scene.spawn("nasp"_id);
    const UnitId drained = scene.must(command::Spawn{.type = "osha"_id, .mana = amount("24.99999")});
    scene.must(command::AddItem{asp, "salv"_id});
    scene.must(command::AddItem{asp, "ring"_id});
    const std::uint64_t before = scene.world.state_hash();
    const std::vector<std::pair<Command, std::string>> cases{
        {command::Cast{shaman, "Ablo"_id, far}, "the distance is 701 and Rng is 700"},
        {command::Cast{shaman, "Ablo"_id, enemy}, "player 0 is not allied to player 1"},
        {command::Cast{shaman, "Ablo"_id, dead}, "is dead"},
        {command::Cast{shaman, "Ablo"_id, 99}, "99"},
        {command::Cast{shaman, "Ahwd"_id, 0, {600'001, 0}}, "the point is out of range"},
        {command::Cast{shaman, "Ahea"_id}, "does not own Heal (Ahea)"},
        {command::Cast{drained, "Ablo"_id}, "has 24.99999 mana, and Bloodlust (Ablo) needs 25"},
        {command::Cast{cleric, "Ainf"_id}, "until player 0 has researched Liturgy (Rlit)"},
        {command::Cast{asp, "Aweb"_id}, "is not simulated"},
        {command::Cast{asp, "AIrg"_id}, "only on the item salv"},
        {command::UseItem{asp, "ring"_id}, "is a passive"},
        {command::UseItem{shaman, "salv"_id}, "does not carry"},
        {command::Toggle{shaman, "Ablo"_id, true}, "cannot be switched"},
        {command::Spawn{.type = "hfoo"_id, .lifetime = zero}, "above 0"},
        {command::Spawn{.type = "Tree"_id, .lifetime = one}, "scenery has no lifetime"},
    };
    for (const auto& [command, cause] : cases) CHECK_THAT(scene.refusal(command), has(cause));
    CHECK(scene.world.state_hash() == before);
}

TEST_CASE("a salve spends the charges of its earliest copy, and damage breaks it") {
    Scene scene;
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("100"));
    scene.must(command::AddItem{unit, "salv"_id});
    scene.must(command::AddItem{unit, "salv"_id});
    scene.must(command::UseItem{unit, "salv"_id});
    scene.play(10);
    CHECK(scene.state(unit).life == amount("115.5"));
    scene.must(command::Damage{unit, zero});
    CHECK(scene.state(unit).extras.timed.size() == 1);
    scene.must(command::Damage{unit, one});
    CHECK(scene.state(unit).life_regen == amount("0.5"));

    // The half-used copy goes, so the other has both its charges.
    scene.must(command::RemoveItem{unit, "salv"_id});
    scene.must(command::UseItem{unit, "salv"_id});
    CHECK(scene.state(unit).loadout.items.size() == 1);
    scene.must(command::UseItem{unit, "salv"_id});
    CHECK(scene.state(unit).loadout.items.empty());
}

TEST_CASE("a ward lives for its time, invulnerable or not") {
    Scene scene;
    const UnitId shaman = scene.spawn("osha"_id, 0, 3);
    const UnitId ward = scene.world.apply(command::Cast{shaman, "Ahwd"_id, 99, {600'000, 0}}).summoned;
    CHECK(static_cast<const UnitSummary&>(scene.state(ward)) == UnitSummary{2, "owrd"_id, {600'000, 0}, 3});
    scene.must(command::Set{.unit = ward, .invulnerable = true});
    CHECK(scene.world.explain(ward).value().life.seconds_until_empty == amount("10"));
    scene.play(99);
    CHECK_FALSE(scene.state(ward).dead);
    scene.play(1);
    CHECK(scene.state(ward).dead);
    scene.must(command::Revive{ward});
    scene.play(200);
    CHECK_FALSE(scene.state(ward).dead);
}

TEST_CASE("a statue serves the neediest, pays for at most E, and passes over those it has served") {
    Scene scene(spell_as("Arpl", "Area1=500 DataA1=30 DataE1=2 Cast1=3 Cool1=0 Cost1=10"));
    const UnitId statue = scene.spawn("osha"_id);
    const std::array monks{spawn_monk(scene, 200, 0), spawn_monk(scene, 100, 0), spawn_monk(scene, 200, 0),
                           spawn_monk(scene, 150, 0)};
    const auto lives = [&] {
        std::vector<std::int64_t> found(monks.size());
        std::ranges::transform(monks, found.begin(), [&](UnitId id) { return scene.state(id).life.floor(); });
        return found;
    };
    scene.must(command::Cast{statue, "Ablo"_id});
    CHECK(lives() == std::vector<std::int64_t>{230, 130, 200, 180});
    CHECK(scene.state(statue).mana == amount("100"));
    scene.must(command::Cast{statue, "Ablo"_id});
    scene.must(command::Cast{statue, "Ablo"_id});
    CHECK(lives() == std::vector<std::int64_t>{230, 130, 230, 180});
    // The last cast served nobody, and paid for one.
    CHECK(scene.state(statue).mana == amount("80"));
}

TEST_CASE("explain has a term for a timed buff, and its time until full counts the buff running out") {
    Scene scene;
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("200"));
    scene.must(command::AddItem{unit, "salv"_id});
    scene.must(command::UseItem{unit, "salv"_id});
    const RegenBreakdown life = scene.world.explain(unit).value().life;
    CHECK(life.terms.at(1).source == "Salve (AIrg), for 10 s more or until it takes damage");
    CHECK(life.terms.at(1).per_second == amount("15"));
    // 155 life in the first 10 s, and the other 45 at 0.5 a second.
    CHECK(life.seconds_until_full == amount("100"));
    scene.play(999);
    CHECK(scene.state(unit).life < amount("400"));
    scene.play(1);
    CHECK(scene.state(unit).life == amount("400"));
}

TEST_CASE("the time until full counts the end of a ward that heals the unit") {
    Scene scene({"Awrd.DataA1=10", "Awrd.DataB1=0"});
    const UnitId unit = scene.spawn("hfoo"_id, 0, 0, amount("300"));
    scene.must(command::Spawn{.type = "owrd"_id, .lifetime = amount("3")});
    scene.play(1);
    // The ward dies in tick 29, and the unit keeps its aura until its refresh in tick 41.
    const RegenBreakdown life = scene.world.explain(unit).value().life;
    CHECK_THAT(life.terms.at(1).source, has("for 4 s more"));
    CHECK(life.seconds_until_full == amount("117.9"));
    scene.play(1178);
    CHECK(scene.state(unit).life == amount("399.95"));
}

TEST_CASE("a strike's outcome is the damage dealt") {
    Scene scene;
    const UnitId attacker = scene.spawn("obru"_id);
    const UnitId target = scene.spawn("hfoo"_id, 0, 1, amount("10"));
    CHECK(scene.world.apply(command::Strike{attacker, scene.spawn("nfoh"_id), amount("118")}).dealt == zero);
    CHECK(scene.world.apply(command::Strike{attacker, target, amount("118")}).dealt == amount("100"));
    CHECK_FALSE(scene.world.apply(command::Stop{attacker}).dealt.has_value());
}

TEST_CASE("extras survive as numbers, and numbers that are no extras are refused") {
    UnitExtras extras{.cooldowns = {{"Ablo"_id, 7}}, .lives_through = 9};
    extras.timed.push_back({"Ablo"_id, {}, "Ablo"_id, 12, 0, true});
    extras.timed.back().amounts[Stat::armor] = -one;
    std::vector<std::int64_t> numbers = flatten_extras(extras);
    CHECK(unflatten_extras(numbers) == extras);
    CHECK(flatten_extras({}).empty());
    // Files hold this form: two members, no timed buff, and one cooldown of two members.
    CHECK(flatten_extras({.cooldowns = {{Rawcode(5), 7}}}) == std::vector<std::int64_t>{2, 0, 1, 2, 5, 7});

    for (std::size_t size = 1; size < numbers.size(); ++size) {
        CHECK_THAT(error_of([&] { unflatten_extras(std::span(numbers).first(size)); }), has("malformed"));
    }
    numbers.front() = 99;
    CHECK_THAT(error_of([&] { unflatten_extras(numbers); }), has("newer aurasim"));
}

TEST_CASE("saved extras that no world could hold are refused") {
    Scene scene;
    const UnitId shaman = scene.spawn("osha"_id);
    scene.must(command::Cast{shaman, "Ablo"_id});
    scene.play(5);
    SavedUnit sound;
    scene.world.save_units([&](const SavedUnit& unit) { sound = unit; });
    const auto refusal = [&](const std::function<void(UnitExtras&)>& spoil) {
        SavedUnit unit = sound;
        spoil(unit.extras);
        return error_of([&] { World(scene.world.rules(), scene.world.save_globals()).restore(unit); });
    };
    CHECK(refusal([](UnitExtras& /*extras*/) {}) == "no error");
    CHECK_THAT(refusal([](UnitExtras& it) { it.timed[0].last_tick = 4; }), has("has ended"));
    CHECK_THAT(refusal([](UnitExtras& it) { it.timed[0].effect = 2; }), has("never spawned"));
    CHECK_THAT(refusal([](UnitExtras& it) { it.timed[0].ability = "Azzz"_id; }), has("unknown timed buff"));
    CHECK_THAT(refusal([](UnitExtras& it) { it.switched_on = {"Ablo"_id}; }), has("cannot be switched"));
    CHECK_THAT(refusal([](UnitExtras& it) { it.spent_charges = {{"salv"_id, 1}}; }), has("never had"));
    CHECK_THAT(refusal([](UnitExtras& it) { it.lives_through = 4; }), has("lifetime"));
}

}  // namespace aurasim::test
