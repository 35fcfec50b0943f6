// The checks for spells, pulses and upgrades.
#include <fmt/format.h>

#include <set>

#include "sim/analysis/lint_report.hpp"
#include "sim/analysis/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/model/spells.hpp"
#include "sim/rules/columns.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

/// A fault that several ranks share is told once.
class ActiveLinter {
public:
    ActiveLinter(LintReport& report, const Ability& ability) : report_(report), ability_(ability) {}

    void check_rank(int number) {
        const Rank& rank = ability_.ranks.at(static_cast<std::size_t>(number - 1));
        const AbilityRow* row = find_ability_row(ability_.code);
        if (row == nullptr) return;
        if (row->has<part::Summon>()) check_summon(number, rank);
        if (uses_its_mask(*row, rank)) check_mask(number, rank);
        part::for_each_outcome<part::GiveBuff>(row->outcomes, [&](const part::GiveBuff& buff) {
            for (const part::GiveBuff::Change& change : buff.stats) check_fraction(number, rank, change);
        });
    }

private:
    void note(Check check, const Field& field, const std::string& message) {
        if (told_.insert(message).second) report_.add(check, ability_.id, field, message);
    }

    void check_summon(int number, const Rank& rank) {
        if (report_.rules().unit(rank.unit) != nullptr) return;
        note(Check::names_nothing, report_.data().rank_cell(ability_.id, "UnitID", number),
             fmt::format("its UnitID, {}, is no unit type", quote(rank.unit.text())));
    }

    /// A short buff may give much more than an aura does: a Scroll of Speed gives +200%. So only a user's own
    /// value is suspect, and only from 5 on.
    void check_fraction(int number, const Rank& rank, const part::GiveBuff::Change& change) {
        const Amount value = change.amount.of(rank);
        if (change.amount.from != part::Number::From::data || !looks_like_percentage(change.stat, {value}))
            return;
        const Field cell = data_of(report_.data(), ability_.id, change.amount.slot, number);
        if (!is_users_own(cell) || value.magnitude() < Amount::whole(5).raw()) return;
        const Amount typed = rank.data.at(change.amount.slot);
        note(Check::percent_as_fraction, cell,
             fmt::format("{} is {}, so it gives {}; did you mean {}?", data_columns.at(change.amount.slot),
                         typed.text(), describe_amount(change.stat, value),
                         typed.scaled(one, Amount::whole(100)).text()));
    }

    void check_mask(int number, const Rank& rank) {
        const Field mask = mask_of(report_.data(), ability_.id, number);
        std::vector<std::string> unknown;
        parse_words(mask.text, &unknown);
        for (const std::string& word : unknown) {
            note(Check::unknown_mask_word, mask,
                 fmt::format("the mask has {}{}", quote(word), suggest(word, all_mask_words())));
        }
        if ((rank.mask & trait::none) != 0) return;  // That is how a map says that it wants no target.
        if (const std::string_view why = contradiction_in(rank.mask); !why.empty()) {
            note(Check::impossible_mask, mask, fmt::format("the mask {} {}", quote(mask.text), why));
        }
    }

    LintReport& report_;
    const Ability& ability_;
    std::set<std::string> told_;
};

}  // namespace

void lint_spells(LintReport& report) {
    const Definitions& all = report.rules().definitions();
    for (const Ability& ability : all.abilities) {
        if (!report.covers(ObjectKind::ability, ability.id)) continue;
        ActiveLinter linter(report, ability);
        for (int rank = 1; rank <= std::ssize(ability.ranks); ++rank) linter.check_rank(rank);
    }
    for (const Upgrade& upgrade : all.upgrades) {
        for (const UpgradeEffect& effect : upgrade.effects) {
            if (find_upgrade_effect(effect.kind)->bonus != nullptr ||
                report.rules().ability(effect.ability) != nullptr || (!effect.base && !effect.per_level))
                continue;
            report.add(Check::names_nothing, ObjectKind::upgrade, upgrade.id, {},
                       fmt::format("its effect {} names {}, which is no ability", effect.kind.text(),
                                   quote(effect.ability.text())));
        }
    }
}

}  // namespace aurasim
