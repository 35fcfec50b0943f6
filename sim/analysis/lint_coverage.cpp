// The check for abilities that are in use, but are not simulated.
#include <fmt/format.h>

#include <set>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/overloaded.hpp"
#include "sim/rules/coverage.hpp"

namespace aurasim {
namespace {

/// Collects abilities, each with all that its books hold.
class UsedAbilities {
public:
    explicit UsedAbilities(const Ruleset& rules) : rules_(rules) {}

    void add(std::vector<Rawcode> waiting) {
        while (!waiting.empty()) {
            const Ability* ability = rules_.ability(waiting.back());
            waiting.pop_back();
            if (ability == nullptr || !ids_.insert(ability->id).second) continue;
            for (const Rank& rank : ability->ranks)
                waiting.insert(waiting.end(), rank.holds.begin(), rank.holds.end());
        }
    }

    void add(const UnitType* type) {
        if (type == nullptr) return;
        add(type->abilities);
        add(type->hero_abilities);
    }

    void add(const Item* item) {
        if (item != nullptr) add(item->abilities);
    }

    void add_placed(const Command& command) {
        std::visit(Overloaded{[&](const command::Spawn& spawn) { add(rules_.unit(spawn.type)); },
                              [&](const command::AddItem& given) { add(rules_.item(given.item)); },
                              [&](const command::AddAbility& given) { add(std::vector{given.ability}); },
                              [](const auto& /*other*/) {}},
                   command);
    }

    [[nodiscard]] const std::set<Rawcode>& ids() const { return ids_; }

private:
    const Ruleset& rules_;
    std::set<Rawcode> ids_;
};

}  // namespace

void lint_coverage(LintReport& report) {
    const Definitions& all = report.rules().definitions();
    UsedAbilities used(report.rules());
    for (const UnitType& type : all.units) {
        if (report.covers(ObjectKind::unit, type.id)) used.add(&type);
    }
    for (const Item& item : all.items) {
        if (report.covers(ObjectKind::item, item.id)) used.add(&item);
    }
    if (const std::optional<MapWorld>& map = report.map()) {
        for (const Command& command : map->commands) used.add_placed(command);
        // A script can give any ability, so one that the map changed counts as used.
        for (const Ability& ability : all.abilities) {
            if (report.covers(ObjectKind::ability, ability.id)) used.add(std::vector{ability.id});
        }
    }
    for (const Rawcode id : used.ids()) {
        const UnsimulatedCode* row = find_unsimulated(report.rules().ability(id)->code);
        if (row == nullptr) continue;
        report.add_anyway(
            Check::not_simulated, ObjectKind::ability, id, {},
            fmt::format("its code is {} ({}), which affects {}", row->code.text(), row->name, row->changes));
    }
}

}  // namespace aurasim
