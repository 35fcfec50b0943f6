#pragma once

#include <string>
#include <vector>

#include "sim/analysis/carriers.hpp"

namespace aurasim {

/// One value that the rules read, and where it came from.
struct AuditedValue {
    std::string name;
    std::string value;
    std::string column{};
    std::string place{};  ///< Empty when nothing supplies it.
    std::string note{};   ///< Which fallback gave it, or what it means.
};

struct AuditedRank {
    int rank = 1;
    Amount area;
    std::vector<std::string> mask;  ///< As authored, in lower case.
    std::vector<Amount> data;
    Rawcode buff;
    std::string gives;
    std::vector<AuditedValue> values;
};

struct Audit {
    enum class Kind : std::uint8_t { ability, unit, buff, item, upgrade };

    Kind kind = Kind::ability;
    Rawcode id;
    Rawcode code;  ///< Of an ability.
    std::string name;
    std::string summary;
    std::vector<AuditedValue> values;
    std::vector<AuditedRank> ranks;
    Carriage carriage{};      ///< Of an ability.
    std::string namesakes{};  ///< If it was found by its name, the other objects that the name fits.
};

/// An ability, a unit, an item, an upgrade or a buff, by its id or its name. Throws InputError if nothing
/// fits, or if several fit as well.
Audit audit(const Game& game, std::string_view id);

}  // namespace aurasim
