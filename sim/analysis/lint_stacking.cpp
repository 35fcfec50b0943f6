// The checks that compare auras: by family here, and by buff as retail is reported to.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"

namespace aurasim {
namespace {

/// One rank for each alias.
using Aliases = std::map<Rawcode, const Aura*>;
using AurasByBuff = std::map<Rawcode, std::vector<const Aura*>>;

std::string list_of(const Aliases& aliases) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const auto& [alias, aura] : aliases) names.push_back(alias.text());
    return first_of(names, most_named);
}

/// Files a finding about several aliases under one that the user has changed, if there is one.
void add_about(LintReport& report, Check check, const Aliases& aliases, const std::string& message) {
    const auto blamed_cell = [&](const Aura* aura) {
        // One of these says whether the aura is flat or a percentage.
        for (int rank = 1; check == Check::mixed_modes && rank <= aura->rank; ++rank) {
            for (const char* stem : {"DataB", "DataC", "DataD"}) {
                Field flag = report.data().rank_cell(aura->ability, stem, rank);
                if (is_users_own(flag)) return flag;
            }
        }
        return buff_of(report.data(), aura->ability, aura->rank, report.rules().switches()).field;
    };
    const auto blame = [&](const auto& entry) {
        return std::tuple(report.data().is_overridden(entry.first),
                          report.covers(ObjectKind::ability, entry.first),
                          is_users_own(blamed_cell(entry.second)));
    };
    const auto first = std::ranges::max_element(aliases, {}, blame);
    if (first != aliases.end()) report.add(check, first->first, blamed_cell(first->second), message);
}

/// Thorns and the damage auras keep a fraction in their first term and a flat amount in their second.
bool is_percent(const Aura& aura) {
    const auto& terms = aura.gift.terms;
    const bool has_flat_twin =
        aura.family->stats[1] == Stat::thorns_flat || aura.family->stats[1] == Stat::damage_flat;
    return has_flat_twin ? aura.gift.lead_term == 0
                         : terms[0].basis != Basis::flat || terms[1].basis != Basis::flat;
}

void lint_one_buff_of_a_family(LintReport& report, Rawcode buff, const std::vector<const Aura*>& auras) {
    Aliases all;
    Aliases flat;
    Aliases percent;
    for (const Aura* aura : auras)
        all[aura->ability] = (is_percent(*aura) ? percent : flat)[aura->ability] = aura;
    if (all.size() < 2) return;
    add_about(report, Check::shared_buff, all, fmt::format("{} share {}", list_of(all), buff.text()));
    if (flat.empty() || percent.empty()) return;
    add_about(report, Check::mixed_modes, all,
              fmt::format("under {}, flat: {}; percent: {}", buff.text(), list_of(flat), list_of(percent)));
}

/// One alias for each buff of a family.
Aliases one_for_each_buff(const AurasByBuff& by_buff) {
    Aliases chosen;
    for (const auto& [buff, auras] : by_buff) {
        const auto unchosen =
            std::ranges::find_if(auras, [&](const Aura* aura) { return !chosen.contains(aura->ability); });
        if (unchosen != auras.end()) chosen[(*unchosen)->ability] = *unchosen;
    }
    return chosen;
}

std::map<const Family*, AurasByBuff> by_family_and_buff(std::span<const Aura* const> auras) {
    std::map<const Family*, AurasByBuff> sorted;
    for (const Aura* aura : auras) {
        if (aura->buff && gives_something(*aura)) sorted[aura->family][aura->buff].push_back(aura);
    }
    return sorted;
}

bool has_buff_of_its_own(const Game& game, const Aura& aura) {
    const Rawcode base = game.data->base_of(ObjectKind::ability, aura.ability);
    const Rawcode stock =
        buff_of(*game.data, base == aura.ability ? aura.family->code : base, 1, game.rules->switches()).buff;
    return game.map && LintReport::is_covered(game, ObjectKind::ability, aura.ability) && aura.buff != stock;
}

void lint_buffs_across_families(LintReport& report, const std::map<const Family*, AurasByBuff>& sorted) {
    std::map<Rawcode, std::map<const Family*, Aliases>> by_buff_and_family;
    for (const auto& [family, by_buff] : sorted) {
        for (const auto& [buff, auras] : by_buff) {
            for (const Aura* aura : auras) by_buff_and_family[buff][family][aura->ability] = aura;
        }
    }
    for (const auto& [buff, by_family] : by_buff_and_family) {
        if (by_family.size() < 2) continue;
        Aliases all;
        std::vector<std::string> parts;
        for (const auto& [family, aliases] : by_family) {
            all.insert(aliases.begin(), aliases.end());
            parts.push_back(fmt::format("{} ({})", family->name, list_of(aliases)));
        }
        add_about(report, Check::stacks_only_here, all,
                  fmt::format("{} is given by {}", buff.text(), fmt::join(parts, " and ")));
    }
}

}  // namespace

std::vector<const Aura*> auras_that_rely_on_buffs(const Game& game, std::span<const Aura* const> auras) {
    std::vector<const Aura*> relying;
    if (game.rules->switches().stacking == Stacking::buff) return relying;
    for (const auto& [family, by_buff] : by_family_and_buff(auras)) {
        if (one_for_each_buff(by_buff).size() < 2) continue;
        for (const auto& [buff, sharing] : by_buff)
            std::ranges::copy_if(sharing, std::back_inserter(relying),
                                 [&](const Aura* aura) { return has_buff_of_its_own(game, *aura); });
    }
    return relying;
}

void lint_stacking(LintReport& report) {
    // Only auras that can meet on a unit can stack wrongly.
    const std::vector<const Aura*> in_use = ranks_in_use(report.game(), report.carriers());
    const std::map<const Family*, AurasByBuff> sorted = by_family_and_buff(in_use);
    for (const auto& [family, by_buff] : sorted) {
        for (const auto& [buff, auras] : by_buff) lint_one_buff_of_a_family(report, buff, auras);
        const Aliases apart = one_for_each_buff(by_buff);
        if (apart.size() < 2 || report.rules().switches().stacking == Stacking::buff) continue;
        add_about(report, Check::stacks_only_in_retail, apart,
                  fmt::format("the {} family has {} different buffs, as with {}", family->name,
                              by_buff.size(), list_of(apart)));
    }
    lint_buffs_across_families(report, sorted);

    Aliases relying;
    for (const Aura* aura : auras_that_rely_on_buffs(report.game(), in_use)) relying[aura->ability] = aura;
    add_about(report, Check::relies_on_buff_stacking, relying,
              fmt::format("the map gives {} a buff of its own, to stack with the rest of its family",
                          list_of(relying)));
}

}  // namespace aurasim
