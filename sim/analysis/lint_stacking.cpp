// The checks that compare auras: by family here, and by buff as retail is reported to.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "sim/analysis/lint_report.hpp"
#include "sim/rules/ability_fields.hpp"

namespace aurasim {
namespace {

/// One rank for each alias.
using Aliases = std::map<Rawcode, const Aura*>;

std::string list_of(const Aliases& aliases) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const auto& [alias, aura] : aliases) {
        if (names.size() < most_named) names.push_back(alias.text());
    }
    const std::string listed = fmt::format("{}", fmt::join(names, ", "));
    return aliases.size() > most_named ? fmt::format("{} and {} more", listed, aliases.size() - most_named)
                                       : listed;
}

/// Files a finding about several aliases under the first that the report covers.
void add_about(LintReport& report, Check check, const Aliases& aliases, const std::string& message) {
    const auto first = std::ranges::find_if(
        aliases, [&](const auto& entry) { return report.covers(ObjectKind::ability, entry.first); });
    if (first == aliases.end()) return;
    report.add(check, first->first,
               buff_of(report.data(), first->first, first->second->rank, report.rules().switches()).field,
               message);
}

bool gives_something(const Aura& aura) {
    return aura.gift.terms[0].value || aura.gift.terms[1].value;
}

bool is_percent(const Aura& aura) {
    const auto& terms = aura.gift.terms;
    return terms[0].basis != Basis::flat || terms[1].basis != Basis::flat;
}

void lint_one_buff_of_a_family(LintReport& report, Rawcode buff, const std::vector<const Aura*>& auras) {
    Aliases all;
    std::array<Aliases, 2> by_mode;
    // Thorns and the damage auras keep a fraction in their first term and a flat amount in their second.
    const bool has_flat_term =
        std::ranges::any_of(auras, [](const Aura* each) { return each->gift.lead_term != 0; });
    for (const Aura* aura : auras) {
        all[aura->ability] = aura;
        const bool flat_term_leads = aura->gift.lead_term != 0;
        if (gives_something(*aura)) {
            by_mode.at(is_percent(*aura) || (has_flat_term && !flat_term_leads) ? 1 : 0)[aura->ability] =
                aura;
        }
    }
    if (all.size() < 2) return;
    add_about(report, Check::shared_buff, all, fmt::format("{} share {}", list_of(all), buff.text()));
    if (by_mode[0].empty() || by_mode[1].empty()) return;
    Aliases mixed = by_mode[0];
    mixed.insert(by_mode[1].begin(), by_mode[1].end());
    add_about(report, Check::mixed_modes, mixed,
              fmt::format("under {}, flat: {}; percent: {}", buff.text(), list_of(by_mode[0]),
                          list_of(by_mode[1])));
}

/// A map relies on stacking by buff when it gave one of its auras another buff than its base has.
bool has_buff_of_its_own(const LintReport& report, const Family& family, const Aura& aura) {
    const Rawcode base = report.data().base_of(ObjectKind::ability, aura.ability);
    const Rawcode stock =
        buff_of(report.data(), base == aura.ability ? family.code : base, 1, report.rules().switches()).buff;
    return report.covers(ObjectKind::ability, aura.ability) && aura.buff != stock;
}

void lint_family(LintReport& report, const Family& family,
                 const std::map<Rawcode, std::vector<const Aura*>>& by_buff) {
    std::set<Rawcode> buffs;
    Aliases one_for_each_buff;
    Aliases with_own_buff;
    for (const auto& [buff, auras] : by_buff) {
        lint_one_buff_of_a_family(report, buff, auras);
        for (const Aura* aura : auras) {
            if (!gives_something(*aura)) continue;
            if (!one_for_each_buff.contains(aura->ability) && buffs.insert(buff).second) {
                one_for_each_buff[aura->ability] = aura;
            }
            if (report.has_map() && has_buff_of_its_own(report, family, *aura)) {
                with_own_buff[aura->ability] = aura;
            }
        }
    }
    if (one_for_each_buff.size() < 2 || report.rules().switches().stacking == Stacking::buff) return;
    const std::string message = fmt::format("the {} family has {} different buffs, as with {}", family.name,
                                            buffs.size(), list_of(one_for_each_buff));
    add_about(report, Check::stacks_only_in_retail, one_for_each_buff, message);
    add_about(report, Check::relies_on_buff_stacking, with_own_buff,
              fmt::format("the map gives {} a buff of its own, to stack with the rest of the {} family",
                          list_of(with_own_buff), family.name));
}

}  // namespace

void lint_stacking(LintReport& report) {
    std::map<Rawcode, std::map<Rawcode, std::vector<const Aura*>>> by_family_and_buff;
    std::map<Rawcode, std::map<Rawcode, Aliases>> by_buff_and_family;
    for (const Aura& aura : report.rules().auras()) {
        if (!aura.buff) continue;
        const Rawcode family = aura.family->code;
        by_family_and_buff[family][aura.buff].push_back(&aura);
        by_buff_and_family[aura.buff][family][aura.ability] = &aura;
    }
    for (const auto& [code, by_buff] : by_family_and_buff) lint_family(report, *find_family(code), by_buff);
    for (const auto& [buff, by_family] : by_buff_and_family) {
        if (by_family.size() < 2) continue;
        Aliases all;
        std::vector<std::string> parts;
        for (const auto& [code, aliases] : by_family) {
            all.insert(aliases.begin(), aliases.end());
            parts.push_back(fmt::format("{} ({})", find_family(code)->name, list_of(aliases)));
        }
        add_about(report, Check::stacks_only_here, all,
                  fmt::format("{} is given by {}", buff.text(), fmt::join(parts, " and ")));
    }
}

}  // namespace aurasim
