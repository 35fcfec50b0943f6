#pragma once

#include <string>
#include <vector>

#include "sim/load/game.hpp"

namespace aurasim {

/// An error is surely a mistake, and a warning probably is one. A note is only worth knowing.
enum class Severity : std::uint8_t { error, warning, note };

struct Finding {
    Rawcode id;  ///< The alias, or the unit or item that lists one.
    std::string name;
    std::string place;
    std::string message;
};

/// The findings of one check and one severity, which share their fix.
struct FindingGroup {
    std::string_view check;  ///< A stable name, such as `unknown-mask-word`.
    Severity severity = Severity::note;
    std::string_view title;
    std::string_view fix;
    std::vector<Finding> findings{};
};

/// What is wrong or surprising in the data's auras, worst first. With a map, only in what the map changed.
/// A finding about an aura that gives nothing, or that nothing carries, is a note whatever its check.
std::vector<FindingGroup> lint(const Game& game);

std::vector<std::string> names_of_checks();

}  // namespace aurasim
