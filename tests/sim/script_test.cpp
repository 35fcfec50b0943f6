#include "sim/world/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/scripted_map.hpp"

namespace aurasim::test {
namespace {

std::string function(const std::string& name, const std::string& body) {
    return "function " + name + " takes nothing returns nothing\n" + body + "\nendfunction\n";
}

Game jass(const std::string& body, const std::string& before = {}) {
    return scripted_game(before + function("main", body));
}

Game lua(const std::string& body, std::uint64_t seed = 0) {
    return scripted_game("function main()\n" + body + "\nend", "war3map.lua", seed);
}

using Marks = std::vector<int>;

/// The x of each unit that the script made, in order. The library's Mark(x) makes one.
Marks marks(const Game& game) {
    INFO(game.map.value().script.why_not);
    REQUIRE(game.map.value().script.ran);
    Marks found;
    for (const Command& command : game.map.value().commands) {
        if (const auto* spawn = std::get_if<command::Spawn>(&command); spawn != nullptr && !spawn->scenery)
            found.push_back(spawn->at.x / 1000);
    }
    return found;
}

World start_of(const Game& game) {
    World world(game.rules);
    world.apply(game.opening_commands(),
                [](std::size_t /*index*/, const std::string& reason) { FAIL(reason); });
    return world;
}

const std::vector<std::string>& errors_of(const Game& game) {
    return game.map.value().script.errors;
}

}  // namespace

TEST_CASE("JASS expressions have the game's values") {
    const auto [expression, holds] = GENERATE(table<std::string, bool>({
        {"010 == 8 and 0x1f == 31 and $1f == 31 and 'a' == 97 and 'hfoo' == 1751543663", true},
        {"2147483647 + 1 == -2147483648", true},
        {"-7 / 2 == -3 and 7 / 2. == 3.5 and .5 * 2 == 1", true},
        {"1.0005 == 1. and 1.0005 != 1.", true},
        {"1.002 == 1.", false},
        {"true or true and false", false},
        {"true or 1 / 0 == 0", true},
        {R"(null + "a" == "a")", true},
        {R"("" == null)", false},
        {R"(SubString("abc", 1, 9) == "bc" and S2I("12x") == 12 and R2S(1.5) == "1.500")", true},
        {R"(StringHash("case") == 1865766789 and StringHash("CASE") == 1865766789)", true},
        {"GetHandleId(CreateGroup()) > 0x100000", true},
        {"never_declared == null and GetUnitX(null) == 0", true},
    }));
    INFO(expression);
    CHECK(marks(jass("if " + expression + " then\ncall Mark(1)\nelse\ncall Mark(0)\nendif")) ==
          Marks{holds ? 1 : 0});
}

TEST_CASE("JASS has arrays, hashtables, locals and the return bug") {
    const std::string before =
        "globals\ninteger array cells\ninteger n = 5\nendglobals\r"
        "function Id takes handle h returns integer\nreturn h\nreturn 0\nendfunction\n"
        "function Back takes integer i returns unit\nreturn i\nreturn null\nendfunction\n";
    CHECK(marks(jass(R"(local integer n = 1
        local hashtable table = InitHashtable()
        set cells[32767] = 7
        set cells[32768] = 8
        debug call Mark(99)
        call SaveInteger(table, 1, 2, 3)
        call Mark(n)
        call Mark(cells[32767] + cells[32768] + cells[-1])
        call Mark(GetUnitX(Back(Id(last_made))) + LoadInteger(table, 1, 2) + LoadInteger(table, 2, 1)))",
                     before)) == Marks{1, 7, 10});
}

TEST_CASE("a wait or an error ends only its own thread") {
    const auto [statement, errors] =
        GENERATE(table<std::string, std::size_t>({{"call TriggerSleepAction(0)", 0},
                                                  {"set n = 1 / 0", 1},
                                                  {"set n = n + 1", 1},
                                                  {"loop\nendloop", 1},
                                                  {"call Deep()", 1}}));
    INFO(statement);
    const Game game =
        jass("call ExecuteFunc(\"Inner\")\ncall Mark(3)",
             function("Deep", "call Deep()") +
                 function("Inner", "local integer n\ncall Mark(1)\n" + statement + "\ncall Mark(2)"));
    CHECK(marks(game) == Marks{1, 3});
    REQUIRE(errors_of(game).size() == errors);
    if (errors != 0) CHECK_THAT(errors_of(game)[0], has("war3map.j:"));
}

TEST_CASE("config runs first, deaths fire at once, and timers of 0 s and regions after main") {
    const std::string before = function("config", "call Mark(1)") + function("Soon", "call Mark(5)") +
                               function("Late", "call Mark(99)") +
                               function("Echo", "call Mark(GetUnitX(GetTriggerUnit()) / 100)");
    CHECK(marks(jass(R"(local trigger echo = CreateTrigger()
        local region zone = CreateRegion()
        call TriggerAddAction(echo, function Echo)
        call TimerStart(CreateTimer(), 0, true, function Soon)
        call TimerStart(CreateTimer(), 0.01, false, function Late)
        call RegionAddRect(zone, Rect(500, -50, 700, 50))
        call TriggerRegisterEnterRegion(echo, zone, null)
        call TriggerRegisterUnitEvent(echo, Make('hfoo', 200), UNIT_DEATH)
        call KillUnit(last_made)
        call Mark(600))",
                     before)) == Marks{1, 200, 2, 600, 5, 6});
}

TEST_CASE("a hidden unit is found by its player and not by range") {
    CHECK(marks(jass(R"(local group near = CreateGroup()
        local group owned = CreateGroup()
        call ShowUnit(Make('hfoo', 10), false)
        call KillUnit(Make('hfoo', 20))
        call GroupEnumUnitsInRange(near, 0, 0, 50, null)
        call GroupEnumUnitsOfPlayer(owned, Player(0), null)
        call Mark(BlzGroupGetSize(near))
        call Mark(BlzGroupGetSize(owned)))")) == Marks{10, 20, 1, 2});
}

TEST_CASE("the world starts as the script leaves it, and placed units keep their ids") {
    const Game game = jass(R"(local unit hero = Make('Hpal', 500)
        call SelectHeroSkill(hero, 'AHad')
        call SelectHeroSkill(hero, 'AHad')
        call SetHeroLevel(hero, 3, false)
        call SelectHeroSkill(hero, 'AHad')
        call UnitAddItemById(hero, 'belt')
        call ShowUnit(Make('hfoo', 100.5), false)
        call SetPlayerHandicap(Player(0), .5)
        call SetPlayerAlliance(Player(0), Player(2), PASSIVE, true)
        call SetFloatGameState(HOUR, 22)
        call SuspendTimeOfDay(true)
        call PlayMusic("a")
        call PlayMusic("b"))");
    const World world = start_of(game);
    CHECK(!world.inspect(1));
    const UnitState footman = world.inspect(2).value();
    CHECK(footman.hidden);
    CHECK(footman.max_life * Amount::whole(2) == game.rules->unit("hfoo"_id)->life);
    const UnitState hero = world.inspect(7).value();
    CHECK(hero.type == "Hpal"_id);
    CHECK(hero.loadout.level == 3);
    CHECK(std::ranges::count_if(game.map.value().commands, [](const Command& command) {
              const auto* learn = std::get_if<command::Learn>(&command);
              return learn != nullptr || std::holds_alternative<command::AddAbility>(command);
          }) == 2);
    CHECK(world.time_of_day().hour == Amount::whole(22));
    CHECK(world.time_of_day().frozen);
    CHECK(world.is_allied_to(7, Viewer{2}) != world.is_allied_to(7, Viewer{1}));
    CHECK(game.map.value().script.skipped == std::map<std::string, std::uint64_t>{{"PlayMusic", 2}});
}

TEST_CASE("a script that cannot run leaves the placements, and says why") {
    Files members = sample_map(false);
    members["war3map.j"] = function("main", "call Mark(1)");
    GameOptions without = sample_data(script_library());
    without.runs_script = false;
    const std::vector<std::pair<Game, std::string>> games{
        {scripted_game("\nlibrary Mine"), "war3map.j:2"},
        {scripted_game("function main(", "war3map.lua"), "war3map.lua:1"},
        {jass("call Mark(" + std::string(100'000, '(')), "war3map.j:2"},
        {load_game(sample_data(), open_memory("map", members), "map"), "no Scripts/Common.j"},
        {load_game(without, open_memory("map", members), "map"), ""}};
    for (const auto& [game, why] : games) {
        CHECK(!game.map.value().script.ran);
        CHECK(game.map.value().units == 4);
        CHECK_THAT(game.map.value().script.why_not, has(why));
    }
}

TEST_CASE("Lua has 32-bit integers, the same natives, and none of the machine") {
    const std::string expression = GENERATE(
        as<std::string>(), "FourCC('hfoo') == 1751543663 and __jarray(7)[3] == 7",
        "math.maxinteger + 1 == -2147483648",
        "(io or debug or package or require or dofile or loadfile or os.execute or os.getenv) == nil",
        "load('return 4')() == 4 and load('\\27Lua') == nil",
        "os.clock() == os.clock() and os.time() == os.time()",
        "Player(1) == Player(1) and ({[Player(1)] = 5})[Player(1)] == 5 and GetTriggerUnit() == nil",
        "0xDEADBEEF == tonumber('DEADBEEF', 16) and 0x811C9DC5 == tonumber('0x811C9DC5') and not "
        "tonumber('x')",
        "('%d%% %08X'):format(-1, 0xDEADBEEF) == '-1% DEADBEEF' and ('>I4'):unpack(('>I4'):pack(-2)) == -2",
        "math.abs(math.mininteger) < 0 and not math.tointeger(2^31) and math.type(tonumber'2147483648') == "
        "'float'",
        "(function(t) table.insert(t, 1, 9) table.insert(t, 7) return table.remove(t, 2) .. table.concat(t) "
        "end){1, 2} == '1927'",
        "setmetatable({}, (function(m) kept = setmetatable({}, m) m.__gc = function() while true do end end "
        "return m end){__gc = false})",
        "('a,b'):gsub(',', ';') == 'a;b' and StringHash('case') == 1865766789");
    INFO(expression);
    CHECK(marks(lua("Mark((" + expression + ") and 1 or 0)")) == Marks{1});
}

TEST_CASE("Lua may replace the library's functions, and a wait passes through pcall") {
    CHECK(marks(lua("local plain = Mark; Mark = function(x) plain(x + 1) end; MarkTwice(4)")) == Marks{5, 5});
    CHECK(marks(lua("Mark(1); pcall(TriggerSleepAction, 0); Mark(2)")) == Marks{1});
    const Game failed = lua("TimerStart(CreateTimer(), 0, false, function() Mark(3) end); error('oh')");
    CHECK(marks(failed) == Marks{3});
    CHECK_THAT(errors_of(failed).at(0), has("war3map.lua:2") && has("oh"));
}

TEST_CASE("a Lua script gives the same world in every run, and another for another seed") {
    const std::string script = R"(local set = {}
        for n = 1, 12 do set[{}] = n; set['key' .. n] = 20 + n; set[CreateGroup()] = 40 + n end
        for key, n in pairs(set) do Mark(n + StringHash(tostring(key)) % 100 * 100) end
        for n = 1, 30 do
            local holes = {}
            for key = 1, 4 do holes[n .. '_' .. key] = 1 end
            for key = 1, 3 do holes[n .. '_' .. key] = nil end
            holes[2] = 1; holes[3] = 1; holes[4] = 1
            Mark(#holes)
        end
        Mark(math.random(100000)))";
    const Marks first = marks(lua(script));
    CHECK(first.size() == 67);
    CHECK(marks(lua(script)) == first);
    CHECK(marks(lua(script, 1)).back() != first.back());
}

TEST_CASE("a script that passes a limit is refused, also inside pcall") {
    const std::string body = GENERATE(
        as<std::string>(), "while true do end", "string.rep('x', 1 << 30)", "table.move('', 1, 2e9, 1, {})",
        "table.remove(setmetatable({}, {__len = function() return 2e9 end}), 1)",
        "local all = {}; while true do all[#all + 1] = string.rep('x', 1000000) .. #all end",
        "local text = string.rep('x', 8000); while true do utf8.len(text) end",
        "string.find(string.rep('a', 9999), '.-.-.-.-.-b')",
        "local text = 'x'; while true do text = text .. text end");
    INFO(body);
    CHECK_THROWS_WITH(lua("pcall(function() " + body + " end); Mark(1)"),
                      has("war3map.lua") && has("--no-script"));
}

TEST_CASE("conditions that nest in nested threads do not overflow the stack") {
    const std::string before =
        "globals\nboolexpr deep\nendglobals\n" +
        function("Again", "call GroupEnumUnitsOfPlayer(CreateGroup(), Player(0), deep)");
    CHECK(marks(jass(R"(local integer n = 0
        call Mark(1)
        set deep = Condition(function Again)
        loop
            exitwhen n == 990
            set deep = Not(deep)
            set n = n + 1
        endloop
        call Again()
        call Mark(2))",
                     before)) == Marks{1, 2});
}

TEST_CASE("a JASS script that fills the memory is refused") {
    CHECK_THROWS_WITH(jass("local string text = \"x\"\nloop\nset text = text + text\nendloop"),
                      has("war3map.j") && has("--no-script"));
}

TEST_CASE("a script that is too large is refused, and one that is unreadable is left out in any folder") {
    const TempFolder folder;
    Files members = sample_map(false);
    members["war3map.j"] = std::string(100, '\0');
    GameOptions options = sample_data(script_library());
    options.map = folder.write_all("no limits", members);
    CHECK_THAT(load_game(options).map.value().script.why_not, has("only zero bytes"));
    std::filesystem::resize_file(options.map / "war3map.j", limits::data_file_bytes + 1);
    CHECK_THROWS_WITH(load_game(options), has("war3map.j") && has("64 MiB") && has("--no-script"));
}

TEST_CASE("a script may start with a byte order mark") {
    CHECK(marks(jass("call Mark(1)", "\xEF\xBB\xBF")) == Marks{1});
    CHECK(marks(scripted_game("\xEF\xBB\xBF"
                              "function main() Mark(1) end",
                              "war3map.lua")) == Marks{1});
}

}  // namespace aurasim::test
