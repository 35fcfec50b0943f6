#include "server/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "server/cli/flags.hpp"
#include "server/config/config_file.hpp"
#include "server/output/output.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using Action = std::function<Exit()>;

struct AllOptions {
    CommonOptions common;
    RunOptions run;
    SweepOptions sweep;
    FightOptions fight;
    ReplayOptions replay;
    ServeOptions serve;
    WatchOptions watch;
    SendOptions send;
    LintOptions lint;
    HealthOptions health;
    std::string id, a, b;
    bool all_auras = false;
};

constexpr const char* answers_help =
    "Print only answers, rejections, failed expectations and the closing line";

constexpr const char* combat_help = "Also print casts, hits, heals and damage that is prevented";

void add_run(Flags flags, AllOptions& all) {
    RunOptions& run = all.run;
    flags.text("scenario", run.scenario, "FILE",
               "JSON lines, or - for standard input; with none and no data, the demo");
    flags.tick("--until", run.until, "The last tick to play; otherwise the scenario's");
    flags.text("--record", run.record, "FILE", "Write a recording");
    flags.text("--save", run.save, "FILE", "Write the world after the last tick");
    flags.text("--load", run.load, "FILE", "Go on from a save; ticks stay absolute");
    flags.text("--csv", run.csv, "FILE", "Write each unit's life, mana, buffs and stats over time");
    flags.number("--csv-every", run.csv_every, 1, limits::tick, "Ticks between the rows of a unit");
    flags.plot(run.plot, "Draw the same as an SVG");
    flags.flag("--quiet", run.quiet, "Print only the closing line");
    flags.flag("--answers", run.answers, answers_help);
    flags.flag("--combat", run.combat, combat_help);
    flags.threads(run.threads);
    flags.data(all.common);
}

void add_sweep(Flags flags, AllOptions& all) {
    flags
        .text("scenario", all.sweep.scenario, "FILE",
              "JSON lines with `inspect` queries, or - for standard input")
        ->required();
    flags
        .text("--vary", all.sweep.vary, "ID.Column=VALUES",
              "A cell as for --set, and its values as 1,2,5 or FROM:TO:STEP")
        ->required();
    flags.text("--csv", all.sweep.csv, "FILE", "Write a row for each answer");
    flags.plot(all.sweep.plot, "Draw the answers against the value, as an SVG");
    flags.data(all.common);
}

void add_fight(Flags flags, AllOptions& all) {
    FightOptions& fight = all.fight;
    flags
        ->add_option(
            "what", fight.words,
            R"(A scenario, or two armies: "6 Footman, Paladin level 3 + Devotion Aura 2" vs "5 Grunt")")
        ->type_name("WHAT")
        ->required();
    flags.number("--trials", fight.trials, 1, limits::fight_trials,
                 "How often to play it, with seeds from --seed up");
    flags.number("--until", fight.until, 0, limits::tick, "The tick after which a trial is a draw");
    flags.text("--without", fight.without, "ID", "Also play it with this ability doing nothing");
    flags.text("--plot", fight.plot, "FILE", "Draw each side's mean life over time, as an SVG");
    flags.number("--threads", fight.threads, 0, limits::threads,
                 "0 is one for each core; results are the same");
    flags.data(all.common);
}

void add_replay(Flags flags, AllOptions& all) {
    flags.text("file", all.replay.file, "FILE", "A recording")->required();
    flags.tick("--from", all.replay.from, "The first tick to print");
    flags.tick("--until", all.replay.until, "The last tick to play");
    flags.flag("--quiet", all.replay.quiet, "Print only the closing line");
    flags.flag("--answers", all.replay.answers, answers_help);
    flags.flag("--combat", all.replay.combat, combat_help);
    flags.flag("--as-scenario", all.replay.as_scenario,
               "Print its commands as a scenario, in place of its events");
    flags.threads(all.replay.threads);
    flags.data(all.common);
}

void add_limits(Flags flags, ServerLimits& limit) {
    constexpr double many = 1e9;
    flags->option_defaults()->group("Limits");
    flags.number("--max-connections", limit.connections, 1, many, "Clients at once");
    flags.number("--max-message-bytes", limit.message_bytes, 256, 16 * limits::mebibyte,
                 "Of one request; otherwise 8 MiB for admins, 1 MiB for players and 64 KiB for others");
    flags.number("--max-batch-commands", limit.batch_commands, 1, many,
                 "In one batch; a player's has at most 5,000");
    flags.number("--max-queued-bytes", limit.queued_bytes, 1024, many, "Output that waits for one client");
    flags.number("--max-pinned-bytes", limit.pinned_bytes, limits::mebibyte, 4 * many,
                 "Memory that is held for all clients together");
    flags.number("--request-rate", limit.request_rate, 0, many,
                 "Requests a second for each token of an observer or a player; 0 is no limit");
    flags.number("--admin-request-rate", limit.admin_request_rate, 0, many,
                 "The same for an admin's token, and for each client of a server without tokens");
    flags.number("--work-rate", limit.work_rate, 0, many,
                 "Milliseconds of counted work a second for the commands of a player's token; 0 is no limit");
    flags.number("--admin-work-rate", limit.admin_work_rate, 0, many, "The same for an admin's token");
    flags.number("--max-lag", limit.lag_seconds, 0, many,
                 "Seconds that slow ticks may put a match behind before it is paused; 0 is no limit");
    flags.number("--max-summons", limit.summons, 0, limits::units,
                 "Units that one player has summoned in a match, living or dead");
    flags.number("--hello-timeout", limit.hello_seconds, 0.1, many, "Seconds to say hello");
    flags.number("--idle-timeout", limit.idle_seconds, 0.1, many,
                 "Seconds with no request and no subscription");
    flags.number("--stall-timeout", limit.stall_seconds, 0.1, many,
                 "Seconds without reading any of the output that waits");
    flags.number("--max-units", limit.units, 1, limits::units,
                 "In a match, beyond which clients cannot spawn");
    flags.number("--max-matches", limit.matches, 1, many, "Matches at once");
    flags.number("--max-guest-replays", limit.guest_replays, 0, many,
                 "Replays that observers and players have open at once; each token has an equal share");
    flags.number("--max-saves", limit.saves, 0, many, "Saves made by request");
    flags.number("--max-step-ticks", limit.step_ticks, 1, limits::tick, "Ticks in one step");
    flags.number("--max-view-work", limit.view_work, 0, many,
                 "For a match's filtered subscriptions together, in steps of about 20 ns a tick");
    flags.number("--resume-ticks", limit.resume_ticks, 1, many, "Frames kept for clients that resume or lag");
}

void add_serve(Flags flags, AllOptions& all) {
    ServeOptions& serve = all.serve;
    flags.text("--config", serve.config, "FILE", "TOML whose keys are these flags; flags win")
        ->configurable(false);
    flags.text("--listen", serve.listen, "HOST:PORT", "The TCP protocol; port 0 takes a free one");
    flags.text("--http", serve.http, "HOST:PORT",
               "The viewer, WebSocket, health and metrics (127.0.0.1:7451), or off");
    flags.text("--scenario", serve.scenario, "FILE",
               "Drive the match by a scenario; with none and no data, the demo");
    flags.flag("--repeat", serve.repeat, "After the scenario's last tick, go round again from its tick 1");
    flags.flag("--empty", serve.empty, "Start the demo data with no scenario");
    flags.text("--replay", serve.replay, "FILE", "Drive the match by a recording");
    flags.text("--load", serve.load, "FILE", "Start from a save");
    flags.flag("--step", serve.step, "Play ticks only when a client asks");
    flags.number("--speed", serve.speed, limits::least_speed, limits::most_speed, "Times real time");
    flags.text("--record", serve.record, "FILE", "Record the default match");
    flags.text("--journal", serve.journal, "DIR", "Make matches durable, and resume those that are there");
    flags.flag("--resume", serve.resume,
               "Go on with the journal's matches, though they began with other inputs");
    flags.flag("--fresh", serve.fresh, "Set the journal's matches aside in a subfolder, and start anew")
        ->configurable(false);  // In a config it would act at every restart.
    flags.text("--saves", serve.saves, "DIR",
               "Where saves made by request go; otherwise with the journal, or in memory");
    flags.text("--replays", serve.replays, "DIR",
               "A library of recordings, which clients list, play and add to");
    flags.threads(serve.threads);
    flags.number("--server-threads", serve.server_threads, 0, limits::threads,
                 "That matches and clients share; 0 chooses");
    flags.text("--log-level", serve.log_level, "LEVEL", "The least that is logged")
        ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}));
    flags.flag("--log-json", serve.log_json, "Log JSON lines");
    flags.flag(
        "--end-with-input", serve.end_with_input,
        "Shut down when standard input closes, so that the server ends with the program that started it");
    flags.flag("--agones", serve.agones, "Report to the Agones sidecar, and start the match once allocated");
    flags.number("--agones-idle-timeout", serve.agones_idle_seconds, 0, 1e9,
                 "Seconds with no clients after which an allocated server ends; 0 is never");
    flags->option_defaults()->group("Access");
    flags.text("--tokens", serve.tokens, "FILE", "Roles and their tokens, as also in AURASIM_TOKENS");
    flags.flag("--show-unseen,!--hide-unseen", serve.limits.shows_unseen,
               "Tell players of others' hidden and invisible units, orders and items");
    flags.text("--tls-cert", serve.tls_certificate, "FILE",
               "A PEM certificate chain; both ports then speak TLS");
    flags.text("--tls-key", serve.tls_key, "FILE", "Its private key");
    flags.flag("--allow-plaintext", serve.allow_plaintext,
               "Take tokens on a public address without TLS, as behind a proxy that ends TLS");
    flags.list("--allow-host", serve.allowed_hosts, "NAME", "A name by which the HTTP port is reached");
    flags.list("--allow-origin", serve.allowed_origins, "URL",
               "Another site whose pages may open a WebSocket");
    flags.data(all.common);
    add_limits(flags, serve.limits);
}

void add_watch(Flags flags, AllOptions& all) {
    flags.connection(all.watch);
    flags.tick("--until", all.watch.until, "End after this tick");
    flags->add_option("--region", all.watch.region, "Only units within this rectangle")
        ->type_name("MIN_X,MIN_Y,MAX_X,MAX_Y")
        ->delimiter(',')
        ->allow_extra_args(false);
    flags.list("--owner", all.watch.owners, "PLAYER", "Only this player's units; repeatable");
    flags.list("--unit", all.watch.units, "ID", "Only this unit; repeatable");
    flags.flag("--combat", all.watch.combat, combat_help);
    flags.json(all.common);
}

void add_send(Flags flags, AllOptions& all) {
    flags
        ->add_option("lines", all.send.inputs,
                     "Scenario lines or requests as JSON, or files of them; with none, standard input")
        ->type_name("LINE");
    flags.connection(all.send);
    flags.json(all.common);
}

void add_audit(Flags flags, AllOptions& all) {
    flags.text("id", all.id, "ID", "An id such as AHad, or a name such as \"Devotion Aura\"")->required();
    flags.data(all.common);
}

void add_auras(Flags flags, AllOptions& all) {
    flags.text("aura", all.id, "ID",
               "Only the auras with this id or name, or else those of such a unit or item");
    flags.flag("--all", all.all_auras,
               "Every rank and carrier, and with --map also the auras that it does not use");
    flags.data(all.common);
}

void add_compare(Flags flags, AllOptions& all) {
    flags.text("old", all.a, "PATH", "Game data or a map, on top of any --data")->required();
    flags.text("new", all.b, "PATH", "Another")->required();
    flags.data(all.common);
}

void add_lint(Flags flags, AllOptions& all) {
    flags.flag("--all", all.lint.all, "List every finding, not only the first few of each kind");
    flags.flag("--strict", all.lint.strict, "Warnings, those of loading too, also give exit status 1");
    flags.text("--accept", all.lint.accept, "FILE",
               "Leave out the findings that this file lists, each as CHECK ID");
    flags.flag("--as-accepted", all.lint.as_accepted, "Print the errors and warnings as lines for that file");
    flags.data(all.common);
}

void add_diff(Flags flags, AllOptions& all) {
    flags.text("a", all.a, "FILE", "A recording or a save")->required();
    flags.text("b", all.b, "FILE", "Another")->required();
    flags.data(all.common);
}

void add_health(Flags flags, AllOptions& all) {
    flags.text("--http", all.health.http, "HOST:PORT", "The server's HTTP port");
    flags.flag("--tls", all.health.tls, "Ask only with TLS; otherwise that is tried second");
}

struct Subcommand {
    const char* name;
    const char* help;
    void (*add_flags)(Flags, AllOptions&);
    Exit (*run)(const AllOptions&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"run", "Play a scenario at full speed", add_run,
     [](const AllOptions& all) { return run_scenario(all.common, all.run); }},
    {"sweep", "Play a scenario once for each value of a cell", add_sweep,
     [](const AllOptions& all) { return sweep(all.common, all.sweep); }},
    {"fight", "Play a fight many times: who wins, and what each ability is worth", add_fight,
     [](const AllOptions& all) { return fight(all.common, all.fight); }},
    {"replay", "Play a recording and check its hashes", add_replay,
     [](const AllOptions& all) { return replay_recording(all.common, all.replay); }},
    {"serve", "Run the dedicated server", add_serve,
     [](const AllOptions& all) { return serve(all.common, all.serve); }},
    {"watch", "Follow a server's events", add_watch,
     [](const AllOptions& all) { return watch(all.common, all.watch); }},
    {"send", "Send a server lines and print its answers", add_send,
     [](const AllOptions& all) { return send_lines(all.common, all.send); }},
    {"map", "Show what a map starts with, once its script has run",
     [](Flags flags, AllOptions& all) { flags.data(all.common); },
     [](const AllOptions& all) { return describe_map(all.common); }},
    {"auras", "List the auras, what they give and who carries them", add_auras,
     [](const AllOptions& all) { return print_auras(all.common, all.id, all.all_auras); }},
    {"compare", "Show what differs between two patches or two maps", add_compare,
     [](const AllOptions& all) { return compare_data(all.common, all.a, all.b); }},
    {"audit", "Show an ability, unit, item, upgrade or buff as the rules see it", add_audit,
     [](const AllOptions& all) { return audit_object(all.common, all.id); }},
    {"lint", "Find what is wrong or surprising in the data or a map", add_lint,
     [](const AllOptions& all) { return lint_data(all.common, all.lint); }},
    {"diff", "Find where two recordings or saves part", add_diff,
     [](const AllOptions& all) { return diff_files(all.common, all.a, all.b); }},
    {"health", "Ask a server whether it is healthy", add_health,
     [](const AllOptions& all) { return check_health(all.health); }},
});

Action printing(std::string text) {
    return [text = std::move(text)] {
        write_output(text);
        return Exit::done;
    };
}

/// Refuses the first word that no flag took.
void refuse_leftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining(true);
    if (leftovers.empty()) return;
    const CLI::App* command = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
    std::vector<std::string> known;
    for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
    for (const CLI::App* each : command->get_subcommands({})) known.push_back(each->get_name());
    const std::string word = leftovers.front().substr(0, leftovers.front().find('='));
    const std::string hint = suggest(word, known);
    throw InputError(fmt::format("unexpected argument {}{}", quote(word),
                                 hint.empty() ? fmt::format("; see `aurasim {}--help`",
                                                            command == &app ? "" : command->get_name() + " ")
                                              : hint));
}

}  // namespace

Action parse_command_line(std::vector<std::string> arguments) {
    const auto all = std::make_shared<AllOptions>();
    CLI::App app("A deterministic server for Warcraft III's auras, spells and fights.", "aurasim");
    app.set_version_flag("--version", "aurasim " AURASIM_VERSION);
    app.footer(
        "Exit status: 0 done; 1 done, but with a rejected command, a failed expectation, a mismatch,\n"
        "a difference or a lint error; 2 could not start or go on.");
    app.require_subcommand(0, 1)->allow_extras()->get_formatter()->column_width(34);
    for (const Subcommand& each : subcommands) {
        each.add_flags(Flags(app.add_subcommand(each.name, each.help)), *all);
    }

    // Flags may also come before the subcommand.
    const auto first = std::ranges::find_if(arguments, [](const std::string& word) {
        return std::ranges::find(subcommands, word, &Subcommand::name) != subcommands.end();
    });
    if (first != arguments.end()) std::rotate(arguments.begin(), first, first + 1);
    std::ranges::reverse(arguments);
    try {
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return printing(app.help());
    } catch (const CLI::CallForVersion& version) {
        return printing(fmt::format("{}\n", version.what()));
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    refuse_leftovers(app);
    if (app.get_subcommands().empty()) {
        throw InputError("name a subcommand, such as `aurasim serve` or `aurasim run`; see `aurasim --help`");
    }
    CLI::App& command = *app.get_subcommands().front();
    if (!all->serve.config.empty()) apply_config_file(command, all->serve.config);
    return [all, run = std::ranges::find(subcommands, command.get_name(), &Subcommand::name)->run] {
        return run(*all);
    };
}

}  // namespace aurasim
