#include "sim/analysis/lint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/ability_fields.hpp"

namespace aurasim {
namespace {

FindingGroup describe(Check check) {
    using enum Severity;
    switch (check) {
        case Check::unknown_mask_word:
            return {"unknown-mask-word", error, "unknown mask words",
                    "correct or remove the word; it is ignored"};
        case Check::impossible_mask:
            return {"impossible-mask", error, "masks that no unit can pass",
                    "remove the word that rules everyone out"};
        case Check::unmatched_mask:
            return {"unmatched-mask", warning, "masks that no unit type in this data can pass",
                    "add the kinds that it should reach, such as ground and air; leave it if the aura only "
                    "marks its owner"};
        case Check::mistyped_code:
            return {"mistyped-code", warning, "codes that look like a slip for an aura family's",
                    "correct the code, which is case-sensitive; the ability is not simulated"};
        case Check::spreadsheet_error:
            return {"spreadsheet-error", warning, "spreadsheet errors in auras",
                    "type the value in; the cell counts as empty"};
        case Check::no_mask:
            return {"no-mask", warning, "auras with no mask, which reach enemies and buildings too",
                    "set targs, such as air,ground,friend,self,vuln,invu"};
        case Check::no_area:
            return {"no-area", note, "auras with no Area, which reach only their provider's own spot",
                    "set Area, unless the aura is for its owner alone"};
        case Check::empty_rank:
            return {"empty-rank", warning, "ranks with no data",
                    "fill in the rank's Data and Area, or lower levels"};
        case Check::buff_without_row:
            return {"buff-without-row", warning, "buffs with no row",
                    "add the buff to the buff table, or name one that exists in BuffID"};
        case Check::buff_without_art:
            return {"buff-without-art", note, "auras that show nothing on their recipients",
                    "set Targetart in the buff's profile section, or give the aura a BuffID that has art"};
        case Check::mixed_modes:
            return {"flat-and-percent-share-buff", warning, "flat and percent auras under one buff",
                    "give one of them a buff of its own: here they compare as amounts, while retail is "
                    "reported to mix up their values"};
        case Check::shared_buff:
            return {"shared-buff", note,
                    "different auras that share a buff, so that only the strongest counts",
                    "give each its own buff if they should add, and run with --stacking buff"};
        case Check::stacks_only_in_retail:
            return {"stacks-only-in-retail", note,
                    "aliases of one family with different buffs: they stack in retail, but not by family",
                    "run with --stacking buff to let them add, or give them one buff"};
        case Check::stacks_only_here:
            return {"stacks-only-here", warning,
                    "families that share a buff: they stack here, but not in retail",
                    "give each family its own buff"};
        case Check::unknown_ability:
            return {"unknown-ability", warning, "ids in ability lists with no row",
                    "correct the id or remove it from the list; it is skipped"};
        case Check::names_nothing:
            return {"names-nothing", warning, "spells and upgrades that name something which the data lacks",
                    "correct the id; until then that part does nothing"};
        case Check::not_simulated:
            return {"not-simulated", note,
                    "abilities in use that change life, mana, armor or speed, and are not simulated",
                    "results leave them out; base one on a simulated code if its effect matters here"};
        case Check::relies_on_buff_stacking:
            return {"relies-on-buff-stacking", warning, "the map relies on stacking by buff",
                    "run it with --stacking buff"};
    }
    return {};
}

void lint_list(LintReport& report, ObjectKind kind, Rawcode id, std::string_view column) {
    if (!report.covers(kind, id)) return;
    const Field list = report.data().cell(kind, id, column);
    std::vector<std::string> unknown;
    for (const Rawcode ability : ids_in(list)) {
        if (report.rules().ability(ability) == nullptr) unknown.push_back(ability.text());
    }
    if (!unknown.empty()) {
        report.add(Check::unknown_ability, kind, id, list,
                   fmt::format("{} names {}", column, fmt::join(unknown, ", ")));
    }
}

void lint_code(LintReport& report, const Ability& ability) {
    if (!ability.ranks.empty() || report.rules().ability(ability.code) != nullptr) return;
    const std::string typed = lower(ability.code.bytes());
    for (const Family& family : families()) {
        if (!std::ranges::is_permutation(typed, lower(family.code.bytes()))) continue;
        report.add(Check::mistyped_code, ability.id,
                   report.data().cell(ObjectKind::ability, ability.id, "code"),
                   fmt::format("its code is {}; did you mean {}?", ability.code.text(), family.code.text()));
    }
}

}  // namespace

void LintReport::add(Check check, ObjectKind kind, Rawcode id, const Field& field,
                     const std::string& message) {
    if (covers(kind, id)) add_anyway(check, kind, id, field, message);
}

void LintReport::add_anyway(Check check, ObjectKind kind, Rawcode id, const Field& field,
                            const std::string& message) {
    const std::string place = field.file.empty() ? data().place_of(kind, id) : field.place();
    findings_[check].push_back({id, name_of(data(), kind, id), valid_utf8(place), valid_utf8(message)});
}

std::vector<FindingGroup> LintReport::groups() && {
    std::vector<FindingGroup> all;
    for (auto& [check, findings] : findings_) {
        all.emplace_back(describe(check)).findings = std::move(findings);
    }
    std::ranges::stable_sort(all, {}, &FindingGroup::severity);
    return all;
}

std::vector<FindingGroup> lint(const Game& game) {
    LintReport report(game);
    const Definitions& all = game.rules->definitions();
    for (const Ability& ability : all.abilities) {
        if (find_family(ability.code) != nullptr && report.covers(ObjectKind::ability, ability.id)) {
            lint_ranks(report, ability);
        }
        lint_code(report, ability);
    }
    lint_stacking(report);
    lint_spells(report);
    lint_coverage(report);
    for (const UnitType& type : all.units) {
        for (const char* column : {"abilList", "heroAbilList"}) {
            lint_list(report, ObjectKind::unit, type.id, column);
        }
    }
    for (const Item& item : all.items) lint_list(report, ObjectKind::item, item.id, "abilList");
    return std::move(report).groups();
}

std::string buff_stacking_notice(const Game& game) {
    LintReport report(game);
    lint_stacking(report);
    for (const FindingGroup& group : std::move(report).groups()) {
        if (group.check != describe(Check::relies_on_buff_stacking).check) continue;
        const Finding& first = group.findings.front();
        return fmt::format(
            "the map gives auras such as {} a buff of their own so that they stack; here they do so only "
            "with --stacking buff or --retail",
            name_and_id(first.name, first.id));
    }
    return {};
}

}  // namespace aurasim
