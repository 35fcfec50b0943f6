#include "clients/c/aurasim.h"

#include <fmt/format.h>
#include <cmath>
#include <cstring>
#include <set>

#include "server/runtime/embedded.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/map_builder.hpp"

namespace aurasim::test {
namespace {

class CClient {
public:
    explicit CClient(const char* options = nullptr, const std::vector<aurasim_file>& files = {}) {
        REQUIRE(aurasim_open(options, files.data(), files.size(), &handle) == AURASIM_OK);
    }
    CClient(const CClient&) = delete;
    CClient& operator=(const CClient&) = delete;
    ~CClient() { aurasim_close(handle); }

    std::string ask(std::string_view json) const {  // NOLINT(modernize-use-nodiscard)
        REQUIRE(aurasim_send(handle, AURASIM_JSON, json.data(), json.size()) == AURASIM_OK);
        return answer();
    }

    [[nodiscard]] std::string answer() const {
        std::size_t size = 0;
        if (aurasim_receive(handle, nullptr, 0, &size) == AURASIM_EMPTY) return {};
        std::string text(size, 'x');
        REQUIRE(aurasim_receive(handle, text.data(), size, &size) == AURASIM_OK);
        REQUIRE(text.back() == '\0');
        text.pop_back();
        return text;
    }

    /// Each asks for the count first, as a host with a short buffer would.
    template <class Item, class Call>
    [[nodiscard]] std::vector<Item> all(Call call) const {
        std::size_t count = 0;
        call(handle, nullptr, 0, &count);
        std::vector<Item> items(count);
        REQUIRE(call(handle, items.data(), count, &count) == AURASIM_OK);
        return items;
    }
    [[nodiscard]] std::vector<aurasim_unit> units() const { return all<aurasim_unit>(aurasim_observe); }
    [[nodiscard]] std::vector<aurasim_event> events() const { return all<aurasim_event>(aurasim_events); }
    [[nodiscard]] std::vector<char> file(const char* name) const {
        return all<char>([&](aurasim_client* client, char* buffer, std::size_t capacity, std::size_t* size) {
            return aurasim_read_file(client, name, buffer, capacity, size);
        });
    }

    aurasim_client* handle = nullptr;
};

/// Why the library does not open with these options.
std::string c_refusal(const std::string& options) {
    aurasim_client* handle = nullptr;
    if (aurasim_open(options.c_str(), nullptr, 0, &handle) != AURASIM_OK) return aurasim_error();
    aurasim_close(handle);
    return "it opened";
}

constexpr std::string_view c_spawn = R"({"command": {"spawn": {"type": "hfoo", "life": 100}}})";
constexpr std::string_view c_step = R"({"step": {"ticks": 1}})";

}  // namespace

TEST_CASE("the C library loads tables from the host's memory") {
    Files tables = demo_files();
    std::string& balance = tables.at("Units/UnitBalance.slk");
    balance.replace(balance.find("hfoo"), 4, "hnew");
    std::vector<std::string> paths;
    std::vector<aurasim_file> files;
    paths.reserve(tables.size());
    for (const auto& [path, bytes] : tables) {
        std::ranges::replace(paths.emplace_back(path), '/', '\\');
        files.push_back({paths.back().c_str(), bytes.data(), bytes.size()});
    }
    const CClient client(R"({"set": ["hnew.HP=777"]})", files);
    client.ask(R"({"command": {"spawn": {"type": "hnew"}}})");
    CHECK(client.units().at(0).max_life == 777);
    CHECK(client.units().at(0).type == "hnew"_id.value());
}

TEST_CASE("a position that did not change is no command, and keeps Shadow Meld") {
    const CClient client;
    client.ask(
        R"({"batch": {"commands": [{"spawn": {"type": "hfoo"}}, {"add_ability": {"unit": 1, "ability": "Ashm"}}, {"set_time": {"hour": 0, "frozen": true}}]}})");
    aurasim_position position{1, 0.0001, 0};
    for (int tick = 0; tick < 30; ++tick) {
        REQUIRE(aurasim_place(client.handle, &position, 1) == AURASIM_OK);
        client.ask(c_step);
    }
    CHECK(client.units().at(0).flags == AURASIM_INVISIBLE);
    position.x = 5;
    REQUIRE(aurasim_place(client.handle, &position, 1) == AURASIM_OK);
    CHECK(client.units().at(0).flags == 0);
    CHECK(client.units().at(0).x == 5);
}

TEST_CASE("typed events follow the ticks, and a restore that changes nothing tells nothing") {
    const CClient client;
    CHECK(client.events().at(0).kind == AURASIM_RESET);
    client.ask(R"({"command": {"spawn": {"type": "nfoh", "owner": 15}}})");
    client.ask(c_spawn);
    client.ask(R"({"step": {"ticks": 3}})");
    const std::vector<aurasim_event> played = client.events();
    CHECK(played.at(1).id == "hfoo"_id.value());
    const auto effect = std::ranges::find(played, AURASIM_EFFECT_SPAWN, &aurasim_event::kind);
    REQUIRE(effect != played.end());
    CHECK_THAT(effect->model, has(".mdl"));
    CHECK(client.events().empty());

    client.ask(R"({"save_match": {"save": "now"}})");
    client.ask(R"({"restore_match": {"save": "now"}})");
    CHECK(client.events().empty());
}

TEST_CASE("through rollbacks a host shows what a new client would, and no effect id names two effects") {
    const TempFolder folder;
    const CClient client(
        fmt::format(R"({{"scenario": "{}"}})", folder.write("demo.jsonl", demo_scenario())).c_str());
    struct Shown {
        std::multiset<std::string> things;
        std::map<std::uint64_t, std::string> effects;  // All that it was ever told.
        std::map<std::uint32_t, std::tuple<std::uint32_t, int, bool>> units;

        void take(const std::vector<aurasim_event>& events) {
            for (const aurasim_event& it : events) {
                const std::string thing = fmt::format("{} {} {} {}", it.unit, it.family, it.id, it.model);
                if (it.kind == AURASIM_EFFECT_SPAWN) REQUIRE(effects.emplace(it.effect, thing).second);
                if (it.kind == AURASIM_EFFECT_DESTROY) REQUIRE(effects.at(it.effect) == thing);
                if (it.kind == AURASIM_EFFECT_SPAWN || it.kind == AURASIM_BUFF_ADD) things.insert(thing);
                if (it.kind == AURASIM_EFFECT_DESTROY || it.kind == AURASIM_BUFF_REMOVE)
                    REQUIRE(!things.extract(thing).empty());
                if (it.kind == AURASIM_UNIT_SPAWN)
                    REQUIRE(units.try_emplace(it.unit, it.id, it.owner, false).second);
                if (it.kind == AURASIM_UNIT_REMOVE) REQUIRE(units.erase(it.unit) == 1);
                if (it.kind == AURASIM_UNIT_CHANGE) std::get<1>(units.at(it.unit)) = it.owner;
                if (it.kind == AURASIM_UNIT_DEATH || it.kind == AURASIM_UNIT_REVIVE)
                    std::get<2>(units.at(it.unit)) = it.kind == AURASIM_UNIT_DEATH;
            }
        }
    } shown;
    const auto hash_after = [&](std::uint32_t ticks) {
        std::uint64_t hash = 0;
        REQUIRE(aurasim_step(client.handle, ticks) == AURASIM_OK);
        REQUIRE(aurasim_hash(client.handle, &hash) == AURASIM_OK);
        shown.take(client.events());
        aurasim_client* late = nullptr;
        REQUIRE(aurasim_join(client.handle, "", &late) == AURASIM_OK);
        std::vector<aurasim_event> events(1000);
        std::size_t count = 0;
        REQUIRE(aurasim_events(late, events.data(), events.size(), &count) == AURASIM_OK);
        events.resize(count);
        Shown fresh;
        fresh.take(events);
        aurasim_close(late);
        CHECK(shown.things == fresh.things);
        CHECK(shown.units == fresh.units);
        return hash;
    };
    for (int round = 0; round < 8; ++round) {
        aurasim_state* state = nullptr;
        REQUIRE(aurasim_snapshot(client.handle, &state) == AURASIM_OK);
        const std::uint64_t before = hash_after(0);
        const std::uint64_t after = hash_after(45);
        CHECK(after != before);
        client.ask(R"({"command": {"set": {"unit": 3, "owner": 5}}})");
        client.ask(R"({"command": {"remove": {"unit": 1}}})");
        client.ask(R"({"command": {"set": {"unit": 2, "life": 0}}})");
        hash_after(25);
        REQUIRE(aurasim_restore(client.handle, state) == AURASIM_OK);
        CHECK(hash_after(0) == before);
        CHECK(hash_after(45) == after);

        CHECK(aurasim_restore(CClient().handle, state) == AURASIM_INVALID);
        aurasim_free_state(state);
    }
    CHECK(shown.effects.size() > 30);
}

TEST_CASE("after a rollback, another unit under the same id is told as a new one") {
    const CClient client;
    aurasim_state* state = nullptr;
    REQUIRE(aurasim_snapshot(client.handle, &state) == AURASIM_OK);
    client.ask(c_spawn);
    REQUIRE(aurasim_step(client.handle, 1) == AURASIM_OK);
    CHECK(client.events().size() == 2);
    REQUIRE(aurasim_restore(client.handle, state) == AURASIM_OK);
    aurasim_free_state(state);
    client.ask(R"({"command": {"spawn": {"type": "obru", "x": 900}}})");
    REQUIRE(aurasim_step(client.handle, 1) == AURASIM_OK);
    const std::vector<aurasim_event> told = client.events();
    CHECK(told.at(0).kind == AURASIM_UNIT_REMOVE);
    CHECK(told.at(1).x == 900);
}

TEST_CASE("a dead unit does not keep the others from being placed, and units have their combat stats") {
    const CClient client;
    client.ask(R"({"command": {"spawn": {"type": "hfoo", "life": 0}}})");
    client.ask(R"({"command": {"spawn": {"type": "Hpal", "level": 4}}})");
    const std::array<aurasim_position, 2> positions{{{1, 7, 0}, {2, 9, 0}}};
    CHECK(aurasim_place(client.handle, positions.data(), 2) == AURASIM_OK);
    CHECK(client.units().at(0).x == 0);
    CHECK(client.units().at(1).x == 9);
    const aurasim_stats hero = client.all<aurasim_stats>(aurasim_observe_stats).at(1);
    CHECK(hero.level == 4);
    CHECK(hero.greatest_roll > hero.least_roll);
    CHECK_THAT(client.ask(R"({"query": {"inspect": {"unit": 2}}})"),
               has(fmt::format(R"("life_regen":{})", hero.life_regen)));
}

TEST_CASE("a save goes out of one server and into another, and a bad one is refused") {
    const CClient first;
    const CClient second;
    first.ask(c_spawn);
    first.ask(R"({"save_match": {"save": "moving"}})");
    std::string piece = first.ask(R"({"export_save": {"save": "moving"}})");
    piece.replace(piece.find("save_piece"), std::strlen("save_piece"), "import_save");
    CHECK_THAT(second.ask(piece), has(R"("ok")"));
    CHECK_THAT(second.ask(piece), has("already a save"));
    second.ask(R"({"restore_match": {"save": "moving"}})");
    const std::string_view hash = R"({"query": {"hash": {}}})";
    CHECK(second.ask(hash) == first.ask(hash));
    CHECK_THAT(second.ask(R"({"import_save": {"save": "bad", "bytes": "AAAA", "size": 3}})"),
               has("bad.save"));
    CHECK_THAT(second.ask(R"({"import_save": {"save": "bad", "offset": 3, "size": 9}})"), has("in order"));
    CHECK_THAT(second.ask(R"({"import_save": {"save": "bad", "size": 9000000000}})"), has("limit"));
    CHECK_THAT(second.ask(R"({"export_save": {"save": "bad"}})"), has("no save"));
}

TEST_CASE("saves and recordings go from one host's memory to another's") {
    const CClient first;
    for (const std::string_view request : {std::string_view(R"({"record_match": {"record": "game"}})"),
                                           c_spawn, c_step, std::string_view(R"({"record_match": {}})"),
                                           std::string_view(R"({"save_match": {"save": "end"}})")})
        first.ask(request);
    const CClient second;
    for (const char* name : {"end.save", "game.recording"}) {
        const std::vector<char> bytes = first.file(name);
        CHECK(aurasim_write_file(second.handle, name, bytes.data(), bytes.size() / 2) == AURASIM_INVALID);
        REQUIRE(aurasim_write_file(second.handle, name, bytes.data(), bytes.size()) == AURASIM_OK);
    }
    second.ask(R"({"restore_match": {"save": "end"}})");
    CHECK(second.units().at(0).life == first.units().at(0).life);
    CHECK_THAT(second.ask(R"({"create_match": {"match": "again", "replay": "game", "step": true}})"),
               has(R"("end_tick":1)"));

    aurasim_client* joined = nullptr;
    REQUIRE(aurasim_join(second.handle, "again", &joined) == AURASIM_OK);
    second.ask(R"({"close_match": {"match": "again"}})");
    std::size_t count = 0;
    CHECK(aurasim_observe(joined, nullptr, 0, &count) == AURASIM_INVALID);
    CHECK(aurasim_close(joined) == AURASIM_OK);
}

TEST_CASE("a host that subscribes gets every frame, however many wait") {
    const CClient client;
    client.ask(R"({"subscribe": {}})");
    int frames = 0;
    std::string message = client.ask(R"({"step": {"ticks": 70000}})");
    for (; message.find("\"frame\"") != std::string::npos; message = client.answer()) ++frames;
    CHECK(frames == 70'000);
    CHECK_THAT(message, has("\"ok\""));
}

TEST_CASE("bad input to the C library names its cause and changes nothing") {
    const CClient client;
    client.ask(c_spawn);
    aurasim_client* other = nullptr;
    std::size_t size = 0;
    const auto refused = [](aurasim_status status) {
        return status == AURASIM_INVALID ? std::string(aurasim_error()) : "not refused";
    };
    CHECK(refused(aurasim_open(nullptr, nullptr, 0, nullptr)) == "aurasim_open: client is a null pointer");
    CHECK_THAT(refused(aurasim_open(nullptr, nullptr, 2, &other)), has("files is a null"));
    CHECK_THAT(refused(aurasim_open(R"({"dta": []})", nullptr, 0, &other)), has("did you mean \"data\""));
    CHECK_THAT(refused(aurasim_join(client.handle, "none", &other)), has("no match"));
    CHECK_THAT(refused(aurasim_send(nullptr, AURASIM_JSON, "{}", 2)), has("client is a null"));
    CHECK_THAT(refused(aurasim_send(client.handle, AURASIM_JSON, nullptr, 2)), has("request is a null"));
    CHECK_THAT(refused(aurasim_send(client.handle, AURASIM_JSON, "{", 1)), has("malformed"));
    CHECK_THAT(refused(aurasim_send(client.handle, AURASIM_PROTOBUF, "\xff", 1)), has("malformed"));
    CHECK_THAT(refused(aurasim_receive(client.handle, nullptr, 9, &size)), has("buffer is a null"));
    CHECK_THAT(refused(aurasim_observe(client.handle, nullptr, 0, nullptr)), has("null pointer"));
    CHECK_THAT(refused(aurasim_read_file(client.handle, "../a.save", nullptr, 0, &size)),
               has("no file name"));
    for (const aurasim_position& bad : {aurasim_position{2, 0, 0}, {1, std::nan(""), 0}, {1, 7, 7}}) {
        const std::array<aurasim_position, 2> positions{{{1, 50, 50}, bad}};
        CHECK_THAT(refused(aurasim_place(client.handle, positions.data(), 2)), has("position 1: "));
    }
    CHECK(aurasim_observe(client.handle, nullptr, 0, &size) == AURASIM_SHORT_BUFFER);
    CHECK(other == nullptr);
    CHECK(client.units().at(0).x == 0);
    CHECK_THAT(client.ask(c_step), has("\"ok\""));
}

TEST_CASE("the C library refuses a map that does not fit its other options") {
    const TempFolder folder;
    Files tables = sample_metadata();
    tables.merge(demo_files());
    const std::string map = fmt::format(R"("map": "{}")", folder.write_archive("m.w3x", sample_map(false)));
    const auto refusal_with = [&](const std::string& data, const std::string& more) {
        return c_refusal(fmt::format(R"({{{}, "data": ["{}"], {}}})", map, data, more));
    };
    const std::string data = folder.write_all("data", tables);
    const auto spawning = [&](int unit) {
        const std::string line = fmt::format(R"({{"spawn": {{"unit": {}, "type": "hfoo"}}}})", unit);
        return fmt::format(R"("scenario": "{}")", folder.write("s.jsonl", line));
    };

    CHECK_THAT(c_refusal("{" + map + "}"), has("pass the game's folder in `data`"));
    CHECK_THAT(refusal_with(data, R"("players": 24)"), has("another number of players"));
    CHECK(refusal_with(data, R"("players": 12)") == "it opened");
    CHECK_THAT(refusal_with(data, spawning(2)), has("s.jsonl:1: unit 2 cannot be spawned"));
    CHECK(refusal_with(data, spawning(101)) == "it opened");

    std::erase_if(tables, [](const auto& file) { return file.first.starts_with("Custom_V1"); });
    const std::string root_only = folder.write_all("root", tables);
    CHECK_THAT(refusal_with(root_only, R"("data_set": "")"), has("the data set Custom_V1"));
    CHECK(refusal_with(root_only, R"("data_set": "root")") == "it opened");
    CHECK_THAT(refusal_with(data, R"("data_set": "melee")"), has("data_set must be \"root\""));
}

TEST_CASE("the C library refuses switches that do not exist") {
    CHECK_THAT(c_refusal(R"({"switches": ["retial"]})"), has("did you mean \"retail\""));
    CHECK_THAT(c_refusal(R"({"players": 16})"), has("12 or 24"));
    CHECK_THAT(c_refusal(R"({"stacking": "all"})"), has("stacking must be"));
}

}  // namespace aurasim::test
