#pragma once

#include <map>

#include "sim/analysis/aura_list.hpp"
#include "sim/analysis/lint.hpp"
#include "sim/data/game_data.hpp"

namespace aurasim {

/// In the order in which they are shown.
enum class Check : std::uint8_t {
    unknown_mask_word,
    impossible_mask,
    unmatched_mask,
    mistyped_code,
    spreadsheet_error,
    unknown_field,
    foreign_field,
    custom_base,
    regeneration_is_off,
    percent_as_fraction,
    weaker_rank,
    odd_area,
    no_mask,
    no_area,
    empty_rank,
    ranks_past_table,
    buff_without_row,
    buff_without_art,
    mixed_modes,
    shared_buff,
    stacks_only_in_retail,
    stacks_only_here,
    unknown_ability,
    stripped_rows,
    names_nothing,
    not_simulated,
    relies_on_buff_stacking,
    count,
};

/// Whether the map or an override gives that value.
inline bool is_users_own(const Field& field) {
    return field.from_map || field.file == "--set";
}

inline bool gives_something(const Aura& aura) {
    return aura.gift.terms[0].value || aura.gift.terms[1].value;
}

/// Collects findings, and leaves out those about objects that a map did not touch.
class LintReport {
public:
    explicit LintReport(const Game& game) : game_(game), carriers_(game) {}

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const GameData& data() const { return *game_.data; }
    [[nodiscard]] const Ruleset& rules() const { return *game_.rules; }
    [[nodiscard]] const Carriers& carriers() const { return carriers_; }
    [[nodiscard]] bool has_map() const { return game_.map.has_value(); }
    [[nodiscard]] const std::optional<MapWorld>& map() const { return game_.map; }
    [[nodiscard]] bool covers(ObjectKind kind, Rawcode id) const { return is_covered(game_, kind, id); }
    static bool is_covered(const Game& game, ObjectKind kind, Rawcode id) {
        return !game.map || game.data->is_from_map(kind, id) || game.data->is_overridden(id);
    }

    /// Why a fault of this ability does no harm, such as "nothing carries it"; empty if it may.
    [[nodiscard]] std::string_view excuse(Rawcode ability) const;

    /// `field` is what should be edited; if it has no place, the object's row stands in.
    void add(Check check, ObjectKind kind, Rawcode id, const Field& field, const std::string& message);
    void add(Check check, Rawcode alias, const Field& field, const std::string& message) {
        add(check, ObjectKind::ability, alias, field, message);
    }

    /// Adds a finding even about an object that the map did not touch.
    void add_anyway(Check check, ObjectKind kind, Rawcode id, const Field& field, const std::string& message);

    /// Adds a finding that nothing excuses.
    void add_as_it_is(Check check, ObjectKind kind, Rawcode id, const std::string& place,
                      const std::string& message);
    std::vector<FindingGroup> groups() &&;

private:
    const Game& game_;
    Carriers carriers_;
    std::map<std::pair<Severity, Check>, std::vector<Finding>> findings_;
};

void lint_ranks(LintReport& report, const Ability& aura);
void lint_spells(LintReport& report);
void lint_references(LintReport& report);
void lint_objects(LintReport& report);

/// Why no unit of any data could pass the mask; empty if one could.
std::string_view contradiction_in(Traits mask);

void lint_stacking(LintReport& report);
void lint_coverage(LintReport& report);

/// Those of `auras` to which the map gave a buff of their own, so that they stack with others of their
/// family. Empty if they do stack here.
std::vector<const Aura*> auras_that_rely_on_buffs(const Game& game, std::span<const Aura* const> auras);

}  // namespace aurasim
