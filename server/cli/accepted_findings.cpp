#include "server/cli/accepted_findings.hpp"

#include <fmt/format.h>

#include "server/runtime/log.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

/// An id as a line spells it.
std::string spelling_of(Rawcode id) {
    return std::string(trim(printable(id.text())));
}

}  // namespace

AcceptedFindings::AcceptedFindings(std::string path) : path_(std::move(path)) {
    std::string bytes = read_file(path_, limits::config_bytes);
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty())
        throw InputError(fmt::format("{}: not a list of accepted findings: it is {}", path_, kind));
    const std::string text = decode_text_file(path_, std::move(bytes));
    const std::vector<std::string> checks = names_of_checks();
    for (LineReader reader(text); reader.next();) {
        const std::string_view line = trim(reader.line());
        if (line.empty() || line.starts_with('#')) continue;
        const std::string check(line.substr(0, line.find_first_of(" \t")));
        const std::string_view rest = trim(line.substr(check.size()));
        const std::string id(trim(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#")))));
        const auto fail = [&](std::string_view cause) {
            throw InputError(fmt::format("{}:{}: {}", path_, reader.number(), cause));
        };
        if (std::ranges::count(checks, check) == 0)
            fail(fmt::format("there is no check {}{}", quote(check), suggest(check, checks)));
        if (id.empty() || (id.size() > 4 && id.find_first_of(" \t,") != std::string::npos))
            fail("write one check and one id, such as: weaker-rank A042  # why it is meant");
        entries_.try_emplace({check, id}, Entry{reader.number()});
    }
}

std::size_t AcceptedFindings::remove_from(FindingGroup& group) {
    return std::erase_if(group.findings, [&](const Finding& finding) {
        const auto entry = entries_.find({std::string(group.check), spelling_of(finding.id)});
        if (entry != entries_.end()) entry->second.is_used = true;
        return entry != entries_.end();
    });
}

void AcceptedFindings::warn_of_unused() const {
    for (const auto& [key, entry] : entries_) {
        if (!entry.is_used)
            log::warning(fmt::format("{}:{}: {} finds nothing in {}, so the line can go", path_, entry.line,
                                     key.first, quote(key.second)));
    }
}

std::string AcceptedFindings::line_for(const FindingGroup& group, const Finding& finding) {
    return fmt::format("{} {}  # {}{}{}", group.check, spelling_of(finding.id), finding.name,
                       finding.name.empty() ? "" : ": ", finding.message);
}

}  // namespace aurasim
