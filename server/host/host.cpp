#include "server/host/host.hpp"

#include <fmt/format.h>

#include "server/record/disk/disk.hpp"
#include "server/record/disk/draft_file.hpp"
#include "server/record/disk/memory.hpp"
#include "server/runtime/embedded.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/scenario/scenario.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"
#include "sim/formats/source.hpp"
#include "sim/load/game.hpp"
#include "sim/rules/switches.hpp"

namespace aurasim {
namespace {

void read_switches(const pb::HostOptions& options, GameOptions& game) {
    for (const std::string& name : options.switches()) {
        const auto* row = std::ranges::find(switch_rows, name, &SwitchRow::name);
        if (row != switch_rows.end()) {
            row->turn_on(game.switches);
        } else if (name == "openrealm") {
            game.rule_set = RuleSet::openrealm;
        } else {
            std::vector<std::string> known{"openrealm"};
            for (const SwitchRow& each : switch_rows) known.emplace_back(each.name);
            throw InputError(
                fmt::format("options: there is no switch {}{}", quote(name), suggest(name, known)));
        }
    }
    if (game.rule_set && game.switches.retail)
        throw InputError("options: the switches retail and openrealm exclude each other");
    if (options.has_players()) game.switches.players = options.players();
    if (game.switches.players != 12 && game.switches.players != 24)
        throw InputError("options: players must be 12 or 24");
    if (options.stacking().empty()) return;
    if (options.stacking() != "family" && options.stacking() != "buff")
        throw InputError(R"(options: stacking must be "family" or "buff")");
    game.stacking = options.stacking() == "buff" ? Stacking::buff : Stacking::family;
}

Game load_for_host(const pb::HostOptions& options, const std::map<std::string, std::string>& files) {
    if (!options.data_set().empty() && options.data_set() != "root")
        throw InputError(R"(options: data_set must be "root", or left out)");
    GameOptions game{.data = {options.data().begin(), options.data().end()},
                     .map = options.map(),
                     .overrides = {options.set().begin(), options.set().end()},

                     .chapter = options.chapter(),
                     .language = options.language(),
                     .uses_root_tables = options.data_set() == "root",
                     .seed = options.seed(),
                     .runs_script = !options.no_script()};
    read_switches(options, game);
    if (!files.empty()) {
        game.base = open_memory("memory", files);
    } else if (game.data.empty()) {
        game.base = open_memory("demo", demo_files());
        if (!game.map.empty())
            throw InputError("options: a map builds on the game's data; pass the game's folder in `data`");
    }
    return load_game(game);
}

/// The limits of a server guard it against its clients. Here the only client is the host itself.
ServerLimits limits_for_host() {
    constexpr std::size_t any_number = std::numeric_limits<std::uint32_t>::max();
    constexpr double years = 1e8;
    ServerLimits limit;
    limit.connections = limit.matches = limit.saves = limit.batch_commands = any_number;
    limit.pinned_bytes = limit.view_work = any_number;
    limit.message_bytes = 64 * limits::mebibyte;
    limit.idle_seconds = limit.stall_seconds = years;
    return limit;
}

std::shared_ptr<Folder> open_folder_or_memory(const std::string& path) {
    return path.empty() ? std::make_shared<MemoryFolder>() : open_disk_folder(path, false);
}

}  // namespace

Host::Host(const pb::HostOptions& options, const std::map<std::string, std::string>& files)
    : saves_(open_folder_or_memory(options.saves())),
      replays_(open_folder_or_memory(options.replays())),
      lobby_(setup(options, files), scheduler_.platform()) {
    const MatchFactory& factory = lobby_.factory();
    lobby_.open(factory.open({.step = true, .threads = options.threads()}, factory.starting_point(), true,
                             MatchFactory::Resume::no));
    run();
}

Host::~Host() {
    scheduler_.clear();
}

Lobby::Setup Host::setup(const pb::HostOptions& options,
                         const std::map<std::string, std::string>& files) const {
    const Game game = load_for_host(options, files);
    if (options.has_players() && options.players() != game.rules->switches().players)
        throw InputError("options: the map is made for another number of players; leave out `players`");
    for (const std::string& notice : game.script_notices()) log::warning(notice);
    for (const std::string& warning : game.warnings.messages()) log::warning(warning);
    Scenario script;
    if (!options.scenario().empty())
        script = Scenario(options.scenario(), aurasim::read_file(options.scenario(), limits::scenario_bytes));
    script.prepend(game.opening_commands());
    check_spawns_avoid_map_ids(script);
    return {{.rules = game.rules,
             .script = std::make_shared<const Scenario>(std::move(script)),
             .library = std::make_shared<ReplayLibrary>(replays_)},
            limits_for_host(),
            {},
            saves_};
}

Ending Host::shut_down() {
    std::optional<Ending> ending;
    lobby_.shut_down([&](Ending worst) { ending = worst; });
    while (!ending && scheduler_.wait_and_run()) {
    }
    return ending.value_or(Ending::failed);
}

Folder& Host::folder_of(const std::string& name) {
    const std::string stem = name.substr(0, name.find('.'));
    if (is_valid_name(stem) && name == SaveStore::file_of(stem)) return *saves_;
    if (is_valid_name(stem) && name == ReplayLibrary::file_of(stem)) return *replays_;
    throw InputError(fmt::format(
        "{} is no file name: use letters, digits, - and _, and then .save or .recording", quote(name)));
}

std::string Host::read_file(const std::string& name) {
    const std::shared_ptr<File> file = folder_of(name).open(name);
    return file->read(0, file->size());
}

void Host::write_file(const std::string& name, std::string bytes) {
    Folder& folder = folder_of(name);
    const auto given = std::make_shared<MemoryFile>(name, std::move(bytes));
    if (&folder == saves_.get()) {
        load_save(BlockIndex(given));
    } else {
        if (folder.contains(name))
            throw InputError(name + ": there is already such a recording; choose another name");
        Playback(BlockIndex(given)).refuse_if_damaged();
    }
    DraftFile draft(folder, name);
    draft.file()->append(given->bytes());
    draft.commit();
}

}  // namespace aurasim
