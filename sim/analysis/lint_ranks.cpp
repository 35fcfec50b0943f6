// The checks that look at one aura, rank by rank.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/text.hpp"
#include "sim/model/reach.hpp"
#include "sim/rules/ability_fields.hpp"
#include "sim/rules/columns.hpp"

namespace aurasim {
namespace {

/// "rank 2", "ranks 1-3, 5".
std::string describe_ranks(const std::vector<int>& ranks) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, end = 0; first < ranks.size(); first = end) {
        for (end = first + 1; end < ranks.size() && ranks[end] == ranks[end - 1] + 1;) ++end;
        runs.push_back(end - first == 1 ? std::to_string(ranks[first])
                                        : fmt::format("{}-{}", ranks[first], ranks[end - 1]));
    }
    return fmt::format("{} {}", ranks.size() == 1 ? "rank" : "ranks", fmt::join(runs, ", "));
}

bool admits_some_type(const Ruleset& rules, const Aura& aura) {
    // Commands can make any unit a friend or an enemy, invulnerable, or one with mana.
    const Traits changeable = trait::vulnerable | trait::invulnerable | trait::relations | trait::not_self;
    const TargetFilter filter(aura.mask & ~changeable, aura.gift.refused & ~trait::no_mana);
    return std::ranges::any_of(rules.definitions().units,
                               [&](const UnitType& type) { return filter.admits(traits_of_type(type)); });
}

class RankLinter {
public:
    RankLinter(LintReport& report, const Ability& ability)
        : report_(report), data_(report.data()), ability_(ability) {}

    void run() {
        for (const Field& cell : data_.spreadsheet_errors(ability_.id)) {
            report_.add(Check::spreadsheet_error, ability_.id, cell,
                        fmt::format("{} is {}", cell.column, quote(cell.text)));
        }
        for (int rank = 1; rank <= ability_.levels; ++rank) {
            const Aura& aura = report_.rules().aura(*report_.rules().find_aura(ability_.id, rank));
            if (check_data(aura)) check_mask(aura);
            check_buff(aura);
        }
        for (const auto& [what, where] : found_) {
            report_.add(what.first, ability_.id, where.field,
                        ability_.levels == 1
                            ? what.second
                            : fmt::format("{}: {}", describe_ranks(where.ranks), what.second));
        }
    }

private:
    struct Where {
        Field field;
        std::vector<int> ranks;
    };

    /// The same finding at several ranks is told once.
    void note(Check check, const Aura& aura, const Field& field, std::string message) {
        std::vector<int>& ranks =
            found_.try_emplace({check, std::move(message)}, Where{field, {}}).first->second.ranks;
        if (ranks.empty() || ranks.back() != aura.rank) ranks.push_back(aura.rank);
    }

    bool check_data(const Aura& aura) {
        const Field area = data_.rank_cell(ability_.id, "Area", aura.rank);
        const auto has = [&](std::string_view stem) {
            return static_cast<bool>(data_.rank_cell(ability_.id, stem, aura.rank));
        };
        const bool has_data = std::ranges::any_of(std::span(data_columns).first(data_slots), has);
        const bool others_give = std::ranges::any_of(
            ability_.ranks, [](const Rank& rank) { return rank.data[data_a] || rank.data[data_b]; });
        if (!has_data && (others_give || !area)) {
            note(Check::empty_rank, aura, area,
                 area ? "no Data value, though other ranks have one" : "no Data value and no Area");
        } else if (aura.area <= zero) {
            note(Check::no_area, aura, area, fmt::format("Area is {}", aura.area.text()));
        }
        if (aura.rank > data_.rank_columns() && !has_own_column(aura.rank)) {
            note(Check::empty_rank, aura, {},
                 fmt::format("no values of its own, so it repeats rank {}", data_.rank_columns()));
        }
        return has_data || area || mask_of(data_, ability_.id, aura.rank);
    }

    [[nodiscard]] bool has_own_column(int rank) const {
        return std::ranges::any_of(std::array{"Area", "DataA", "DataB"}, [&](const char* stem) {
            return data_.rank_cell(ability_.id, stem, rank).column == fmt::format("{}{}", stem, rank);
        });
    }

    void check_mask(const Aura& aura) {
        const Field mask = mask_of(data_, ability_.id, aura.rank);
        std::vector<std::string> unknown;
        parse_words(mask.text, &unknown);
        for (const std::string& word : unknown) {
            note(Check::unknown_mask_word, aura, mask,
                 fmt::format("the mask has {}{}", quote(word), suggest(word, all_mask_words())));
        }

        if (aura.mask == 0) {
            note(Check::no_mask, aura, mask, "no mask");
        } else if (const std::string_view why = contradiction_in(aura.mask); !why.empty()) {
            note(Check::impossible_mask, aura, mask, fmt::format("the mask {} {}", quote(mask.text), why));
        } else if (!admits_some_type(report_.rules(), aura)) {
            note(Check::unmatched_mask, aura, mask, fmt::format("no unit type passes {}", quote(mask.text)));
        }
    }

    void check_buff(const Aura& aura) {
        const Field named = buff_of(data_, ability_.id, aura.rank, report_.rules().switches()).field;
        if (aura.buff && !data_.file(ObjectKind::buff).empty() && !data_.has(ObjectKind::buff, aura.buff)) {
            note(Check::buff_without_row, aura, named,
                 fmt::format("the buff {} has no row", aura.buff.text()));
        }
        const bool shows_art = aura.family->art != FamilyArt::none || report_.rules().switches().all_aura_art;
        if (!shows_art || aura.recipient_art != no_art) return;
        note(Check::buff_without_art, aura, named,
             aura.buff ? fmt::format("the buff {} has no Targetart", aura.buff.text())
                       : "no buff, and no Targetart of its own");
    }

    LintReport& report_;
    const GameData& data_;
    const Ability& ability_;
    std::map<std::pair<Check, std::string>, Where> found_;
};

}  // namespace

std::string_view contradiction_in(Traits mask) {
    if ((mask & (trait::alive | trait::dead)) == trait::dead) return "asks for dead, which no recipient is";
    if ((mask & trait::relations) == trait::self && (mask & trait::not_self) != 0) {
        return "asks for self alone, and for notself";
    }
    return {};
}

void lint_ranks(LintReport& report, const Ability& aura) {
    RankLinter(report, aura).run();
}

}  // namespace aurasim
