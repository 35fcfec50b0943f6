#include "server/output/id_clashes.hpp"

#include <fmt/format.h>

#include <set>

#include "server/wire/commands.hpp"

namespace aurasim {

IdClashes::IdClashes(const Scenario& scenario) {
    std::set<UnitId> removed;
    for (const auto& [line, number] : scenario.lines()) {
        const UnitId id = line->spawn().unit();
        if (number == 0) {
            last_of_map_ = std::max(last_of_map_, id);
        } else if (last_of_map_ == 0) {
            return;
        } else if (line->has_remove()) {
            removed.insert(line->remove().unit());
        } else if (id != 0 && id <= last_of_map_ && !removed.contains(id)) {
            clashing_lines_[number] = id;
        }
    }
    if (clashing_lines_.empty()) return;
    const auto [number, id] = *clashing_lines_.begin();
    warning_ =
        fmt::format("{}:{}: unit {} cannot be spawned, and commands for it would act on the map's own. {}",
                    scenario.name(), number, id, advice());
}

std::string IdClashes::advice() const {
    UnitId round = 10;
    while (round <= last_of_map_) round *= 10;
    return fmt::format("The map uses the ids 1 to {}; give your units higher ids, such as {}, {} and so on",
                       last_of_map_, round + 1, round + 2);
}

void IdClashes::amend(const NumberedLine& line, pb::Event& message) {
    if (const auto clash = clashing_lines_.find(line.number);
        clash != clashing_lines_.end() && message.has_rejected()) {
        rejected_at_.emplace(clash->second, line.number);
        message.mutable_rejected()->mutable_reason()->append(". " + advice());
    }
    if (rejected_at_.empty() || !is_query(*line.line)) return;
    for (const UnitId unit : units_asked_about(*line.line)) {
        const auto rejected = rejected_at_.find(unit);
        if (rejected == rejected_at_.end()) continue;
        return message.mutable_rejected()->set_reason(
            fmt::format("unit {} is the map's, since the spawn of line {} was rejected. {}", unit,
                        rejected->second, advice()));
    }
}

}  // namespace aurasim
