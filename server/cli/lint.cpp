#include "sim/analysis/lint.hpp"

#include <fmt/format.h>

#include "aurasim/v1/report.pb.h"
#include "server/cli/accepted_findings.hpp"
#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

constexpr std::array<const char*, 3> severity_names{"error", "warning", "note"};

const char* name_of(Severity severity) {
    return severity_names.at(static_cast<std::size_t>(severity));
}

void print_json(const FindingGroup& group) {
    for (const Finding& finding : group.findings) {
        pb::Finding message;
        message.set_severity(name_of(group.severity));
        message.set_check(std::string(group.check));
        message.set_id(finding.id.text());
        message.set_name(finding.name);
        message.set_place(finding.place);
        message.set_message(finding.message);
        message.set_fix(std::string(group.fix));
        write_output(to_json(message) + '\n');
    }
}

void print_as_accepted(const FindingGroup& group) {
    if (group.severity == Severity::note) return;
    for (const Finding& finding : group.findings) print_line(AcceptedFindings::line_for(group, finding));
}

/// A large map has hundreds of these notes, which would bury the rest. So they become one.
void fold_unsimulated(FindingGroup& group) {
    constexpr std::size_t few = 5;
    if (group.check != "not-simulated" || group.findings.size() <= few) return;
    Finding& first = group.findings.front();
    first.message =
        fmt::format("it and {} more are not simulated; --all lists them", group.findings.size() - 1);
    group.findings.resize(1);
}

void print_findings(const FindingGroup& group, bool all) {
    const std::size_t first_few = group.severity == Severity::note ? 5 : 20;
    const std::size_t shown = all || group.severity == Severity::error
                                  ? group.findings.size()
                                  : std::min(first_few, group.findings.size());
    print_line(fmt::format("{}: {} [{}, {}]", name_of(group.severity), group.title, group.check,
                           group.findings.size()));
    print_line(fmt::format("  fix: {}", group.fix));
    for (const Finding& finding : std::span(group.findings).first(shown)) {
        print_line(fmt::format("  {}: {} ({})", name_and_id(finding.name, finding.id), finding.message,
                               finding.place));
    }
    std::vector<std::string> rest;
    for (const Finding& finding : std::span(group.findings).subspan(shown)) rest.push_back(finding.id.text());
    if (!rest.empty()) {
        print_line(fmt::format("  and {} more, which --all shows: {}", rest.size(), first_of(rest, 40)));
    }
    print_line("");
}

}  // namespace

Exit lint_data(const CommonOptions& common, const LintOptions& options) {
    AcceptedFindings accepted =
        options.accept.empty() ? AcceptedFindings() : AcceptedFindings(options.accept);
    std::array<std::size_t, severity_names.size()> counts{};
    std::size_t left_out = 0;
    const Game game = open_game(common);
    for (FindingGroup& group : lint(game)) {
        left_out += accepted.remove_from(group);
        if (!options.all) fold_unsimulated(group);
        counts.at(static_cast<std::size_t>(group.severity)) += group.findings.size();
        if (options.as_accepted) {
            print_as_accepted(group);
        } else if (!group.findings.empty()) {
            common.json ? print_json(group) : print_findings(group, options.all);
        }
    }
    accepted.warn_of_unused();
    const auto [errors, warnings, notes] = counts;
    const std::size_t load_warnings =
        game.warnings.messages().size() + (game.map ? game.map->script.errors.size() : 0);
    if (!common.json && !options.as_accepted) {
        print_line(fmt::format(
            "{}, {}, {}{}{}{}", counted(errors, "error"), counted(warnings, "warning"),
            counted(notes, "note"), common.map.empty() ? "" : " in what the map changes or places",
            options.accept.empty() ? "" : fmt::format("; {} accepted", left_out),
            load_warnings == 0 ? "" : fmt::format("; {} while loading", counted(load_warnings, "warning"))));
    }
    return errors != 0 || (options.strict && warnings + load_warnings != 0) ? Exit::with_findings
                                                                            : Exit::done;
}

}  // namespace aurasim
