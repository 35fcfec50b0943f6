#include "tests/support/fuzz_targets.hpp"

#include "server/record/format/save.hpp"
#include "server/runtime/embedded.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/json/json.hpp"
#include "sim/analysis/lint.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/profiles.hpp"
#include "sim/formats/source.hpp"
#include "sim/formats/table.hpp"
#include "tests/support/data/scripted_map.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/recordings.hpp"

namespace aurasim::test {
namespace {

constexpr Tick fuzzed_ticks = 25;

constexpr std::string_view spell_scenario = R"({"spawn": {"type": "hcle", "life": 9}}
{"spawn": {"type": "osha", "lifetime": 2}}
{"spawn": {"type": "nemb", "owner": 1}}
{"spawn": {"type": "ewel"}}
{"research": {"upgrade": "Rlit"}}
{"toggle": {"unit": 1, "ability": "Ahea", "on": true}}
{"toggle": {"unit": 4, "ability": "Ambt", "on": true}}
{"cast": {"unit": 1, "ability": "Ainf", "target": 2}}
{"cast": {"unit": 2, "ability": "Ablo"}}
{"cast": {"unit": 2, "ability": "Ahwd", "x": 5}}
{"add_item": {"unit": 1, "item": "tome"}}
{"add_item": {"unit": 1, "item": "salv"}}
{"use_item": {"unit": 1, "item": "salv"}}
{"spawn": {"unit": 5, "type": "nasp", "owner": 1}}
{"spawn": {"unit": 6, "type": "Hsag"}}
{"spawn": {"unit": 7, "type": "nwar"}}
{"learn": {"unit": 6, "ability": "AHbz"}}
{"cast": {"unit": 6, "ability": "AHbz"}}
{"cast": {"unit": 7, "ability": "Astn"}}
{"attack": {"unit": 5, "x": 9}}
{"attack": {"unit": 2, "target": 5}}
)";

const std::shared_ptr<const Ruleset>& demo_rules() {
    static const std::shared_ptr<const Ruleset> rules = demo_game().rules;
    return rules;
}

/// Plays a little, asks about some units, and insists that the world can be saved and loaded again.
void exercise(World& world) {
    for (Tick tick = 0; tick < fuzzed_ticks && world.tick() <= limits::tick; ++tick) {
        world.simulate();
        static_cast<void>(world.tick_hash());
        world.advance();
    }
    for (UnitId unit = 1; unit < 6; ++unit) {
        insist(world.explain(unit).has_value() == world.inspect(unit).has_value(),
               "explain and inspect disagree on a unit");
    }
    const auto file = std::make_shared<MemoryFile>("save");
    write_save(*file, world);
    try {
        load_save(BlockIndex(file));
    } catch (const InputError& error) {
        insist(false, error.what());
    }
}

void fuzz_slk(std::string_view input) {
    Warnings warnings;
    const Table table("t", std::string(input), warnings);
    if (!table.has_column("code")) return;
    const Game game = demo_game({}, {{"Units/AbilityData.slk", std::string(input)}});
    lint(game);
    // Whatever numbers the table has, the demo's spells and pulses must run on them.
    World world(game.rules);
    const Scenario scenario("s", std::string(spell_scenario));
    play_tick(world, scenario.lines_of(0), nullptr);
    world.advance();
    exercise(world);
}

void fuzz_profiles(std::string_view input) {
    Profiles profiles;
    profiles.add("p", std::string(input));
    if (const Profiles::Entry* entry = profiles.find("BHad", "Targetart")) {
        insist(first_item(entry->value).size() <= entry->value.size(), "an item is longer than its list");
    }
    if (profiles.has("Misc")) demo_game({}, {{"Units/MiscGame.txt", std::string(input)}});
}

/// The first byte picks the layout and the member that the rest replaces.
void fuzz_map(std::string_view input) {
    static const GameOptions options = [] {
        Files data = sample_metadata();
        // As little as the sample needs, since it is read again for each input.
        data["Units/AbilityData.slk"] = slk({"alias|levels|Area1|DataA1", "AHad|3|500|1", "AIml|1||9"});
        data["Units/UnitBalance.slk"] = slk({"id|HP|heroAbilList", "nfoh|9", "hfoo|9", "Hpal|9|AHad"});
        for (const char* table : {"Units/UnitData.slk", "Units/UnitAbilities.slk", "Units/UnitWeapons.slk"})
            data[table] = slk({"id"});
        data["Units/ItemData.slk"] = slk({"id|abilList", "belt|AIml"});
        data["Units/AbilityBuffData.slk"] = slk({"alias|code", "BHad|BHad"});
        return GameOptions{.base = open_memory("data", data)};
    }();
    if (input.empty()) return;
    const auto choice = static_cast<std::uint8_t>(input[0]);
    Files members = sample_map(choice % 2 != 0);
    std::next(members.begin(), choice / 2 % std::ssize(members))->second = input.substr(1);
    const Game game = load_game(options, open_memory("map", members), "map");
    World world(game.rules);
    world.apply(game.map.value().commands, [](std::size_t /*index*/, const std::string& reason) {
        insist(false, "a map's command was rejected: " + reason);
    });
    world.simulate();
}

std::vector<std::string> map_seeds() {
    std::vector<std::string> seeds;
    for (const int modern : {0, 1}) {
        int choice = modern;
        for (const auto& member : sample_map(modern != 0)) {
            seeds.push_back(static_cast<char>(std::exchange(choice, choice + 2)) + member.second);
        }
    }
    int choice = 1;
    for (const auto& member : sample_map_of_patch_3())
        seeds.push_back(static_cast<char>(std::exchange(choice, choice + 2)) + member.second);
    return seeds;
}

/// What a script leaves must be commands that a world accepts.
void fuzz_jass(std::string_view input) {
    const Game game = scripted_game(std::string(input));
    World world(game.rules);
    world.apply(game.map.value().commands, [](std::size_t /*index*/, const std::string& reason) {
        insist(false, "a script's command was rejected: " + reason);
    });
}

constexpr std::string_view sample_jass = R"(type mine extends handle
globals
    constant real half = .5
    string array names
endglobals
native UnitAlive takes unit who returns boolean
function Twice takes integer n returns integer
    return n * 2 - 010 / $1f % 'a'
endfunction
function Later takes nothing returns nothing
    call KillUnit(last_made) // A comment.
endfunction
function main takes nothing returns nothing
    local integer n = 0
    loop
        exitwhen n >= 3 or not UnitAlive(Make('Hpal', -half))
        if n == 1 and names[n] != "a\\" + R2S(1.) then
            call SetHeroLevel(last_made, Twice(n), false)
        elseif n < 1 then
            set names[n] = SubString("abc", n, 2)
        else
            debug call ExecuteFunc("Later")
        endif
        set n = n + 1
    endloop
    call TimerStart(CreateTimer(), 0, false, function Later)
endfunction
)";

/// Reads an archive's members, and those of any archive in it.
void fuzz_archive(std::string_view input) {
    Warnings warnings;
    const auto archive = open_archive(SourceFile{"a", std::string(input)}, warnings);
    for (const std::string& name : archive->list_unnamed_archives()) {
        insist(archive->has(name), "an unnamed member cannot be found again");
    }
    std::vector<std::string> names = archive->list("");
    names.resize(std::min<std::size_t>(names.size(), 20));
    names.insert(names.end(), {"text", "inner.w3x"});
    for (const std::string& name : names)
        insist(archive->read(name).has_value() == archive->has(name), "read and has disagree");
    if (const auto inner = archive->open_inner("inner.w3x", warnings)) static_cast<void>(inner->read("text"));
}

std::vector<std::string> archive_seeds() {
    std::string text;
    for (int number = 0; number < 1200; ++number) text += std::to_string(number % 37 * number % 1000) + ",";
    // Stored, imploded, encrypted, in one sector, and then zlib, PKWARE and bzip2.
    std::vector<std::string> seeds;
    for (const Packing packing :
         {Packing{0}, {0x100}, {0x3'0200}, {0x100'0200}, {0x200, 0x02}, {0x200, 0x08}, {0x200, 0x10}}) {
        seeds.push_back(archive_of({{"text", text}}, packing));
    }
    seeds.push_back(archive_of({{"inner.w3x", seeds.back()}}, {.flags = 0, .has_listfile = false}));
    return seeds;
}

void fuzz_scenario(std::string_view input) {
    const Scenario scenario("s", std::string(input));
    World world(demo_rules());
    for (; world.tick() < fuzzed_ticks; world.advance()) {
        play_tick(world, scenario.lines_of(world.tick()), nullptr);
        for (const NumberedLine& numbered : scenario.lines_of(world.tick())) {
            answer_query(world, *numbered.line);
        }
    }
    exercise(world);
}

const std::vector<std::string> sample_requests{
    R"({"subscribe": {"region": {"max_x": 9, "max_y": 9}, "track_every": 1, "packed": true, "combat": true}})",
    R"({"command": {"spawn": {"type": "Hpal", "level": 2, "life": 5}}})",
    R"({"command": {"learn": {"unit": 1, "ability": "AHad"}}})",
    R"({"command": {"move": {"unit": 1, "x": 50}}})",
    R"({"command": {"spawn": {"type": "osha", "lifetime": 2}}})",
    R"({"command": {"cast": {"unit": 2, "ability": "Ahwd", "target": 1, "x": 9}}})",
    R"({"command": {"add_item": {"unit": 2, "item": "salv"}}})",
    R"({"command": {"use_item": {"unit": 2, "item": "salv", "target": 1}}})",
    R"({"command": {"spawn": {"unit": 9, "type": "ewel"}}})",
    R"({"command": {"toggle": {"unit": 9, "ability": "Ambt", "on": true}}})",
    R"({"command": {"research": {"upgrade": "Rpla", "level": 2}}})",
    R"({"command": {"attack": {"unit": 1, "target": 2}}})",
    R"({"step": {"ticks": 3}})",
    R"({"query": {"explain": {"unit": 1}}})",
    R"({"save_match": {"save": "s"}})",
    R"({"create_match": {"match": "m", "save": "s"}})",
    R"({"restore_match": {"save": "s"}})",
    R"({"control": {"match": "m", "paused": true}})",
    R"({"subscribe": {"from_tick": 1}})",
    R"({"close_match": {"match": "m"}})",
};

/// A stream of delimited requests after a hello; or, if it starts with a brace, one request as JSON.
void fuzz_wire(std::string_view input) {
    FakeServer server({{demo_rules()}, {.matches = 3, .saves = 2, .step_ticks = fuzzed_ticks}},
                      {.step = true});
    const auto client = server.join();
    pb::Request request;
    const bool is_json = input.starts_with('{') && from_json(input, request).empty();
    client->send_bytes(is_json ? delimit(request) : std::string(input));
    server.settle();
    for (const pb::Response& response : client->received) to_json(response);
}

std::vector<std::string> wire_seeds() {
    std::vector<std::string> seeds = sample_requests;
    seeds.emplace_back();
    for (const std::string& json : sample_requests) seeds.back() += delimit(request_from(json));
    return seeds;
}

/// Checksums would stop nearly every mutation at the door, so the input is a list of plain blocks, each a
/// kind, a tick and a length in two bytes, and this wraps them.
BlockIndex wrapped(FileKind kind, std::string_view input) {
    const auto file = std::make_shared<MemoryFile>("file");
    BlockWriter writer(*file, kind);
    while (input.size() >= 4) {
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(input[at]); };
        const std::string_view content = input.substr(4, byte(2) * 256U + byte(3));
        writer.write({static_cast<BlockKind>(byte(0) % 8), byte(1), byte(0) >= 128}, content);
        input.remove_prefix(4 + content.size());
    }
    return BlockIndex(file);
}

/// With no logic revision, so that the hashes inside do not stop mutations either.
std::string unwrapped(const std::string& bytes) {
    const BlockIndex index = index_of(bytes);
    std::string input;
    for (const Block& block : index.blocks()) {
        pb::Empty fields;
        index.parse(block, fields);
        std::string content = fields.SerializeAsString();
        if (block.kind == BlockKind::header) content.erase(0, 2);
        input += std::string{static_cast<char>(block.kind), static_cast<char>(block.tick),
                             static_cast<char>(content.size() / 256), static_cast<char>(content.size())} +
                 content;
    }
    return input;
}

void play_some(BlockIndex index) {
    Playback playback(std::move(index));
    World world = playback.seek(std::min(playback.end_tick(), later(playback.first_tick(), fuzzed_ticks)));
    playback.check_end(world);
    exercise(world);
}

/// At this tick the demo has timed buffs, a lifetime, spent charges and research.
std::string sample_save() {
    MemoryFile file("save");
    write_save(file, Playback(index_of(record(demo_scenario(), 200))).seek(200));
    return file.bytes();
}

constexpr auto targets = std::to_array<FuzzTarget>({
    {"slk", fuzz_slk,
     [] {
         return std::vector{slk({"alias|code|levels|targs|Area1|DataA1|Data21|BuffID1",
                                 "AHad|AHad|2|air,friend|9|1.5|2|BHad"}),
                            demo_files().at("Units/UnitData.slk"), demo_files().at("Units/AbilityData.slk")};
     }},
    {"profiles", fuzz_profiles,
     [] {
         return std::vector{demo_files().at("Units/DemoAbilityFunc.txt"),
                            as_utf16(demo_files().at("Units/MiscGame.txt"))};
     }},
    {"map", fuzz_map, map_seeds},
    {"jass", fuzz_jass, [] { return std::vector{std::string(sample_jass)}; }},
    {"archive", fuzz_archive, archive_seeds},
    {"scenario", fuzz_scenario,
     [] {
         return std::vector{std::string(spell_scenario), demo_scenario(),
                            demo_scenario().substr(0, demo_scenario().find("# The undead"))};
     }},
    {"wire", fuzz_wire, wire_seeds},
    {"container", [](std::string_view input) { play_some(index_of(std::string(input))); },
     [] { return std::vector{record("", 3)}; }},
    {"recording", [](std::string_view input) { play_some(wrapped(FileKind::recording, input)); },
     [] { return std::vector{unwrapped(record(demo_scenario(), fuzzed_ticks))}; }},
    {"save",
     [](std::string_view input) {
         World world = load_save(wrapped(FileKind::save, input)).world;
         exercise(world);
     },
     [] { return std::vector{unwrapped(sample_save())}; }},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return targets;
}

}  // namespace aurasim::test
