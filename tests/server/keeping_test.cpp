// What the server has acknowledged is kept, and what it has refused leaves nothing behind.
#include <fmt/format.h>

#include "server/record/disk/disk.hpp"
#include "tests/support/server/journaled.hpp"
#include "tests/support/server/library.hpp"

namespace aurasim::test {
namespace {

/// The hash of the world that a transcript leads to at `tick`.
std::uint64_t hash_after(const pb::Transcript& transcript, World world, Tick tick) {
    Scenario lines;
    for (const pb::Line& line : transcript.lines()) lines.add(line, 1);
    for (; world.tick() < tick; world.advance()) play_tick(world, lines.lines_of(world.tick()), nullptr);
    return world.state_hash();
}

constexpr std::string_view transcript_request = R"({"transcript": {}})";

}  // namespace

TEST_CASE("a crash at any write of a restore leaves every acknowledged command in a recording") {
    for (int writes = 0; writes < 24; ++writes) {
        INFO("at write " << writes);
        Library library;
        auto journal = std::make_shared<FakeDisk>(2);
        const auto serve = [&] {
            Lobby::Setup setup{{demo_game().rules, nullptr, journal}};
            setup.matches.library = std::make_shared<ReplayLibrary>(library.disk);
            return FakeServer(std::move(setup), {.step = true});
        };
        std::optional<std::array<std::shared_ptr<FakeDisk>, 2>> left;
        {
            FakeServer server = serve();
            const auto admin = server.join();
            server.call(*admin, R"({"record_match": {"record": "game"}})");
            server.call(*admin, R"({"save_match": {"save": "start"}})");
            for (int count = 0; count < 5; ++count)
                server.call(*admin, R"({"batch": {"commands": [{"spawn": {"type": "hfoo"}}], "step": 1}})");
            int to_go = writes;
            const auto cut_power = [&] {
                if (!left) left = {journal->after_power_cut(), library.disk->after_power_cut()};
            };
            journal->before_each_write = library.disk->before_each_write = [&] {
                if (to_go-- == 0) cut_power();
            };
            server.call(*admin, R"({"restore_match": {"save": "start"}})");
            cut_power();
            journal->before_each_write = library.disk->before_each_write = nullptr;
        }
        journal = left->at(0);
        library.disk = left->at(1);
        serve().shut_down();

        std::size_t most_units = 0;
        for (const std::string& name : ReplayLibrary(library.disk).names()) {
            Playback part{BlockIndex(library.disk->open(ReplayLibrary::file_of(name)))};
            if (name != "demo") most_units = std::max(most_units, part.seek(part.end_tick()).unit_count());
        }
        CHECK(most_units == 5);
    }
}

TEST_CASE("a recording that cannot begin leaves no file, and its name stays free") {
    const Library library;
    Lobby::Setup setup = library.setup();
    const auto journal = std::make_shared<FakeDisk>(2);
    setup.matches.journal = journal;
    FakeServer server(std::move(setup), {.step = true});
    const auto admin = server.join("admin");
    const bool is_new_match = GENERATE(true, false);
    const std::string request =
        is_new_match ? create("cup", R"("record": "game")") : R"({"record_match": {"record": "game"}})";
    FakeDisk& full = is_new_match && GENERATE(true, false) ? *journal : *library.disk;
    full.is_full = true;
    CHECK(server.call(*admin, request).error().code() == pb::ERROR_CODE_STORAGE);
    CHECK(library.disk->list().size() == 1);
    CHECK(JournalFiles::list(*journal).matches.size() == 1);
    full.is_full = false;
    CHECK(server.call(*admin, request).status().recording() == "game");
}

TEST_CASE("a checkpoint belongs to its connection, and is no named save") {
    FakeServer server(demo_match({.saves = 0}), {.step = true});
    const auto bot = server.join();
    const char* reset = R"({"restore_match": {"checkpoint": true}})";
    server.call(*bot, one_step);
    const std::uint64_t start = server.world().state_hash();
    CHECK(server.call(*bot, R"({"save_match": {"checkpoint": true}})").ok().tick() == 1);
    server.call(*bot, one_step);
    server.call(*bot, create("copy", R"("fork": "default", "temporary": true)"));
    CHECK(server.call(*server.join(), reset).error().code() == pb::ERROR_CODE_NOT_FOUND);
    CHECK(server.call(*server.join("", "copy"), reset).status().tick() == 1);
    server.call(*bot, reset);
    CHECK(server.world().state_hash() == start);
    CHECK(server.call(*bot, R"({"list_matches": {}})").match_list().saves().empty());
}

TEST_CASE("a transcript survives a restart, without the map's commands") {
    Journaled journaled;
    journaled.segment_ticks = GENERATE(Tick{2}, never);
    const Tick ticks = GENERATE(0U, 5U);
    auto script = std::make_shared<Scenario>("script", R"({"spawn": {"unit": 2, "type": "hfoo"}})");
    const std::vector<Command> map{command::Spawn{.unit = 1, .type = "Tree"_id}};
    script->prepend(map);
    const auto serve = [&] {
        return FakeServer({{journaled.rules, script, journaled.disk, journaled.segment_ticks}},
                          {.step = true});
    };
    for (const bool crashes : {true, false, true}) {
        FakeServer server = serve();
        server.call(
            *server.join(),
            fmt::format(
                R"({{"batch": {{"commands": [{{"spawn": {{"type": "hfoo"}}}}, {{"stop": {{"unit": 99}}}}], "step": {}}}}})",
                ticks));
        if (crashes) journaled.cut_off(server);
    }
    FakeServer server = serve();
    const auto admin = server.join();
    server.call(*admin, one_step);
    const pb::Transcript transcript = server.call(*admin, transcript_request).transcript();
    REQUIRE(transcript.complete());
    CHECK(transcript.lines_size() == 4);
    World start(journaled.rules);
    start.apply(map.front());
    const std::uint64_t hash = hash_after(transcript, std::move(start), 3 * ticks + 1);
    CHECK(hash == server.world().state_hash());
}

TEST_CASE("a transcript that cannot be whole comes with the save that its commands start from") {
    Journaled journaled;
    const auto check = [](FakeServer& server, int lines) {
        const auto admin = server.join();
        server.call(*admin, spawn_request);
        server.call(*admin, one_step);
        const pb::Transcript transcript = server.call(*admin, transcript_request).transcript();
        CHECK_FALSE(transcript.complete());
        CHECK(transcript.lines_size() == lines);
        CHECK(hash_after(transcript, load_save(index_of(transcript.save())).world, server.world().tick()) ==
              server.world().state_hash());
    };
    {
        FakeServer server = journaled.serve();
        const auto admin = server.join();
        for (const std::string_view request :
             {spawn_request, one_step, std::string_view(R"({"save_match": {"save": "s"}})"),
              std::string_view(R"({"restore_match": {"save": "s"}})")})
            server.call(*admin, request);
        check(server, 1);
        journaled.cut_off(server);
    }
    FakeServer server = journaled.serve();
    check(server, 2);
}

TEST_CASE("of two servers that save one name at once, the first succeeds") {
    const TempFolder folder;
    const std::shared_ptr<Folder> first = open_disk_folder(folder / "a/b/saves", false);
    const std::shared_ptr<Folder> second = open_disk_folder(folder / "a/b/saves", false);
    DraftFile draft(*first, "x.save");
    draft.file()->append("first");
    CHECK_THAT(error_of([&] { const DraftFile rival(*second, "x.save"); }), has("another aurasim"));
    draft.commit();
    CHECK(contents(folder / "a/b/saves/x.save") == "first");
}

}  // namespace aurasim::test
