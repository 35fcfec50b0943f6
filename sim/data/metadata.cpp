#include "sim/data/metadata.hpp"

#include "sim/base/text.hpp"
#include "sim/rules/columns.hpp"

namespace aurasim {

std::string_view Metadata::path_for(ObjectKind kind) {
    switch (kind) {
        case ObjectKind::ability: return "Units/AbilityMetaData.slk";
        case ObjectKind::unit:
        case ObjectKind::item: return "Units/UnitMetaData.slk";
        case ObjectKind::buff: return "Units/AbilityBuffMetaData.slk";
        case ObjectKind::upgrade: return "Units/UpgradeMetaData.slk";
        default: return {};
    }
}

bool Metadata::is_for(ObjectKind kind, Rawcode field) const {
    if ((kind != ObjectKind::unit && kind != ObjectKind::item) || !table_.has_column("useItem"))
        return has(field);
    if (kind == ObjectKind::item) return number(field, "useItem") != 0;
    return number(field, "useUnit") != 0 || number(field, "useHero") != 0 ||
           number(field, "useBuilding") != 0;
}

std::string Metadata::column(Rawcode field, int level) const {
    std::string name(text(field, "field"));
    if (name.empty() || (repeats(field) && (level < 0 || level > limits::ranks))) return {};
    if (same_ignoring_case(text(field, "slk"), "Profile")) {
        if (name == missile_speed_key && number(field, "index") == 1)
            return std::string(second_missile_speed_key);
        return (repeats(field) && level > 1) || number(field, "index") > 0 ? "" : name;
    }
    if (const std::int64_t slot = number(field, "data"); slot > 0 && slot <= 26) {
        name += static_cast<char>('A' + slot - 1);
    }
    return repeats(field) ? name + std::to_string(std::max(level, 1)) : name;
}

bool Metadata::is_list_item(Rawcode field) const {
    return same_ignoring_case(text(field, "slk"), "Profile") && number(field, "index") == 0 &&
           same_ignoring_case(text(field, "type"), "string");
}

std::vector<Rawcode> Metadata::owners(Rawcode field) const {
    std::vector<Rawcode> ids;
    for (const std::string_view id : split_list(text(field, "useSpecific")))
        ids.push_back(Rawcode::from_bytes(id));
    return ids;
}

std::string_view Metadata::text(Rawcode field, std::string_view column) const {
    const Table::Cell* cell = table_.find(field, column);
    return cell == nullptr ? "" : trim(cell->text);
}

std::int64_t Metadata::number(Rawcode field, std::string_view column) const {
    return Amount::parse(text(field, column)).value_or(zero).floor();
}

}  // namespace aurasim
