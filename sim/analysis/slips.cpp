#include "sim/analysis/slips.hpp"

#include <fmt/format.h>

#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

using Ranks = std::span<const Aura* const>;

/// One rank's value for one stat.
struct Step {
    const Aura* aura;
    Term term;
    std::string_view stem;
};

/// From this size on, a fraction is more likely a percentage. Empty for an amount that is no fraction.
std::optional<Amount> least_suspect(Stat stat, Basis basis) {
    // No stock aura gives more than a tenth of the maximum each second.
    if (basis == Basis::max_life || basis == Basis::max_mana) return Amount::millionths(100'001);
    if (basis == Basis::flat && !is_fraction(stat)) return std::nullopt;
    return Amount::whole(stat == Stat::lifesteal || stat == Stat::move_speed ? 2 : 5);
}

bool is_worse(const Step& step, const Step& before) {
    const bool is_harm = before.term.value < zero && (before.aura->mask & trait::relations) == trait::enemy;
    return is_harm ? step.term.value > before.term.value : step.term.value < before.term.value;
}

void add_weaker_rank(Stat stat, const std::vector<Step>& steps, bool is_skill, std::vector<Slip>& slips) {
    const auto value = [](const Step& step) { return step.term.value; };
    const bool is_steady =
        std::ranges::is_sorted(steps, {}, value) || std::ranges::is_sorted(steps, std::greater(), value);
    if (is_steady && !is_skill) return;
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const Step& before = steps[index - 1];
        const Step& step = steps[index];
        if (step.term.basis != before.term.basis || !is_worse(step, before)) continue;
        return slips.push_back(
            {Check::weaker_rank,
             step.aura->rank,
             fmt::format("{} is {} after {}, so it gives {}", step.stem, step.term.value.text(),
                         before.term.value.text(), describe_term(stat, step.term)),
             {{step.stem, step.aura->rank}, {before.stem, before.aura->rank}}});
    }
}

void add_value_slips(Ranks ranks, std::size_t term, bool is_skill, std::vector<Slip>& slips) {
    const Stat stat = ranks.front()->family->stats.at(term);
    std::vector<Step> steps;
    for (const Aura* aura : ranks) {
        // The ranks before the first that gives something are left out: they are a state in which it is off.
        const Step step{aura, aura->gift.terms.at(term), term == aura->gift.lead_term ? "DataA" : "DataB"};
        if (looks_like_percentage(stat, step.term)) {
            slips.push_back({Check::percent_as_fraction,
                             aura->rank,
                             fmt::format("{} is {}, so it gives {}; did you mean {}?", step.stem,
                                         step.term.value.text(), describe_term(stat, step.term),
                                         step.term.value.scaled(one, Amount::whole(100)).text()),
                             {{step.stem, aura->rank},
                              {"DataB", aura->rank},
                              {"DataC", aura->rank},
                              {"DataD", aura->rank}}});
        } else if (step.term.value ||
                   (!steps.empty() && aura->gift.lead_term == steps.back().aura->gift.lead_term)) {
            steps.push_back(step);
        }
    }
    add_weaker_rank(stat, steps, is_skill, slips);
}

/// An Area that is five times less or more than those of the two nearest ranks, which are alike.
void add_odd_areas(Ranks ranks, std::vector<Slip>& slips) {
    const auto is_apart = [](const Aura* left, const Aura* right, int factor) {
        return std::max(left->area, right->area) > zero &&
               std::min(left->area, right->area) * Amount::whole(factor) <= std::max(left->area, right->area);
    };
    std::vector<const Aura*> giving;
    std::ranges::copy_if(ranks, std::back_inserter(giving),
                         [](const Aura* aura) { return gives_something(*aura); });
    const std::size_t count = giving.size();
    for (std::size_t index = 0; count >= 2 && index < count; ++index) {
        const Aura* odd = giving[index];
        // At either end, the two nearest are on one side. With two ranks, only a fall tells which is odd.
        const Aura* near = giving[index == 0 ? 1 : index - 1];
        const Aura* other = count == 2 ? near
                                       : giving[index == 0           ? 2
                                                : index + 1 == count ? index - 2
                                                                     : index + 1];
        if (count == 2 && (index == 0 || odd->area > near->area)) continue;
        if (is_apart(near, other, 2) || !is_apart(odd, near, 5) || !is_apart(odd, other, 5)) continue;
        slips.push_back(
            {Check::odd_area,
             odd->rank,
             fmt::format("Area is {}, and {} at rank {}", odd->area.text(), near->area.text(), near->rank),
             {{"Area", odd->rank}, {"Area", near->rank}, {"Area", other->rank}}});
    }
}

}  // namespace

bool looks_like_percentage(Stat stat, const Term& term) {
    // From 1,000 on, and at -1, it is a way to say "all of it".
    if (term.value == -one) return false;
    const std::optional<Amount> least = least_suspect(stat, term.basis);
    return least && term.value.magnitude() >= least->raw() &&
           term.value.magnitude() < Amount::whole(1000).raw();
}

std::vector<Slip> find_slips(std::span<const Aura* const> ranks, bool is_skill) {
    std::vector<Slip> slips;
    for (std::size_t term = 0; term < stats_per_family && !ranks.empty(); ++term)
        add_value_slips(ranks, term, is_skill, slips);
    add_odd_areas(ranks, slips);
    return slips;
}

}  // namespace aurasim
