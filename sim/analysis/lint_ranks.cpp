// The checks that look at one aura, rank by rank.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/analysis/lint_report.hpp"
#include "sim/analysis/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/model/reach.hpp"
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
        : report_(report), data_(report.data()), ability_(ability) {
        for (int rank = 1; rank <= ability.levels; ++rank)
            ranks_.push_back(&report.rules().aura(report.rules().find_aura(ability.id, rank).value()));
    }

    void run() {
        check_spreadsheet_errors();
        // Ranks past the table only repeat its last, so they have no faults of their own.
        const auto repeated =
            std::ranges::find_if(ranks_, [&](const Aura* aura) { return is_repeated(*aura); });
        for (const Aura* aura : std::span(repeated, ranks_.end())) {
            if (!is_repeated(*aura)) continue;
            note(levels().line != 0 && !report_.has_map() ? Check::ranks_past_table : Check::empty_rank,
                 aura->rank, {levels()},
                 fmt::format("no values of its own, so it repeats rank {}", data_.rank_columns()));
        }
        std::erase_if(ranks_, [&](const Aura* aura) { return is_repeated(*aura); });
        for (const Aura* aura : ranks_) {
            if (check_data(*aura)) check_mask(*aura);
            check_art(*aura);
        }
        const std::vector<Carrier> carriers = report_.carriers().of(ability_.id).carriers;
        const bool is_skill = std::ranges::count(carriers, Carrier::Via::skill, &Carrier::via) != 0;
        for (Slip& slip : find_slips(ranks_, is_skill)) {
            if (slip.check == Check::weaker_rank && found_.contains(Check::empty_rank)) continue;
            std::vector<Field> cells;
            cells.reserve(slip.cells.size());
            for (const auto& [stem, rank] : slip.cells) cells.push_back(cell(stem, rank));
            note(slip.check, slip.rank, cells, std::move(slip.message));
        }
        report();
    }

private:
    struct Found {
        Field field;
        std::map<std::string, std::vector<int>> ranks_by_message;
    };

    [[nodiscard]] Field cell(std::string_view stem, int rank) const {
        return data_.rank_cell(ability_.id, stem, rank);
    }
    [[nodiscard]] Field levels() const { return data_.cell(ObjectKind::ability, ability_.id, "levels"); }

    /// `suspects` are the cells that lead to the fault, the most likely first. The user's own is blamed. If a
    /// map changed none of them in a stock aura, the fault is the game's.
    void note(Check check, int rank, std::vector<Field> suspects, std::string message) {
        if (rank > 1) suspects.push_back(levels());
        const auto own = std::ranges::find_if(suspects, is_users_own);
        const bool is_stock = data_.base_of(ObjectKind::ability, ability_.id) == ability_.id;
        if (own == suspects.end() && report_.has_map() && is_stock) return;
        Found& found = found_.try_emplace(check, Found{own == suspects.end() ? suspects.front() : *own, {}})
                           .first->second;
        std::vector<int>& ranks = found.ranks_by_message[std::move(message)];
        if (ranks.empty() || ranks.back() != rank) ranks.push_back(rank);
    }

    /// One finding for each check, whatever the number of ranks.
    void report() {
        constexpr std::size_t most_told = 4;
        for (const auto& [check, found] : found_) {
            std::map<std::vector<int>, std::vector<std::string>> by_ranks;
            for (const auto& [message, ranks] : found.ranks_by_message) by_ranks[ranks].push_back(message);
            std::vector<std::string> parts;
            for (const auto& [ranks, messages] : by_ranks) {
                const std::string where = ability_.levels == 1 ? "" : describe_ranks(ranks) + ": ";
                parts.push_back(fmt::format("{}{}", where, fmt::join(messages, " and ")));
            }
            report_.add(check, ability_.id, found.field, first_of(parts, most_told));
        }
    }

    void check_spreadsheet_errors() {
        const std::vector<Field> cells = data_.spreadsheet_errors(ability_.id);
        std::vector<std::string> told;
        told.reserve(cells.size());
        for (const Field& each : cells)
            told.push_back(fmt::format("{} is {}", each.column, quote(each.text)));
        if (!cells.empty())
            report_.add(Check::spreadsheet_error, ability_.id, cells.front(), first_of(told, 4));
    }

    [[nodiscard]] bool is_repeated(const Aura& aura) const {
        return aura.rank > data_.rank_columns() &&
               std::ranges::none_of(std::array{"Area", "DataA", "DataB"}, [&](const char* stem) {
                   return cell(stem, aura.rank).column == fmt::format("{}{}", stem, aura.rank);
               });
    }

    /// Returns whether the rank has anything at all.
    bool check_data(const Aura& aura) {
        const Field area = cell("Area", aura.rank);
        const bool has_data = std::ranges::any_of(
            std::span(data_columns).first(aura_data_slots),
            [&](std::string_view stem) { return static_cast<bool>(cell(stem, aura.rank)); });
        // Maps leave the first ranks empty on purpose, for a state in which the aura is off.
        const bool earlier_gives = std::ranges::any_of(
            ranks_, [&](const Aura* other) { return other->rank < aura.rank && gives_something(*other); });
        if (!has_data && earlier_gives) {
            note(Check::empty_rank, aura.rank, {cell("DataA", aura.rank), area},
                 "no Data value, though an earlier rank has one");
        } else if (aura.area <= zero) {
            note(Check::no_area, aura.rank, {area}, fmt::format("Area is {}", aura.area.text()));
        }
        return has_data || area || mask_of(data_, ability_.id, aura.rank);
    }

    void check_mask(const Aura& aura) {
        const Field mask = mask_of(data_, ability_.id, aura.rank);
        std::vector<std::string> unknown;
        const Traits authored = parse_words(mask.text, &unknown);
        for (const std::string& word : unknown) {
            note(Check::unknown_mask_word, aura.rank, {mask},
                 fmt::format("the mask has {}{}", quote(word), suggest(word, all_mask_words())));
        }
        // The word `none` is how a map says that it wants no recipient.
        if (!unknown.empty() || (authored & trait::none) != 0) return;
        if (authored == 0) {
            if (gives_something(aura) && aura.area > zero) note(Check::no_mask, aura.rank, {mask}, "no mask");
        } else if (const std::string_view why = contradiction_in(aura.mask); !why.empty()) {
            note(Check::impossible_mask, aura.rank, {mask},
                 fmt::format("the mask {} {}", quote(mask.text), why));
        } else if (!admits_some_type(report_.rules(), aura)) {
            note(Check::unmatched_mask, aura.rank, {mask},
                 fmt::format("no unit type passes {}", quote(mask.text)));
        }
    }

    void check_art(const Aura& aura) {
        const bool shows_art = aura.family->art != FamilyArt::none || report_.rules().switches().all_aura_art;
        if (!shows_art || aura.recipient_art != no_art) return;
        note(Check::buff_without_art, aura.rank,
             {buff_of(data_, ability_.id, aura.rank, report_.rules().switches()).field,
              data_.profile(ObjectKind::buff, aura.buff, "Targetart")},
             aura.buff ? fmt::format("the buff {} has no Targetart", aura.buff.text())
                       : "no buff, and no Targetart of its own");
    }

    LintReport& report_;
    const GameData& data_;
    const Ability& ability_;
    std::vector<const Aura*> ranks_;
    std::map<Check, Found> found_;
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
