#include "sim/analysis/lint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/words/aura_words.hpp"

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
        case Check::unknown_field:
            return {"unknown-field", warning, "fields that the game's data does not know",
                    "correct the field's id, or pass the data of the patch that the map was made with"};
        case Check::foreign_field:
            return {"foreign-field", warning,
                    "fields of another ability, which overwrite a value that means something else",
                    "remove the field, or base the ability on the one that has it"};
        case Check::custom_base:
            return {"custom-base", warning,
                    "objects that are based on another custom object, which the game does not make",
                    "base it on one of the game's own objects"};
        case Check::regeneration_is_off:
            return {"regeneration-is-off", warning, "life regeneration that never works",
                    "set regenType, the editor's Hit Points Regeneration Type, to always"};
        case Check::percent_as_fraction:
            return {"percent-as-fraction", warning, "fractions that look like a percentage",
                    "write 0.1 for 10%"};
        case Check::weaker_rank:
            return {"weaker-rank", warning, "ranks that are weaker than the one before", "check both values"};
        case Check::odd_area:
            return {"odd-area", warning, "an Area far from that of the ranks beside it",
                    "check it for a missing or an extra digit"};
        case Check::ranks_past_table:
            return {"ranks-past-table", note, "ranks that the ability table has no columns for",
                    "pass the map with --map: its war3map.w3a has their values"};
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
        case Check::stripped_rows:
            return {"stripped-rows", note, "stock objects that the tables lack and still name",
                    "nothing, if an optimiser dropped them as unused; they are skipped"};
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
        case Check::count: break;
    }
    return {};
}

/// The game's own ids that have the letters of a family's code. An optimised map drops their rows and still
/// uses them as codes.
constexpr std::array stock_look_alikes{"Acoa"_id, "Ahea"_id, "Aroa"_id, "Asal"_id, "Asla"_id};

void lint_code(LintReport& report, const Ability& ability) {
    if (!ability.ranks.empty() || report.rules().ability(ability.code) != nullptr) return;
    if (std::ranges::count(stock_look_alikes, ability.code) != 0) return;
    const std::string typed = lower(ability.code.bytes());
    std::vector<std::string> meant;
    for (const Family& family : families()) {
        if (std::ranges::is_permutation(typed, lower(family.code.bytes())))
            meant.push_back(family.code.text());
    }
    if (meant.empty()) return;
    report.add(
        Check::mistyped_code, ability.id, report.data().cell(ObjectKind::ability, ability.id, "code"),
        fmt::format("its code is {}; did you mean {}?", ability.code.text(), fmt::join(meant, " or ")));
}

}  // namespace

void LintReport::add(Check check, ObjectKind kind, Rawcode id, const Field& field,
                     const std::string& message) {
    if (covers(kind, id)) add_anyway(check, kind, id, field, message);
}

std::string_view LintReport::excuse(Rawcode ability) const {
    const Ability& row = *rules().ability(ability);
    const bool is_aura = find_family(row.code) != nullptr;
    bool gives = false;
    for (int rank = 1; is_aura && rank <= row.levels; ++rank)
        gives = gives || gives_something(rules().aura(rules().find_aura(ability, rank).value()));
    if (is_aura && !gives) return "it gives no amount, so it only marks";
    return carriers_.of(ability).may_be_used() ? "" : "nothing carries it";
}

void LintReport::add_anyway(Check check, ObjectKind kind, Rawcode id, const Field& field,
                            const std::string& message) {
    const bool is_blamed = !field.file.empty() && (!has_map() || is_users_own(field));
    const std::string place = is_blamed ? field.place() : data().place_of(kind, id);
    const Severity severity = describe(check).severity;
    const std::string_view why_harmless =
        kind == ObjectKind::ability && severity != Severity::note ? excuse(id) : "";
    findings_[{why_harmless.empty() ? severity : Severity::note, check}].push_back(
        {id, name_of(data(), kind, id), valid_utf8(place),
         valid_utf8(why_harmless.empty() ? message : fmt::format("{}; {}", message, why_harmless))});
}

void LintReport::add_as_it_is(Check check, ObjectKind kind, Rawcode id, const std::string& place,
                              const std::string& message) {
    findings_[{describe(check).severity, check}].push_back(
        {id, name_of(data(), kind, id), valid_utf8(place), valid_utf8(message)});
}

std::vector<FindingGroup> LintReport::groups() && {
    std::vector<FindingGroup> all;
    for (auto& [key, findings] : findings_) {
        FindingGroup& group = all.emplace_back(describe(key.second));
        group.severity = key.first;
        group.findings = std::move(findings);
    }
    return all;
}

std::vector<FindingGroup> lint(const Game& game) {
    LintReport report(game);
    for (const Ability& ability : game.rules->definitions().abilities) {
        if (find_family(ability.code) != nullptr && report.covers(ObjectKind::ability, ability.id)) {
            lint_ranks(report, ability);
        }
        lint_code(report, ability);
    }
    lint_stacking(report);
    lint_spells(report);
    lint_references(report);
    lint_objects(report);
    lint_coverage(report);
    return std::move(report).groups();
}

std::vector<std::string> names_of_checks() {
    std::vector<std::string> names;
    for (std::uint8_t check = 0; Check{check} != Check::count; ++check)
        names.emplace_back(describe(Check{check}).check);
    return names;
}

}  // namespace aurasim
