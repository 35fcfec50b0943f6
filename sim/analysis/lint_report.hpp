#pragma once

#include <map>

#include "sim/analysis/lint.hpp"
#include "sim/rules/game_data.hpp"

namespace aurasim {

/// In the order in which they are shown.
enum class Check : std::uint8_t {
    unknown_mask_word,
    impossible_mask,
    unmatched_mask,
    mistyped_code,
    spreadsheet_error,
    no_mask,
    no_area,
    empty_rank,
    buff_without_row,
    buff_without_art,
    mixed_modes,
    shared_buff,
    stacks_only_in_retail,
    stacks_only_here,
    unknown_ability,
    names_nothing,
    not_simulated,
    relies_on_buff_stacking,
};

/// Collects findings, and leaves out those about objects that a map did not touch.
class LintReport {
public:
    explicit LintReport(const Game& game) : game_(game) {}

    [[nodiscard]] const GameData& data() const { return *game_.data; }
    [[nodiscard]] const Ruleset& rules() const { return *game_.rules; }
    [[nodiscard]] bool has_map() const { return game_.map.has_value(); }
    [[nodiscard]] const std::optional<MapWorld>& map() const { return game_.map; }
    [[nodiscard]] bool covers(ObjectKind kind, Rawcode id) const {
        return !has_map() || data().is_from_map(kind, id) || data().is_overridden(id);
    }

    /// `field` is what should be edited; if it has no place, the object's row stands in.
    void add(Check check, ObjectKind kind, Rawcode id, const Field& field, const std::string& message);
    void add(Check check, Rawcode alias, const Field& field, const std::string& message) {
        add(check, ObjectKind::ability, alias, field, message);
    }

    /// Adds a finding even about an object that the map did not touch.
    void add_anyway(Check check, ObjectKind kind, Rawcode id, const Field& field, const std::string& message);

    std::vector<FindingGroup> groups() &&;

private:
    const Game& game_;
    std::map<Check, std::vector<Finding>> findings_;
};

void lint_ranks(LintReport& report, const Ability& aura);
void lint_spells(LintReport& report);

/// Why no unit of any data could pass the mask; empty if one could.
std::string_view contradiction_in(Traits mask);

void lint_stacking(LintReport& report);
void lint_coverage(LintReport& report);

}  // namespace aurasim
