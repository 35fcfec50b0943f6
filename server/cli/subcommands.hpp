#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/output/plot_options.hpp"
#include "server/runtime/server_limits.hpp"
#include "sim/rules/switches.hpp"

/// Each subcommand is a function of its options, in a file of its name. They throw InputError.
namespace aurasim {

enum class Exit : std::uint8_t {
    done = 0,
    with_findings =
        1,  ///< A rejected command, a failed expectation, a mismatch, a difference or a lint error.
    could_not = 2,
};

struct CommonOptions {
    std::vector<std::string> data;
    std::string map, chapter, language, data_set;
    std::vector<std::string> overrides;
    std::optional<int> players;
    std::optional<std::string> stacking;
    std::optional<std::uint64_t> seed;
    std::array<bool, switch_rows.size()> switches_on{};  ///< One for each row.
    bool openrealm = false;
    bool no_script = false;
    bool json = false;

    [[nodiscard]] bool uses_demo() const { return data.empty() && map.empty(); }
};

struct RunOptions {
    std::string scenario;
    std::optional<Tick> until;
    std::string record, save, load, csv;
    Tick csv_every = 1;
    PlotOptions plot;
    bool quiet = false;
    bool answers = false;
    bool combat = false;
    unsigned threads = 1;
};
Exit run_scenario(const CommonOptions& common, const RunOptions& options);

struct SweepOptions {
    std::string scenario, vary, csv;
    PlotOptions plot;
};
Exit sweep(const CommonOptions& common, const SweepOptions& options);

struct FightOptions {
    std::vector<std::string> words;  ///< A scenario, or two armies.
    std::uint32_t trials = 1000;
    Tick until = 6000;
    std::string without, plot;
    unsigned threads = 0;  ///< 0 for one on each core.
};

Exit fight(const CommonOptions& common, const FightOptions& options);

struct ReplayOptions {
    std::string file;
    std::optional<Tick> from, until;
    bool as_scenario = false;
    bool quiet = false;
    bool answers = false;
    bool combat = false;
    unsigned threads = 1;
};
Exit replay_recording(const CommonOptions& common, const ReplayOptions& options);

struct ServeOptions {
    std::string listen = "127.0.0.1:7450";
    std::string http;
    std::string config, scenario, replay, load, record, journal, saves, replays, tokens, tls_certificate,
        tls_key;
    bool resume = false;
    bool fresh = false;
    bool empty = false;
    bool repeat = false;
    bool step = false;
    double speed = 1;
    unsigned threads = 1;
    unsigned server_threads = 0;
    std::vector<std::string> allowed_hosts, allowed_origins;
    std::string log_level = "info";
    bool log_json = false;
    bool allow_plaintext = false;
    bool end_with_input = false;
    bool agones = false;
    double agones_idle_seconds = 60;
    ServerLimits limits;
};
Exit serve(const CommonOptions& common, const ServeOptions& options);

struct ConnectOptions {
    std::string connect = "127.0.0.1:7450";
    std::string match, token_file, tls_authority;
    bool tls = false;
    bool allow_plaintext = false;
};

struct WatchOptions : ConnectOptions {
    std::optional<Tick> until;
    std::vector<double> region;
    std::vector<int> owners;
    std::vector<std::uint32_t> units;
    bool combat = false;
};
Exit watch(const CommonOptions& common, const WatchOptions& options);

struct SendOptions : ConnectOptions {
    std::vector<std::string> inputs;
};
Exit send_lines(const CommonOptions& common, const SendOptions& options);

Exit describe_map(const CommonOptions& common);
Exit audit_object(const CommonOptions& common, const std::string& id);

Exit print_auras(const CommonOptions& common, const std::string& id_or_name, bool all);
Exit compare_data(const CommonOptions& common, const std::string& old_path, const std::string& new_path);

struct LintOptions {
    bool all = false;
    bool strict = false;
    std::string accept;
    bool as_accepted = false;
};
Exit lint_data(const CommonOptions& common, const LintOptions& options);

Exit diff_files(const CommonOptions& common, const std::string& a, const std::string& b);

struct HealthOptions {
    std::string http = "127.0.0.1:7451";
    bool tls = false;
};
Exit check_health(const HealthOptions& options);

}  // namespace aurasim
