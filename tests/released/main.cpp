// A program written against the 20 headers of the first release. It must build and pass with every later one,
// so it is never updated to follow a change. Usage: aurasim_released DEMO_DATA
#include <iostream>

#include "sim/base/amount.hpp"
#include "sim/base/error.hpp"
#include "sim/base/geometry.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/base/tick.hpp"
#include "sim/base/wide.hpp"
#include "sim/load/game.hpp"
#include "sim/rules/definitions.hpp"
#include "sim/rules/families.hpp"
#include "sim/rules/ruleset.hpp"
#include "sim/rules/target_mask.hpp"
#include "sim/rules/traits.hpp"
#include "sim/world/answers.hpp"
#include "sim/world/commands.hpp"
#include "sim/world/events.hpp"
#include "sim/world/loadout.hpp"
#include "sim/world/picture.hpp"
#include "sim/world/saved_state.hpp"
#include "sim/world/world.hpp"

namespace {

using namespace aurasim;  // NOLINT(google-build-using-namespace)

void expect(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(std::string("this no longer holds: ") + what);
}

/// It has no catch-all, so a new kind of event would not compile.
struct EventCounter {
    int units = 0, buffs = 0, effects = 0;

    void operator()(const event::UnitSpawn& /*spawn*/) { ++units; }
    void operator()(const event::UnitRemove& /*removal*/) { --units; }
    void operator()(const event::UnitDeath& /*death*/) {}
    void operator()(const event::UnitRevive& /*revival*/) {}
    void operator()(const event::OwnerChange& /*change*/) {}
    void operator()(const event::BuffAdd& /*buff*/) { ++buffs; }
    void operator()(const event::BuffRemove& /*buff*/) { --buffs; }
    void operator()(const event::EffectSpawn& /*effect*/) { ++effects; }
    void operator()(const event::EffectDestroy& /*effect*/) { --effects; }
};

void use_the_basics() {
    expect(Amount::parse("2.1").value() * Amount::whole(30) == Amount::whole(63), "exact decimals");
    expect(power(Amount::millionths(500'000), Amount::whole(2)).text() == "0.25", "power");
    expect(seconds_to_ticks(one) == ticks_per_second && later(never, 1) == never, "ticks");
    expect(distance_squared({}, Point::at(one, zero).value()) == radius_squared(one), "geometry");
    expect(floor_sqrt(Wide{17}) == 4 && divide_rounded(5, 2) == 3 && limits::items_carried == 6, "integers");
    expect(Rawcode::from_text("hfoo") == "hfoo"_id, "rawcodes");
    expect(words_of(parse_words("air,hero")) == std::vector<std::string>{"air", "hero"}, "mask words");
    expect(!TargetFilter(trait::air, 0).admits(trait::ground | trait::any_kind), "filters");
    expect(find_family("AHad"_id)->stats[0] == Stat::armor && stat_name(Stat::armor) == "armor", "families");
}

/// Rules that are written in code, with positional initialisers.
std::shared_ptr<const Ruleset> hand_made_rules() {
    Definitions all;
    all.switches = {12, Stacking::family, true, false, false};
    const Rank rank{Amount::whole(500), zero, {Amount::whole(3)}, parse_words("ground,friend"), "Bown"_id};
    all.abilities.push_back({"Aown"_id, "AHad"_id, "Own Aura", 1, {rank}, Art{"rune.mdl", "origin", ""}});
    all.buffs.push_back({"Bown"_id, "Own Buff", "icon.blp", Art{"glow.mdl", "origin", ""}});
    all.items.push_back({"iown"_id, "Banner", {"Aown"_id}});
    UnitType& type = all.units.emplace_back();
    type.id = "uown"_id;
    type.life = Amount::whole(100);
    type.speed = Amount::whole(300);
    type.weapon = Weapon::melee;
    type.traits = trait::ground;
    return std::make_shared<const Ruleset>(std::move(all));
}

void play_and_save() {
    World world(hand_made_rules());
    const std::vector<Command> commands{
        command::Spawn{1, "uown"_id, 0, {}, 1, std::nullopt, std::nullopt, false},
        command::Spawn{.type = "uown"_id},
        command::AddItem{1, "iown"_id},
        command::Move{2, {100'000, 0}},
        command::Damage{2, Amount::whole(10)},
        command::Learn{2, "Aown"_id}};
    std::size_t rejected = 0;
    world.apply(commands, [&](std::size_t index, const std::string& /*reason*/) { rejected = index; });
    expect(rejected == 5, "a batch names its rejected command");
    world.simulate();
    EventCounter counter;
    for (const Event& happened : world.events()) std::visit(counter, happened);
    expect(counter.units == 2 && counter.buffs == 2 && counter.effects == 3, "the events");
    expect(logic_revision == 1 && world.tick_hash() == 0x459f4ad048a1977a, "the hash of the tick");

    const UnitState state = world.inspect(2).value();
    expect(state.from_auras[Stat::armor] == Amount::whole(3) && state.at.x == 30'000, "inspect");
    expect(state.leads == std::vector{Lead{0, 1}} && state.effects.at(0).role == Role::recipient,
           "the leads");
    expect(world.explain(2).value().auras.at(0).verdict == Verdict::applies, "explain");
    expect(world.reach(1).value().at(0).units == std::vector<UnitId>{1, 2}, "reach");
    expect(world.glance(1).value().provides.size() == 1 && world.time_of_day().day, "glance");
    Picture picture = world.picture();
    picture.undo(world.events());
    expect(picture.units.empty(), "undoing a picture");
    world.advance();

    World loaded(world.rules(), world.save_globals());
    world.save_units([&](const SavedUnit& unit) {
        const Loadout& loadout = unit.loadout;
        const HeldAura& held = unit.auras.at(0);
        const ShownEffect& effect = unit.effects.at(0);
        expect(loadout.type == "uown"_id && held.provider == 1 && effect.id != 0, "a saved unit");
        loaded.restore(unit);
    });
    loaded.finish_restoring();
    expect(loaded.save_globals().clock == ClockSetting(), "the saved clock");
    expect(loaded.state_hash() == 0xf930e35d93b08f3c && World(world).state_hash() == loaded.state_hash(),
           "a save");
}

void load_data(const char* data) {
    const Game game = load_game({.data = {data}, .overrides = {"hfoo.HP=77"}, .switches = {.players = 24}});
    expect(game.rules->unit("hfoo"_id)->life == Amount::whole(77) && !game.map, "an override");
    expect(game.rules->switches().slots() == 28 && game.warnings.messages().empty(), "the switches");
    try {
        load_game({.data = {data}, .overrides = {"nonsense"}});
    } catch (const InputError&) {
        return;
    }
    expect(false, "bad input throws InputError");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        expect(argc == 2, "the demo data is named");
        use_the_basics();
        play_and_save();
        load_data(argv[1]);
        std::cout << "the first release's interface works\n";
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
