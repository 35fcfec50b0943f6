// How archives store their members, and what protectors and damage do to them.
#include <StormLib.h>

#include <cstring>
#include <functional>

#include "sim/base/text.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/mpq/cipher.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data/open_map.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {
namespace {

/// Changes each block of an archive that StormLib wrote.
std::string with_blocks(std::string archive, const std::function<void(TMPQBlock&)>& change) {
    TMPQHeader header{};
    std::memcpy(&header, archive.data(), MPQ_HEADER_SIZE_V1);
    std::string table = archive.substr(header.dwBlockTablePos, header.dwBlockTableSize * sizeof(TMPQBlock));
    const std::uint32_t key = mpq::hash_name("(block table)", mpq::Hash::key);
    mpq::decrypt(table, key);
    std::vector<TMPQBlock> blocks(header.dwBlockTableSize);
    std::memcpy(blocks.data(), table.data(), table.size());
    std::ranges::for_each(blocks, change);
    std::memcpy(table.data(), blocks.data(), table.size());
    // The cipher adds a stream that depends only on the plain words before, so decrypting finds it word by
    // word.
    std::string encrypted;
    while (encrypted.size() < table.size()) {
        std::string trial = encrypted + table.substr(encrypted.size(), 4);
        mpq::decrypt(trial, key);
        encrypted += trial.substr(encrypted.size());
    }
    return archive.replace(header.dwBlockTablePos, encrypted.size(), encrypted);
}

}  // namespace

TEST_CASE("every way of storing a member gives the bytes that StormLib wrote") {
    Random random(3);
    std::string text;
    while (text.size() < 20'001)
        text += random.one_in(30) ? std::string(90, 'x') : std::string(1, static_cast<char>(random.next()));
    const Files members{
        {"units/long.txt", text}, {"short", "abc"}, {"empty", ""}, {"even", std::string(8192, 'e')}};
    const std::uint32_t storage =
        GENERATE(0U, MPQ_FILE_COMPRESS, MPQ_FILE_IMPLODE, MPQ_FILE_COMPRESS | MPQ_FILE_SECTOR_CRC,
                 MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT, MPQ_FILE_SINGLE_UNIT);
    const std::uint32_t cipher = GENERATE(0U, MPQ_FILE_ENCRYPTED, MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY);
    const std::uint32_t method =
        GENERATE(0U + MPQ_COMPRESSION_ZLIB, MPQ_COMPRESSION_PKWARE, MPQ_COMPRESSION_BZIP2);
    INFO(storage << " " << cipher << " " << method);
    Warnings warnings;
    const auto archive =
        open_archive(SourceFile{"a", archive_of(members, {storage | cipher, method})}, warnings);
    for (const auto& [name, bytes] : members) CHECK((archive->read(name).value().bytes == bytes));
    CHECK_FALSE(archive->read("other").has_value());
    CHECK(warnings.messages().empty());
}

TEST_CASE("a compressed member that is cut anywhere reads whole, or is refused") {
    std::string text;
    for (int number = 0; number < 300; ++number) text += std::to_string(number * number % 1000) + ",";
    const std::uint32_t method =
        GENERATE(0U + MPQ_COMPRESSION_ZLIB, MPQ_COMPRESSION_PKWARE, MPQ_COMPRESSION_BZIP2);
    const std::string archive =
        archive_of({{"text", text}}, {MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT, method, false, false});
    int refusals = 0;
    for (std::uint32_t kept = 0; kept < text.size(); ++kept) {
        const std::string cut =
            with_blocks(archive, [&](TMPQBlock& block) { block.dwCSize = std::min(block.dwCSize, kept); });
        Warnings warnings;
        INFO("method " << method << ", " << kept << " bytes");
        try {
            const SourceFile member = open_archive(SourceFile{"a", cut}, warnings)->read("text").value();
            REQUIRE(member.bytes == text);
        } catch (const InputError& error) {
            REQUIRE_THAT(error.what(), has("a:text"));
            ++refusals;
        }
    }
    CHECK(refusals > 100);
}

TEST_CASE("false headers and false member flags open, with a map header or without") {
    const std::string archive = archive_of(sample_map(true));
    const auto false_header = [](int table_at) {
        return Bytes().raw("MPQ\x1A").ints({32, 0, 3 << 16, table_at, table_at, 16, 5}).zeros(480).str();
    };
    const std::string false_flags = with_blocks(archive, [](TMPQBlock& block) {
        block.dwFlags |= MPQ_FILE_SINGLE_UNIT | MPQ_FILE_PATCH_FILE | 0x48U;
    });
    const std::string false_sizes =
        std::string(archive).replace(4, 10, Bytes().ints({0x1234'5678, 7}).raw("\x03\x7F").str());
    for (const std::string& bytes :
         {false_header(0x7FFF'0000) + archive, false_header(32) + false_header(64) + archive, false_flags,
          false_sizes}) {
        CHECK(is_the_sample(open_bytes(bytes)));
        CHECK(is_the_sample(open_bytes(after_a_map_header(bytes))));
        CHECK(warnings_of(open_bytes(bytes)).empty());
    }
}

TEST_CASE("a sector size that overflows 32 bits opens, and so does a name that leads to no member") {
    Files members = sample_map(true);
    CHECK(is_the_sample(open_bytes(archive_of(members).replace(14, 1, 1, char{23}))));
    members["gone"] = std::string(777, 's');
    const Game game = open_bytes(with_blocks(
        archive_of(members), [](TMPQBlock& block) { block.dwFlags *= block.dwFSize == 777 ? 0U : 1U; }));
    CHECK(is_the_sample(game));
    CHECK_THAT(warnings_of(game), has("tables are broken in 1 place"));
}

TEST_CASE("no flipped bit changes a map in silence") {
    // Without compression, only the CRCs can show damage to a member.
    const Packing packing = GENERATE(Packing{}, Packing{.flags = 0});
    const std::string archive = archive_of(sample_map(false), packing);
    const TempFolder folder;
    std::size_t named = 0;
    for (std::size_t bit = 0; bit < 8 * archive.size(); bit += 61) {
        std::string bytes = archive;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
        INFO("bit " << bit);
        try {
            const Game game = open_path_as_map(folder.write("given.w3x", bytes));
            CHECK((is_the_sample(game, false) || !warnings_of(game).empty()));
            named += warnings_of(game).find("given.w3x:war3map") != std::string::npos ? 1U : 0U;
        } catch (const InputError& error) {
            CHECK_THAT(error.what(), has("given.w3x"));
            named += std::string(error.what()).find("given.w3x:war3map") != std::string::npos ? 1U : 0U;
        }
    }
    CHECK(named > 10);
}

TEST_CASE("no flipped bit of an archive's tables hides a member in silence") {
    const Files members = sample_map(false);
    const std::string archive = archive_of(members);
    TMPQHeader header{};
    std::memcpy(&header, archive.data(), MPQ_HEADER_SIZE_V1);
    for (std::size_t bit = std::size_t{8} * header.dwHashTablePos; bit < 8 * archive.size(); ++bit) {
        std::string bytes = archive;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
        Warnings warnings;
        bool is_same = true;
        const std::string error = error_of([&] {
            const auto source = open_archive(SourceFile{"a", bytes}, warnings);
            for (const auto& [name, content] : members)
                is_same = is_same && source->read(lower(name)).value_or(SourceFile()).bytes == content;
        });
        INFO("bit " << bit);
        REQUIRE((is_same || error != "no error" || !warnings.messages().empty()));
    }
}

}  // namespace aurasim::test
