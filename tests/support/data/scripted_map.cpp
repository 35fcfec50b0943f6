#include "tests/support/data/scripted_map.hpp"

namespace aurasim::test {
namespace {

constexpr std::string_view common = R"(
type player extends handle
type unit extends handle
type item extends handle
type group extends handle
type trigger extends handle
type timer extends handle
type rect extends handle
type region extends handle
type hashtable extends handle
type boolexpr extends handle
type kind extends handle
native ConvertKind takes integer n returns kind
globals
    constant kind PASSIVE = ConvertKind(0)
    constant kind LIFE = ConvertKind(0)
    constant kind HOUR = ConvertKind(2)
    constant kind UNIT_DEATH = ConvertKind(53)
endglobals
native Player takes integer slot returns player
native CreateUnit takes player owner, integer id, real x, real y, real facing returns unit
native KillUnit takes unit who returns nothing
native RemoveUnit takes unit who returns nothing
native ShowUnit takes unit who, boolean shown returns nothing
native GetUnitX takes unit who returns real
native GetUnitState takes unit who, kind state returns real
native SetUnitState takes unit who, kind state, real value returns nothing
native SetHeroLevel takes unit who, integer level, boolean loudly returns nothing
native SelectHeroSkill takes unit who, integer id returns nothing
native UnitAddItemById takes unit who, integer id returns item
native UnitAddAbility takes unit who, integer id returns boolean
native SetPlayerAlliance takes player who, player other, kind what, boolean on returns nothing
native SetPlayerTechResearched takes player who, integer id, integer level returns nothing
native SetPlayerHandicap takes player who, real share returns nothing
native SetFloatGameState takes kind state, real value returns nothing
native SuspendTimeOfDay takes boolean on returns nothing
native CreateGroup takes nothing returns group
native GroupEnumUnitsInRange takes group into, real x, real y, real range, boolexpr filter returns nothing
native GroupEnumUnitsOfPlayer takes group into, player owner, boolexpr filter returns nothing
native BlzGroupGetSize takes group which returns integer
native CreateTrigger takes nothing returns trigger
native TriggerAddAction takes trigger which, code action returns handle
native TriggerRegisterUnitEvent takes trigger which, unit who, kind what returns handle
native TriggerRegisterEnterRegion takes trigger which, region where, boolexpr filter returns handle
native GetTriggerUnit takes nothing returns unit
native TriggerSleepAction takes real seconds returns nothing
native ExecuteFunc takes string name returns nothing
native CreateTimer takes nothing returns timer
native TimerStart takes timer which, real seconds, boolean periodic, code action returns nothing
native Rect takes real left, real bottom, real right, real top returns rect
native CreateRegion takes nothing returns region
native RegionAddRect takes region which, rect box returns nothing
native InitHashtable takes nothing returns hashtable
native SaveInteger takes hashtable which, integer parent, integer child, integer value returns nothing
native LoadInteger takes hashtable which, integer parent, integer child returns integer
native GetHandleId takes handle which returns integer
native GetRandomInt takes integer low, integer high returns integer
native StringHash takes string text returns integer
native SubString takes string text, integer from, integer to returns string
native S2I takes string text returns integer
native R2S takes real number returns string
native PlayMusic takes string name returns nothing
)";

constexpr std::string_view blizzard = R"(
globals
    unit last_made = null
endglobals
function Make takes integer id, real x returns unit
    set last_made = CreateUnit(Player(0), id, x, 0, 0)
    return last_made
endfunction
function Mark takes real x returns nothing
    call Make('hfoo', x)
endfunction
function MarkTwice takes real x returns nothing
    call Mark(x)
    call Mark(x)
endfunction
)";

}  // namespace

Files script_library() {
    return {{"Scripts/Common.j", std::string(common)}, {"Scripts/Blizzard.j", std::string(blizzard)}};
}

Game scripted_game(const std::string& script, const std::string& file, std::uint64_t seed) {
    static const GameOptions data = sample_data(script_library());
    GameOptions options = data;
    options.seed = seed;
    Files members = sample_map(false);
    members[file] = script;
    return load_game(options, open_memory("map", members), "map");
}

}  // namespace aurasim::test
