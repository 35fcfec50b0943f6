#include "sim/rules/unknown_ids.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

template <class Row>
std::string not_among(const std::vector<Row>& rows, std::string_view noun, std::string_view typed) {
    if (typed.empty()) return fmt::format("no {} is named", noun);
    const std::string unknown = fmt::format("the data has no {} {}", noun, quote(typed));
    std::vector<std::string> ids;
    ids.reserve(rows.size());
    for (const Row& row : rows) {
        if (same_ignoring_case(row.name, typed)) {
            return fmt::format("{}; did you mean {}, the id of {}?", unknown, quote(row.id.text()), row.name);
        }
        ids.push_back(row.id.text());
    }
    return unknown + suggest(typed, ids);
}

}  // namespace

std::string unknown_id(const Ruleset& rules, IdKind kind, std::string_view typed) {
    const Definitions& all = rules.definitions();
    if (kind == IdKind::unit) return not_among(all.units, "unit type", typed);
    if (kind == IdKind::buff) return not_among(all.buffs, "simulated buff", typed);
    if (kind == IdKind::upgrade && all.predates_spells) {
        return "this world carries rules from before research was simulated; start a new one from the game "
               "data";
    }
    if (kind == IdKind::upgrade) return not_among(all.upgrades, "upgrade", typed);
    return kind == IdKind::ability ? not_among(all.abilities, "ability", typed)
                                   : not_among(all.items, "item", typed);
}

}  // namespace aurasim
