#include <fmt/format.h>

#include <set>

#include "aurasim/v1/report.pb.h"
#include "server/cli/inputs.hpp"
#include "server/cli/variation.hpp"
#include "server/output/output.hpp"
#include "server/output/output_files.hpp"
#include "server/output/sweep_results.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "server/wire/scenario/playing.hpp"
#include "sim/load/game_loader.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

void check_size(const Scenario& scenario, std::size_t values) {
    const auto queries = static_cast<std::size_t>(std::ranges::count_if(
        scenario.lines(), [](const NumberedLine& each) { return each.line->has_inspect(); }));
    if (queries == 0) {
        throw InputError(fmt::format(
            R"({}: a sweep tabulates `inspect` answers, and it has none. Add a line such as {{"tick": 100, "inspect": {{"unit": 1}}}})",
            scenario.name()));
    }
    const auto check = [&](std::uint64_t each, std::uint64_t limit, const char* noun) {
        if (each * values <= limit) return;
        throw InputError(fmt::format("{}: {} values of {} {} each are past the limit of {} in all",
                                     scenario.name(), values, each, noun, limit));
    };
    check(queries, limits::sweep_rows, "answers");
    check(std::uint64_t{scenario.last_tick()} + 1, limits::sweep_ticks, "ticks");
}

std::string name_of_object(const Ruleset& rules, const std::string& cell) {
    const std::string typed = cell.substr(0, cell.find('.', 1));
    const Rawcode id = Rawcode::from_text(typed).value_or(Rawcode());
    if (rules.ability(id) != nullptr) return name_of(*rules.ability(id));
    if (rules.unit(id) != nullptr) return name_of(*rules.unit(id));
    if (rules.item(id) != nullptr) return name_of(*rules.item(id));
    return rules.upgrade(id) != nullptr ? name_of(*rules.upgrade(id)) : typed;
}

/// Plays the scenario with one value after another, and gathers the answers.
class SweepPlayer final : public TickListener {
public:
    SweepPlayer(const Scenario& scenario, const Variation& variation, bool json)
        : scenario_(scenario), variation_(variation), json_(json), results_(variation.cell) {}

    void play(const Game& game, Amount value) {
        // A map's commands depend on the rules, since it gives life as a share of the maximum.
        Scenario map;
        map.prepend(game.opening_commands());
        std::vector<NumberedLine> first_lines(map.lines().begin(), map.lines().end());
        std::ranges::copy_if(scenario_.lines_of(0), std::back_inserter(first_lines),
                             [](const NumberedLine& each) { return each.number != 0; });

        value_ = value;
        const double all_ticks =
            static_cast<double>(variation_.values.size()) * (scenario_.last_tick() + 1.0);
        for (World& world = world_.emplace(game.rules); world.tick() <= scenario_.last_tick();
             world.advance()) {
            play_tick(world, world.tick() == 0 ? first_lines : scenario_.lines_of(world.tick()), this);
            progress_(static_cast<double>(++ticks_played_) / all_ticks);
        }
    }

    [[nodiscard]] const SweepResults& results() const { return results_; }
    [[nodiscard]] bool has_failures() const { return !failed_lines_.empty(); }

    void on_events(const World& /*world*/, std::span<const Event> /*events*/) override {}

    void on_message(const pb::Event& message) override {
        if (message.has_rejected())
            fail(message.rejected().line(), "is rejected", message.rejected().reason());
        if (message.has_expect_failed())
            fail(message.expect_failed().line(), "fails", message.expect_failed().reason());
        if (!message.has_unit_state()) return;
        const World& world = world_.value();
        results_.add(value_, world.tick(), *world.rules(),
                     world.inspect(message.unit_state().unit()).value());
        if (!json_) return;
        pb::SweepRow row;
        row.set_value(value_.to_double());
        row.set_tick(world.tick());
        *row.mutable_unit_state() = message.unit_state();
        write_output(to_json(row) + '\n');
    }

private:
    void fail(std::uint32_t line, std::string_view how, const std::string& reason) {
        if (!failed_lines_.insert(line).second) return;
        log::warning(fmt::format("{}:{}: the line {}, first with {}={}: {}", scenario_.name(), line, how,
                                 variation_.cell, value_.text(), reason));
    }

    const Scenario& scenario_;
    const Variation& variation_;
    bool json_;
    SweepResults results_;
    std::optional<World> world_;
    Amount value_;
    std::set<std::uint32_t> failed_lines_;
    Progress progress_{"sweeping"};
    std::uint64_t ticks_played_ = 0;
};

}  // namespace

Exit sweep(const CommonOptions& common, const SweepOptions& options) {
    check_distinct_files({options.csv, options.plot.file}, {options.scenario, common.map});
    const Variation variation = parse_variation(options.vary);
    Scenario scenario = open_scenario(options.scenario);
    check_size(scenario, variation.values.size());

    GameLoader loader(game_options(common));
    const auto game_with = [&](Amount value) {
        loader.override_cell("--vary", fmt::format("{}={}", variation.cell, value.text()));
        return loader.compile();
    };
    const Game first = game_with(variation.values.front());
    check_game(common, first);
    add_map(first, scenario);

    OutputFiles files({{options.csv, OutputKind::csv}, {options.plot.file, OutputKind::plot}});
    SweepPlayer player(scenario, variation, common.json);
    // Of the later warnings, only those about a value that is cut to a limit are new.
    std::set told(first.warnings.messages().begin(), first.warnings.messages().end());
    player.play(first, variation.values.front());
    for (const Amount value : std::span(variation.values).subspan(1)) {
        const Game game = game_with(value);
        for (const std::string& warning : game.warnings.messages()) {
            if (told.insert(warning).second && warning.starts_with("--set:"))
                log::warning("--vary" + warning.substr(5));
        }
        player.play(game, value);
    }
    if (!common.json) player.results().print_table();
    flush_output();
    if (const auto file = files.at(options.csv)) file->append(player.results().csv());
    if (const auto file = files.at(options.plot.file))
        file->append(
            to_svg(player.results().chart(options.plot, name_of_object(*first.rules, variation.cell))));
    files.commit();
    return player.has_failures() ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim
