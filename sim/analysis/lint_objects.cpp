// The checks of units, of abilities that are no auras, and of the map's object files.

#include "sim/analysis/lint_report.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/table.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/families.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aurasim {
namespace {

/// One finding for each object and check, which names all its fields.
void lint_oddities(LintReport& report) {
    constexpr std::array checks{Check::unknown_field, Check::foreign_field, Check::custom_base};
    std::map<std::tuple<Check, ObjectKind, Rawcode>, std::pair<std::string_view, std::vector<std::string>>>
        found;
    for (const GameData::Oddity& each : report.data().oddities()) {
        auto& [file, messages] = found[{checks.at(static_cast<std::size_t>(each.sort)), each.kind, each.id}];
        file = each.file;
        messages.push_back(each.message);
    }
    for (const auto& [key, told] : found) {
        const auto [check, kind, id] = key;
        report.add_as_it_is(check, kind, id, std::string(told.first),
                            fmt::format("{}", fmt::join(told.second, "; ")));
    }
}

void lint_regeneration(LintReport& report, const UnitType& type) {
    if (type.regen_type != RegenType::none || type.life_regen <= zero) return;
    const Field rate = report.data().cell(ObjectKind::unit, type.id, "regenHP");
    // A map may well switch a stock unit's regeneration off.
    if (is_users_own(rate))
        report.add(Check::regeneration_is_off, ObjectKind::unit, type.id, rate,
                   fmt::format("regenHP is {}, and regenType is none", type.life_regen.text()));
}

/// For abilities other than auras, simulated or not: ranks that were added and never filled in.
void lint_added_ranks(LintReport& report, const Ability& ability) {
    const Field levels = report.data().cell(ObjectKind::ability, ability.id, "levels");
    if (!is_users_own(levels) || find_family(ability.code) != nullptr) return;
    const auto has_data = [&](int rank, bool only_own) {
        return std::ranges::any_of(data_columns, [&](std::string_view stem) {
            const Field field = report.data().rank_cell(ability.id, stem, rank);
            return only_own
                       ? is_users_own(field)
                       : field && Amount::parse(trim(field.text)) != zero && !is_no_value(trim(field.text));
        });
    };
    if (!has_data(1, false)) return;
    std::vector<std::string> empty;
    for (int rank = 2; rank <= ability.levels; ++rank) {
        if (!has_data(rank, false) && !has_data(rank, true)) empty.push_back(std::to_string(rank));
    }
    if (!empty.empty())
        report.add(Check::empty_rank, ability.id, levels,
                   fmt::format("{} {}: no Data value, though rank 1 has one",
                               empty.size() == 1 ? "rank" : "ranks", first_of(empty, 10)));
}

}  // namespace

void lint_objects(LintReport& report) {
    lint_oddities(report);
    for (const UnitType& type : report.rules().definitions().units) lint_regeneration(report, type);
    for (const Ability& ability : report.rules().definitions().abilities) lint_added_ranks(report, ability);
}

}  // namespace aurasim
