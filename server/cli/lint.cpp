#include "sim/analysis/lint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "aurasim/v1/report.pb.h"
#include "server/cli/inputs.hpp"
#include "server/cli/output.hpp"
#include "server/wire/json.hpp"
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

void print_group(const FindingGroup& group, bool all) {
    constexpr std::size_t first_few = 12;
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
        print_line(fmt::format("  and {} more, which --all shows: {}", rest.size(), fmt::join(rest, " ")));
    }
    print_line("");
}

}  // namespace

Exit lint_data(const CommonOptions& common, const LintOptions& options) {
    std::array<std::size_t, severity_names.size()> counts{};
    for (const FindingGroup& group : lint(open_game(common))) {
        counts.at(static_cast<std::size_t>(group.severity)) += group.findings.size();
        common.json ? print_json(group) : print_group(group, options.all);
    }
    const auto [errors, warnings, notes] = counts;
    if (!common.json) {
        print_line(fmt::format("{}, {}, {}{}", counted(errors, "error"), counted(warnings, "warning"),
                               counted(notes, "note"), common.map.empty() ? "" : " in what the map changed"));
    }
    return errors != 0 || (options.strict && warnings != 0) ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim
