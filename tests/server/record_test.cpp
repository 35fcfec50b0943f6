#include "server/record/diff/compare_files.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/disk/draft_file.hpp"
#include "server/record/format/save.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/recordings.hpp"

namespace aurasim::test {
namespace {

std::string mismatch_in(const std::string& bytes) {
    Playback playback(index_of(bytes));
    World world = playback.seek(playback.first_tick());
    for (; world.tick() < playback.end_tick(); world.advance()) playback.play(world, nullptr);
    playback.check_end(world);
    return playback.mismatch();
}

/// The same recording, as an engine with another logic revision would have labelled it.
std::string with_revision(const std::string& bytes, std::uint32_t revision) {
    const BlockIndex index = index_of(bytes);
    MemoryFile file("file");
    BlockWriter writer(file, index.kind());
    for (const Block& block : index.blocks()) {
        pb::file::Header header;
        pb::Empty any;
        index.parse(block, block.kind == BlockKind::header
                               ? static_cast<google::protobuf::MessageLite&>(header)
                               : any);
        header.set_logic_revision(revision);
        writer.write({block.kind, block.tick, block.more},
                     block.kind == BlockKind::header ? header.SerializeAsString() : any.SerializeAsString());
    }
    return file.bytes();
}

std::string parting(const std::string& a, const std::string& b) {
    const auto found = compare_files(index_of(a), index_of(b)).difference;
    return found ? std::to_string(found->tick) + " " + std::to_string(found->unit) + " " + found->field +
                       " " + found->a + " " + found->b
                 : "same";
}

}  // namespace

TEST_CASE("a recording plays to its hashes, and a mismatch names its first tick") {
    CHECK(mismatch_in(record(demo_scenario(), 300)).empty());
    CHECK_THAT(mismatch_in(record(demo_scenario(), 300, {}, 123)), has("first at tick 123"));
}

TEST_CASE("a recording of another logic revision plays, with a notice in place of the check") {
    const std::string old = with_revision(record(demo_scenario(), 50, {}, 7), logic_revision + 1);
    CHECK_THAT(Playback(index_of(old)).notice(), has("hashes are not checked"));
    CHECK(mismatch_in(old).empty());
}

TEST_CASE("a seek starts from a keyframe, and gives the world that playing does") {
    const std::string bytes = record(demo_scenario(), 18'000);
    Playback playback(index_of(bytes));
    CHECK(std::ranges::count(playback.index().blocks(), BlockKind::keyframe, &Block::kind) == 3);
    World world = playback.seek(0);
    for (; world.tick() < 17'500; world.advance()) playback.play(world, nullptr);
    CHECK(playback.seek(17'500).state_hash() == world.state_hash());
    CHECK(playback.mismatch().empty());
}

TEST_CASE("a recording that is cut anywhere plays a prefix, and one that is damaged never passes as whole") {
    const std::string whole = record(demo_scenario(), 250);
    std::set<Tick> prefixes;
    for (std::size_t at = 16; at < whole.size(); ++at) {
        const BlockIndex cut = index_of(whole.substr(0, at));
        std::string flipped = whole;
        flipped[at] = static_cast<char>(flipped[at] ^ 0x10);
        if (cut.is_whole() || cut.ending() > BlockIndex::Ending::cut) FAIL("cut at " << at);
        if ((at % 5 == 0 || at + 80 > whole.size()) &&
            index_of(flipped).ending() <= BlockIndex::Ending::cut) {
            FAIL("flipped at " << at);
        }
        if (cut.blocks().size() >= 2 &&
            prefixes.insert(cut.blocks().back().tick + static_cast<Tick>(cut.blocks().size())).second) {
            CHECK(mismatch_in(whole.substr(0, at)).empty());
        }
    }
    CHECK(prefixes.size() == 4);
}

TEST_CASE("a file of a newer version or another kind is refused by name") {
    std::string bytes = record("", 1);
    CHECK_THAT(error_of([&] { load_save(index_of(bytes)); }), has("a recording"));
    bytes[8] = format_version + 1;
    CHECK_THAT(error_of([&] { index_of(bytes); }), has("format version 2") && has("newer"));
    CHECK_THAT(error_of([&] { index_of(demo_scenario()); }), has("looks like a scenario"));
}

TEST_CASE("diff names the tick, the unit and the field") {
    const std::string base = record(demo_scenario(), 60);
    CHECK(parting(base, base) == "same");
    CHECK(parting(base, record(demo_scenario() + R"({"tick": 33, "set": {"unit": 8, "life": 7}})", 60)) ==
          "33 8 life 200 7");
    CHECK(parting(base, record(demo_scenario(), 60, {"Alif.DataA1=0.05"})).starts_with("43 3 auras"));
    CHECK(parting(base, record(demo_scenario() +
                                   R"({"tick": 5, "ally": {"player": 9, "other": 8, "allied": true}})",
                               60))
              .starts_with("5 0 alliances"));
    CHECK(parting(base, record(demo_scenario(), 61)) == "60 0 ticks played 60 61");

    MemoryFile save("save");
    write_save(save, Playback(index_of(base)).seek(40));
    CHECK(parting(base, save.bytes()) == "same");
}

TEST_CASE("a draft replaces its file only when it is committed") {
    const TempFolder folder;
    const std::string path = folder.write("world.save", "old");
    DraftFile(path).file()->append("half");
    CHECK(contents(path) == "old");
    DraftFile draft(path);
    draft.file()->append("new");
    draft.commit();
    CHECK(contents(path) == "new");
    CHECK(open_disk_folder(folder / "", false)->list().size() == 1);
}

TEST_CASE("a draft follows a link, and its errors name the path that was given") {
    const TempFolder folder;
    const std::string target = folder.write("target", "old");
    std::filesystem::create_symlink(target, folder / "link");
    DraftFile draft(folder / "link");
    draft.file()->append("new");
    draft.commit();
    CHECK(contents(target) == "new");
    CHECK(std::filesystem::is_symlink(folder / "link"));
    CHECK_THAT(error_of([&] { const DraftFile lost(folder / "none/x"); }), has("none/x: cannot create it"));
}

TEST_CASE("a draft in a folder leaves no part behind") {
    MemoryFolder folder;
    {
        const DraftFile abandoned(folder, "a.keyframe");
        CHECK(folder.list() == std::vector<std::string>{"a.keyframe.part"});
    }
    CHECK(folder.list().empty());
    DraftFile(folder, "a.keyframe").commit();
    CHECK(folder.list() == std::vector<std::string>{"a.keyframe"});
}

TEST_CASE("moves, places and damage are recorded as the bytes that protobuf gives") {
    PlayBuffer buffer(0);
    pb::file::Play expected;
    for (const std::uint32_t whole : {0U, 1U, 127U, 128U, 4'294'967'295U}) {
        for (const double number : {0.0, -0.0, 1.5, -1e300}) {
            for (int kind = 0; kind < 3; ++kind) {
                pb::Line& line = *expected.add_lines();
                line.set_tick(whole);
                if (kind == 0) {
                    line.mutable_damage()->set_unit(whole ^ 1U);
                    line.mutable_damage()->set_amount(number);
                } else {
                    pb::UnitAt& at = kind == 1 ? *line.mutable_move() : *line.mutable_place();
                    at.set_unit(whole);
                    at.set_x(number);
                    at.set_y(kind == 1 ? 0 : 7.25);
                }
                buffer.add_line({&line});
                expected.add_line_numbers(0);
            }
        }
    }
    CHECK(buffer.take().at(0).content == expected.SerializeAsString());
}

}  // namespace aurasim::test
