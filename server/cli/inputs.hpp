#pragma once

#include "server/cli/subcommands.hpp"
#include "server/net/client.hpp"
#include "server/wire/scenario.hpp"
#include "sim/load/game.hpp"
#include "sim/world/world.hpp"

/// What several subcommands read. Each logs what is worth knowing, and throws InputError.
namespace aurasim {

Game open_game(const CommonOptions& common);

/// Says so if the flags ask for other rules than a file carries; those win.
void note_carried_rules(const CommonOptions& common, const std::string& file, const Ruleset& carried);

/// What `run` and `serve` start from.
struct Start {
    World world;
    Scenario scenario;  ///< With a map's commands first.
};

/// `scenario` and `save` may each be empty. With `demo`, the demo's scenario stands in for a missing one.
Start open_start(const CommonOptions& common, const std::string& scenario, const std::string& save,
                 bool demo);

/// Refuses to write an output over an input or another output.
void check_distinct_files(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

/// Connected and welcomed.
Client open_client(const ConnectOptions& options);
pb::Catalog fetch_catalog(Client& client);

/// Empty when it is not set.
std::string environment(const char* name);

}  // namespace aurasim
