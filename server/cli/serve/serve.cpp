#include <fmt/format.h>

#include <csignal>

#include "server/cli/inputs.hpp"
#include "server/cli/serve/journal_origin.hpp"
#include "server/cli/serve/record_option.hpp"
#include "server/cli/serve/serve_network.hpp"
#include "server/output/output.hpp"
#include "server/record/disk/disk.hpp"
#include "server/runtime/embedded.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

void check_combination(const ServeOptions& options) {
    const auto others = {std::pair("--scenario", &options.scenario), std::pair("--load", &options.load),
                         std::pair("--record", &options.record), std::pair("--journal", &options.journal)};
    for (const auto& [flag, value] : others) {
        if (!options.replay.empty() && !value->empty()) {
            throw InputError(
                fmt::format("--replay plays a recording as it is, so it cannot go with {}", flag));
        }
    }
    if (options.resume && options.fresh) throw InputError("--resume and --fresh exclude each other");
    if ((options.resume || options.fresh) && options.journal.empty())
        throw InputError("--resume and --fresh say what to do with a journal, so they need --journal");
    if (options.tls_certificate.empty() != options.tls_key.empty()) {
        throw InputError("--tls-cert and --tls-key go together");
    }
}

std::unique_ptr<Playback> open_playback(const CommonOptions& common, const std::string& path) {
    auto playback = std::make_unique<Playback>(BlockIndex(open_for_reading(path)));
    playback->refuse_if_damaged();
    for (const std::string& warning : playback->warnings()) log::warning(warning);
    note_carried_rules(common, path, *playback->rules());
    return playback;
}

/// Empty if saves are kept in memory only.
std::string saves_folder(const ServeOptions& options) {
    if (!options.saves.empty() || options.journal.empty()) return options.saves;
    return (std::filesystem::path(options.journal) / "saves").string();
}

void announce(const Server& server, bool tls) {
    std::string lines = fmt::format("listening on {}\n", server.address().text());
    if (const auto http = server.http_address()) {
        lines += fmt::format("viewer at {}://{}/\n", tls ? "https" : "http", http->text());
    }
    write_output(lines);
    flush_output();
}

}  // namespace

Exit serve(const CommonOptions& common, const ServeOptions& options) {
    log::configure({options.log_level, options.log_json || common.json, true});
    // Until the server takes it, so that an early one does not kill the process.
    static_cast<void>(std::signal(SIGHUP, SIG_IGN));
    check_combination(options);
    check_distinct_files({options.record}, {options.config, options.scenario, options.load, options.tokens,
                                            options.tls_certificate, options.tls_key, common.map});
    Lobby::Setup setup{{}, options.limits, read_tokens(options)};
    if (setup.tokens.are_required() && setup.tokens.empty())
        throw InputError(fmt::format("{} holds no token, so nobody could connect",
                                     options.tokens.empty() ? "AURASIM_TOKENS" : options.tokens));
    const NetworkOptions network = network_options(options, setup.tokens.are_required());
    // All that can fail comes before the journal is touched, so that a start that fails sets nothing aside.
    Server server(network);

    const std::string saves = saves_folder(options);
    const RecordingPlan recording = plan_recording(options.record, options.journal, saves);
    const std::shared_ptr<ReplayLibrary> library =
        options.replays.empty() ? nullptr
                                : std::make_shared<ReplayLibrary>(open_disk_folder(options.replays, false));
    if (!options.saves.empty()) setup.saves = open_disk_folder(saves, false);

    std::unique_ptr<Playback> playback;
    std::optional<Save> first;
    if (options.replay.empty()) {
        const bool demo =
            common.uses_demo() && options.scenario.empty() && options.load.empty() && !options.empty;
        Start start = open_start(common, options.scenario, options.load, demo);
        if (demo || options.repeat) start.scenario.repeat();
        std::shared_ptr<Folder> journal =
            options.journal.empty() ? nullptr : open_journal(common, options, start);
        setup.matches = {start.save.world.rules(),
                         std::make_shared<const Scenario>(std::move(start.scenario))};
        setup.matches.journal = std::move(journal);
        if (!options.load.empty()) setup.matches.start = std::make_shared<const Save>(start.save);
        first = std::move(start.save);
    } else {
        playback = open_playback(common, options.replay);
        setup.matches = {playback->rules()};
        setup.matches.replay = std::make_shared<const BlockIndex>(playback->index());
    }
    setup.matches.library = library;
    if (!saves.empty() && !setup.saves) setup.saves = open_disk_folder(saves, false);
    if (saves.empty() && options.replay.empty())
        log::info(
            "without --journal or --saves nothing is kept: matches and saves are lost when the server stops");

    Lobby& lobby = server.make_lobby(std::move(setup));
    const MatchOptions match{std::string(default_match), options.step, options.speed, options.threads,
                             options.agones};
    const std::shared_ptr<Match> opened =
        first ? lobby.factory().open(match, std::move(*first), true, MatchFactory::Resume::with_these_options,
                                     recording)
              : lobby.factory().replay(match, std::move(playback));
    log::info("rules: " + describe_rules(opened->world().rules()->switches()));
    lobby.open(opened);
    announce(server, !options.tls_certificate.empty());

    const Ending ending = server.run();
    if (ending == Ending::failed) return Exit::could_not;
    return ending == Ending::mismatch ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim
