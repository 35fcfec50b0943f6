#include "sim/load/map_world.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/formats/map/placements.hpp"
#include "sim/formats/map/terrain.hpp"
#include "sim/model/abilities.hpp"
#include "sim/model/alliances.hpp"
#include "sim/model/blight.hpp"
#include "sim/model/spells.hpp"
#include "sim/model/stats.hpp"

namespace aurasim {
namespace {

/// Placements that the editor writes and that are no unit.
constexpr Rawcode start_location = "sloc"_id;
constexpr std::array random_units{"uDNR"_id, "bDNR"_id};
constexpr Rawcode random_item = "iDNR"_id;

/// No placements or terrain fit in fewer bytes than a signature, two versions and a count.
constexpr std::size_t shortest_member = 16;

constexpr std::size_t most_named_types = 5;

/// The placements that are dropped for one cause.
struct Dropped {
    std::size_t count = 0;
    std::set<std::string> types;

    void add(Rawcode type) {
        ++count;
        types.insert(type.text());
    }

    [[nodiscard]] std::string describe(std::string_view cause) const {
        const std::vector<std::string> named(types.begin(), types.end());
        return fmt::format("{} {} ({})", counted(count, "placement"), cause,
                           first_of(named, most_named_types));
    }
};

class WorldBuilder {
public:
    WorldBuilder(const Ruleset& rules, MapWorld& world) : rules_(rules), world_(world) {}

    void add_teams(const MapInfo& info) {
        std::set<std::pair<int, int>> pairs;
        for (const std::uint32_t team : info.teams) {
            for (int player = 0; player < info.players; ++player) {
                for (int other = 0; other < info.players; ++other) {
                    if (player != other && (team & Alliances::bit(player)) != 0 &&
                        (team & Alliances::bit(other)) != 0) {
                        pairs.emplace(player, other);
                    }
                }
            }
        }
        for (const auto& [player, other] : pairs) {
            world_.commands.emplace_back(command::Ally{player, other, true});
        }
    }

    void add_blight(Point point) {
        // A terrain whose origin is off the grid blights the nearest points of ours.
        const auto snap = [](std::int32_t coordinate) {
            return static_cast<std::int32_t>(blight::nearest_point(coordinate) * blight::spacing);
        };
        const Point snapped{snap(point.x), snap(point.y)};
        if (!snapped.in_world()) return;
        world_.commands.emplace_back(command::Blight{snapped, zero, true});
        ++world_.blighted_points;
    }

    void add_placement(const PlacedUnit& placed) {
        if (placed.type == start_location) return;
        if (std::ranges::find(random_units, placed.type) != random_units.end()) {
            ++world_.random_placeholders;
        } else if (const UnitType* type = rules_.unit(placed.type)) {
            if (is_in_world(placed.type, placed.at)) add_unit(*type, placed);
        } else if (rules_.item(placed.type) != nullptr) {
            world_.ground_items.push_back(placed.type);
        } else if (placed.type != random_item) {
            unknown_.add(placed.type);
        }
    }

    void add_scenery(const PlacedScenery& placed) {
        if (!placed.type || !is_in_world(placed.type, placed.at)) return;
        world_.commands.emplace_back(command::Spawn{.unit = ++last_id_,
                                                    .type = placed.type,
                                                    .owner = neutral_passive(),
                                                    .at = *placed.at,
                                                    .scenery = true});
        ++world_.scenery;
    }

    /// Reports the placements that lay outside the world, since the last call.
    void report_outside(const std::string& file, Warnings& warnings) {
        const Dropped outside = std::exchange(outside_, {});
        if (outside.count != 0) leave_out(file, outside.describe("outside the world"), warnings);
    }

    /// A map may keep a few placements of types that are gone. If most are unknown, the data is the wrong
    /// one.
    void report_unknown_types(const std::string& file, Warnings& warnings) {
        if (unknown_.count == 0) return;
        const std::string what = unknown_.describe("of types that the data lacks");
        if (unknown_.count <= world_.units) return leave_out(file, what, warnings);
        throw InputError(
            fmt::format("{}: most of the map would be missing: it has {}. Pass the full data of the map's "
                        "patch with --data",
                        file, what));
    }

    void note_left_out() {
        const auto note = [&](std::size_t count, std::string_view noun, std::string_view rest = {}) {
            if (count != 0) world_.placements_left_out.push_back(counted(count, noun).append(rest));
        };
        note(world_.random_placeholders, "random placeholder");
        note(lost_belongings_, "skill", " or carried item that is random or unknown");
        note(edited_heroes_, "set", " of hero attributes edited in place");
        note(autocasts_, "autocast", " switched on in the editor (toggle does that)");
        note(stray_owners_, "owner", " past the last slot (now Neutral Passive)");
    }

private:
    [[nodiscard]] int neutral_passive() const { return rules_.switches().slots() - 1; }

    void leave_out(const std::string& file, const std::string& what, Warnings& warnings) {
        warnings.add(fmt::format("{}: leaving out {}", file, what));
        world_.left_out.push_back(what);
    }

    /// Counts the placement as dropped if it is not.
    bool is_in_world(Rawcode type, const std::optional<Point>& at) {
        if (!at) outside_.add(type);
        return at.has_value();
    }

    void add_unit(const UnitType& type, const PlacedUnit& placed) {
        const bool owner_exists = placed.owner >= 0 && placed.owner <= neutral_passive();
        const int level = type.is_hero() ? std::clamp(placed.level, 1, limits::level) : 1;
        world_.commands.emplace_back(command::Spawn{
            ++last_id_, type.id, owner_exists ? placed.owner : neutral_passive(), *placed.at, level});
        ++world_.units;
        stray_owners_ += owner_exists ? 0 : 1;
        edited_heroes_ += type.is_hero() && placed.has_attributes ? 1U : 0U;

        Loadout loadout;
        set_native_loadout(type, level, loadout);
        for (const PlacedUnit::Skill& skill : placed.skills) add_skill(type, skill, loadout);
        for (const Rawcode item : placed.items) add_item(item, loadout);

        // Life is a share of the maximum that skills and items lead to, so it is set last.
        command::Set pools{.unit = last_id_};
        if (placed.life_percent >= 0 && placed.life_percent < 100) {
            pools.life = derive_stats(rules_, loadout)
                             .max_life.scaled(Amount::whole(placed.life_percent), Amount::whole(100));
        }
        if (placed.mana >= 0) pools.mana = Amount::whole(placed.mana);
        if (pools.life || pools.mana) world_.commands.emplace_back(pools);
    }

    void add_skill(const UnitType& type, const PlacedUnit::Skill& skill, Loadout& loadout) {
        const Ability* ability = rules_.ability(skill.ability);
        if (skill.autocasts && ability != nullptr && is_switchable(ability->code)) ++autocasts_;
        // Other units list their abilities here only to turn autocasting on.
        if (skill.rank <= 0 || !type.is_hero()) return;
        if (ability == nullptr ||
            std::ranges::find(type.hero_abilities, skill.ability) == type.hero_abilities.end()) {
            ++lost_belongings_;
            return;
        }
        const int rank = std::min(skill.rank, ability->levels);
        set_rank(loadout, skill.ability, rank);
        world_.commands.emplace_back(command::AddAbility{last_id_, skill.ability, rank});
    }

    void add_item(Rawcode item, Loadout& loadout) {
        if (rules_.item(item) == nullptr || loadout.items.size() == limits::items_carried) {
            ++lost_belongings_;
            return;
        }
        loadout.items.push_back(item);
        world_.commands.emplace_back(command::AddItem{last_id_, item});
    }

    const Ruleset& rules_;
    MapWorld& world_;
    UnitId last_id_ = 0;
    Dropped unknown_;
    Dropped outside_;
    std::size_t lost_belongings_ = 0;
    std::size_t edited_heroes_ = 0;
    std::size_t stray_owners_ = 0;
    std::size_t autocasts_ = 0;
};

/// Reads one member of the map's world, if the map has it. A member that is damaged is refused. Only a
/// protector's stub, and a file of patch 3.0 whose layout is not known, are left out. `add` must parse the
/// whole file before it adds any of it. `part` names what the member holds.
template <class Add>
void add_member(const Source& map, std::string_view name, std::string_view part, MapWorld& world,
                Warnings& warnings, Add add) {
    const std::optional<SourceFile> file = map.read(lower(name));
    if (!file) return;
    const auto leave_out = [&](std::string_view cause) {
        warnings.add(fmt::format("{}; leaving out {}", cause, part));
        world.left_out.push_back(fmt::format("{} ({} cannot be read)", part, name));
    };
    if (file->bytes.size() < shortest_member) {
        return leave_out(fmt::format("{}: it is a stub of {}, such as a protector leaves", file->name,
                                     counted(file->bytes.size(), "byte")));
    }
    try {
        add(*file);
    } catch (const InputError& error) {
        if (has_patch_3_layout(*file)) return leave_out(error.what());
        throw InputError(
            fmt::format("{}. Get a fresh copy, or remove this file from the map to go on without {}",
                        error.what(), part));
    }
}

}  // namespace

MapWorld read_map_world(const Source& map, const MapInfo& info, const Ruleset& rules, Warnings& warnings) {
    MapWorld world;
    world.name = info.name;
    world.info_version = info.version;
    WorldBuilder builder(rules, world);
    builder.add_teams(info);
    add_member(map, "war3map.w3e", "the terrain's blight", world, warnings, [&](const SourceFile& file) {
        const Terrain terrain = read_terrain(file, warnings);
        world.south_west = terrain.south_west;
        world.north_east = terrain.north_east;
        for (const Point point : terrain.blighted) builder.add_blight(point);
    });
    std::vector<std::string> of_terrain = std::exchange(world.left_out, {});
    if (!map.has("war3mapunits.doo")) {
        world.left_out.emplace_back(
            "all placed units (war3mapUnits.doo is missing, as a protector leaves a map)");
    }
    std::string units_file;
    add_member(map, "war3mapUnits.doo", "all placed units", world, warnings, [&](const SourceFile& file) {
        units_file = file.name;
        for (const PlacedUnit& placed : read_placed_units(file, info.suggests_skins(), warnings))
            builder.add_placement(placed);
        builder.report_outside(file.name, warnings);
    });
    builder.report_unknown_types(units_file, warnings);
    world.placements_left_out = std::exchange(world.left_out, std::move(of_terrain));
    add_member(map, "war3map.doo", "all scenery", world, warnings, [&](const SourceFile& file) {
        for (const PlacedScenery& placed : read_placed_scenery(file, info.suggests_skins(), warnings))
            builder.add_scenery(placed);
        builder.report_outside(file.name, warnings);
    });
    builder.note_left_out();
    return world;
}

}  // namespace aurasim
