#include "tests/support/data/map_builder.hpp"

#include "server/runtime/embedded.hpp"
#include "sim/formats/source.hpp"

namespace aurasim::test {
namespace {

std::string info(bool modern, bool patch_3 = false) {
    Bytes out;
    out.ints({patch_3 ? 39 : (modern ? 31 : 25), 1, modern ? 6115 : 6059})
        .zeros(modern ? 16 : 0)
        .text("TRIGSTR_001")
        .zeros(3);
    out.zeros(32 + 16 + 8)
        .ints({0x40})
        .raw("L")
        .ints({0})
        .zeros(patch_3 ? 8 : 4)
        .ints({1})
        .zeros(4 + 20 + 4 + 1 + 1 + 4)
        .zeros(patch_3 ? 24 : 0)
        .zeros(modern ? 4 : 0);
    if (modern) out.ints({3, 1});
    out.zeros(patch_3 ? 12 + 40 : 0).ints({3});
    for (const int slot : {0, 1, 2})
        out.ints({slot, 1, 1, 0}).zeros(patch_3 ? 4 : 0).text("player").zeros(modern ? 24 : 16);
    return out.ints({2, 1, 0b1011}).text("allies").ints({0, -1}).text("the rest").str();
}

struct Placed {
    std::string_view type;
    float x = 0;
    int owner = 0;
    int life = -1;
    int mana = -1;
    bool hero = false;
};

Bytes& placement(Bytes& out, std::string_view type, float x, bool modern, bool patch_3) {
    return out.raw(type)
        .ints({0})
        .real(x)
        .zeros(12)
        .real(1)
        .real(1)
        .real(1)
        .raw(modern ? type : "")
        .zeros(patch_3 ? 4 : 0)
        .raw("\2");
}

/// The paladin's owner field has a flag in its upper half, as that of an uprooted Ancient does.
std::string units(bool modern, bool patch_3 = false) {
    const std::vector<Placed> all{
        {"sloc"}, {"nfoh", 0, modern ? 27 : 15},         {"ring"},      {"hfoo", 100, 0, 25},
        {"uDNR"}, {"Hpal", 3000, 0x1'0001, 50, 0, true}, {"h000", 3100}};
    Bytes out;
    out.raw("W3do").ints({patch_3 ? 13 : 8, 11, static_cast<int>(all.size())});
    for (const Placed& each : all) {
        placement(out, each.type, each.x, modern, patch_3)
            .ints({each.owner})
            .zeros(2)
            .ints({each.life, each.mana, -1, 0, 0})
            .real(-1)
            .ints({3, 0, 0, 0});
        each.hero ? out.ints({1, 0}).raw("belt").ints({1}).raw("AHad").ints({0, 2}) : out.ints({0, 0});
        out.ints({0, 0, -1, -1, 0}).zeros(patch_3 ? 12 : 0);
    }
    return out.str();
}

std::string doodads(bool modern, bool patch_3 = false) {
    Bytes out;
    out.raw("W3do").ints({patch_3 ? 13 : 8, 11, 2});
    for (const std::string_view type : {"Tree", "D000"}) {
        placement(out, type, 50, modern, patch_3).raw("d").ints({-1, 0, 0}).zeros(patch_3 ? 16 : 0);
    }
    return out.ints({0, 0}).str();
}

std::string terrain(bool modern) {
    Bytes out;
    out.raw("W3E!").ints({modern ? 12 : 11}).raw("L").ints({0, 0, 0, 3, 2}).real(-128).real(-128);
    for (int point = 0; point < 6; ++point) {
        out.zeros(4)
            .raw(std::string(1, point != 5 ? '\0' : (modern ? '\x80' : '\x20')))
            .zeros(modern ? 3 : 2);
    }
    return out.str();
}

Bytes new_object(bool modern, std::string_view ids, int changes) {
    Bytes out;
    out.ints({modern ? 3 : 2, 0, 1}).raw(ids);
    if (modern) out.ints({1, 0});
    return out.ints({changes});
}

}  // namespace

Files sample_map(bool modern) {
    Bytes aura = new_object(modern, "AHadA000", 4);
    aura.raw("alev")
        .ints({0, 0, 0, 6, 0})
        .raw("Had1")
        .ints({2, 1, 1})
        .real(7.3F)
        .zeros(4)
        .raw("Had1")
        .ints({2, 6, 1})
        .real(60)
        .zeros(4);
    aura.raw("abuf").ints({3, 1, 0}).text("B000").zeros(4);
    Files members{
        {"war3map.w3i", info(modern)},
        {"war3mapUnits.doo", units(modern)},
        {"war3map.doo", doodads(modern)},
        {"war3map.w3e", terrain(modern)},
        {"war3map.w3a", aura.str()},
        {"war3map.w3h",
         new_object(modern, "BHadB000", 1).raw("ftat").ints({3}).text("Custom\\Glow.mdl").zeros(4).str()},
        {"war3map.w3u", new_object(modern, "hfooh000", 1).raw("uabi").ints({3}).text("A000").zeros(4).str()},
        {"war3mapMisc.txt", "[Misc]\nStrHitPointBonus=10\n"},
        {"war3map.wts",
         "\xEF\xBB\xBFSTRING 1\r\n{\r\n|cffff0000Sample|r\r\n}\r\nSTRING 2\r\n// a "
         "name\r\n{\r\nAegis\x1b[2J\r\n}\r\n"},
    };
    const std::string named =
        new_object(modern, "AHadA000", 1).raw("anam").ints({3, 0, 0}).text("TRIGSTR_002").zeros(4).str();
    members["war3mapSkin.w3a"] = named;
    return members;
}

Files sample_map_of_patch_3() {
    Files members = sample_map(true);
    members["war3map.w3i"] = info(true, true);
    members["war3mapUnits.doo"] = units(true, true);
    members["war3map.doo"] = doodads(true, true);
    return members;
}

GameOptions sample_data(Files more) {
    more.merge(sample_metadata());
    more.merge(demo_files());
    return {.base = open_memory("demo", more)};
}

Files sample_metadata() {
    const std::string header = "ID|field|slk|index|repeat|data|type";
    return {
        {"Custom_V1/Units/OrcUpgradeFunc.txt", "// The sample map selects this data set.\n"},
        {"Units/AbilityMetaData.slk",
         slk({header, "alev|levels|AbilityData|-1|0|0|int", "Had1|Data|AbilityData|-1|4|1|unreal",
              "abuf|BuffID|AbilityData|-1|4|0|buffList", "anam|Name|Profile|0|0|0|string"})},
        {"Units/AbilityBuffMetaData.slk", slk({header, "ftat|TargetArt|Profile|-1|0|0|modelList"})},
        {"Units/UpgradeMetaData.slk", slk({header, "gba2|base2|UpgradeData|-1|0|0|unreal"})},
        {"Units/UnitMetaData.slk", slk({header, "uabi|abilList|UnitAbilities|-1|0|0|abilityList",
                                        "iabi|abilList|ItemData|-1|0|0|abilityList"})},
    };
}

}  // namespace aurasim::test
