#include "sim/analysis/compare.hpp"

#include <fmt/format.h>

#include "aurasim/v1/report.pb.h"
#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/output/text_table.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {
namespace {

bool is_map_path(const std::string& path) {
    const std::string extension = lower(std::filesystem::path(path).extension().string());
    if (extension == ".w3x" || extension == ".w3m" || extension == ".w3n") return true;
    Warnings ignored;
    const std::unique_ptr<Source> source = open_path(path, ignored);
    return source->has("war3map.w3i") || source->has("war3campaign.w3f");
}

Game open_side(CommonOptions common, const std::string& path) {
    common.no_script = true;
    if (!is_map_path(path)) {
        common.data.push_back(path);
    } else if (common.map.empty()) {
        common.map = path;
    } else {
        throw InputError(fmt::format("{}: this is a map, so leave out --map", path));
    }
    return open_game(common);
}

void print_json(const DataChange& change) {
    pb::Change message;
    message.set_id(change.id.text());
    message.set_field(change.field);
    message.set_old(change.old_value);
    message.set_new_(change.new_value);
    message.set_name(change.name);
    message.set_group(std::string(name_of(change.group)));
    write_output(to_json(message) + '\n');
}

void print_group(std::span<const DataChange> changes) {
    print_line(fmt::format("{} ({})", name_of(changes.front().group), changes.size()));
    const auto shown = [](const std::string& value) { return value.empty() ? "(none)" : value; };
    TextTable table;
    Rawcode last;
    for (const DataChange& change : changes) {
        const std::string name =
            std::exchange(last, change.id) == change.id ? "" : name_and_id(change.name, change.id);
        if (change.field == "id") {
            table.add({name, change.old_value.empty() ? "added" : "removed"});
        } else {
            table.add({name, change.field,
                       fmt::format("{} -> {}", shown(change.old_value), shown(change.new_value))});
        }
    }
    table.print("  ");
    print_line("");
}

}  // namespace

Exit compare_data(const CommonOptions& common, const std::string& old_path, const std::string& new_path) {
    const Game old_game = open_side(common, old_path);
    const Game new_game = open_side(common, new_path);
    const std::vector<DataChange> changes = compare_games(old_game, new_game);
    if (common.json) {
        for (const DataChange& change : changes) print_json(change);
    } else {
        for (auto first = changes.begin(); first != changes.end();) {
            const auto end = std::ranges::upper_bound(changes, first->group, {}, &DataChange::group);
            print_group({std::exchange(first, end), end});
        }
        print_line(fmt::format("{}. Not compared: {}names, art and prices.",
                               counted(changes.size(), "difference"),
                               old_game.map || new_game.map ? "placed units, terrain, scripts, " : ""));
    }
    return changes.empty() ? Exit::done : Exit::with_findings;
}

}  // namespace aurasim
