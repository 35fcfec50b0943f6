#include "sim/formats/profiles.hpp"
#include "sim/formats/table.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {
namespace {

std::string cell_of(const Table& table, Rawcode id, std::string_view column) {
    const Table::Cell* cell = table.find(id, column);
    return cell == nullptr ? "none" : std::string(cell->text);
}

}  // namespace

TEST_CASE("an SLK is read as optimisers and spreadsheets write it") {
    Warnings warnings;
    const Table table("t.slk",
                      "ID;PWXL;N;E\r\nP;Pa;;b\"\xFF\r\nB;Y2;X1\r\nO;K47\r\n"
                      "C;Y1;X1;K\"alias\"\r\nC;X2;K\"Area1\"\r\nC;X3;K\"targs\"\r\n"
                      "C;Y2;K\"air;;x\"\r\nC;X2;K2;ER[-1]C*2\r\nC;X1;K\"A34;\"\r\n"
                      "F;SM124;Y3;X1\r\nC;K\"Abcd\"\r\nC;X2;K#VALUE!\r\nC;X3;K\"open\r\n"
                      "C;Y4;X1;K\"Aefg\"\r\nC;X2;K\" - \"\r\nC;X3;K_\r\nC;X2;Y5;K9\r\nE\r\n",
                      warnings);
    CHECK(table.ids() == std::vector{"A34;"_id, "Abcd"_id, "Aefg"_id});
    CHECK(cell_of(table, "A34;"_id, "AREA1") == "2");
    CHECK(cell_of(table, "A34;"_id, "targs") == "air;x");
    CHECK(cell_of(table, "Abcd"_id, "Area1") == "none");
    CHECK(cell_of(table, "Abcd"_id, "targs") == "open");
    CHECK(cell_of(table, "Aefg"_id, "Area1") == "none");
    CHECK(cell_of(table, "Aefg"_id, "targs") == "none");
    CHECK(warnings.messages().empty());
}

TEST_CASE("a table without its closing record is refused, and one with a repeated row gets a warning") {
    Warnings warnings;
    const std::string whole = slk({"alias|Area1", "Abcd|1", "Abcd|2"});
    CHECK_THAT(error_of([&] { Table("t.slk", whole.substr(0, whole.size() - 2), warnings); }),
               has("t.slk") && has("cut short"));
    CHECK(cell_of(Table("t.slk", whole, warnings), "Abcd"_id, "Area1") == "2");
    REQUIRE(warnings.messages().size() == 1);
    CHECK_THAT(warnings.messages()[0], has("Abcd"));
}

TEST_CASE("what is no table is refused by name") {
    const auto refusal = [](const std::string& bytes) {
        Warnings warnings;
        return error_of([&] { Table("t.slk", bytes, warnings); });
    };
    CHECK_THAT(refusal("PK\x03\x04zip"), has("t.slk") && has("workbook"));
    CHECK_THAT(refusal(""), has("t.slk"));
    CHECK_THAT(refusal("alias,code\nAbcd,Abcd\n"), has("t.slk"));
    CHECK_THAT(refusal("ID;P\nC;Xfour;Y1;K1\nE\n"), has("t.slk:2"));
}

TEST_CASE("profiles merge sections, and the first of a key wins") {
    Profiles profiles;
    profiles.add("a.txt",
                 "\xEF\xBB\xBFstray=1\n[AChV] junk\r\nArt = \"a, b\",c // why\n/ "
                 "note\n[Bxyz]\nName=one\n[Bxyz]\nname=two\nTip=t\n");
    profiles.add("b.txt", "[Bxyz]\nName=three\n");
    CHECK(first_item(profiles.find("AChv", "art")->value) == "a, b");
    CHECK(profiles.find("Bxyz", "NAME")->value == "one");
    CHECK(profiles.find("Bxyz", "Tip")->line == 9);
    CHECK(profiles.find("Bxyz", "stray") == nullptr);
}

}  // namespace aurasim::test
