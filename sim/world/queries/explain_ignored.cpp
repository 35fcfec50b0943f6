#include "sim/world/queries/explain_ignored.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "sim/rules/coverage.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {

void list_ignored(const WorldState& state, Slot slot, const ExplainScope& scope, Explanation& answer) {
    const Point place = state.position(state.units.body(slot));
    std::vector<std::tuple<bool, std::int64_t, UnitId, Slot>> providers;
    const auto consider = [&](Slot other, bool at_any_distance) {
        const Body& body = state.units.body(other);
        if (state.stats(body).ignored.empty()) return;
        const std::int64_t squared = distance_squared(state.position(body), place);
        constexpr Distance nearby = limits::ignored_within * game_unit;
        if (at_any_distance || (body.alive && squared <= nearby * nearby)) {
            providers.emplace_back(other != slot, squared, body.id, other);
        }
    };
    consider(slot, true);
    if (!scope.only_provider) {
        scope.for_each_unit(state, [&](Slot other) {
            if (other != slot) consider(other, false);
        });
    } else if (*scope.only_provider != slot) {
        consider(*scope.only_provider, true);
    }

    // In a crowd, the nearest of each ability is listed, so that many copies of one do not hide another.
    std::ranges::sort(providers);
    std::set<const Ability*> unlisted;
    for (const auto& [is_other, squared, id, provider] : providers) {
        unlisted.insert(state.stats(provider).ignored.begin(), state.stats(provider).ignored.end());
    }
    for (const auto& [is_other, squared, id, provider] : providers) {
        for (const Ability* ability : state.stats(provider).ignored) {
            const bool is_first = unlisted.erase(ability) != 0;
            if (answer.ignored.size() + (is_first ? 0 : unlisted.size()) >= limits::explained_auras) {
                ++answer.ignored_left_out;
                continue;
            }
            answer.ignored.push_back({id, ability->id, ability->code,
                                      distance_between(state.position(state.units.body(provider)), place),
                                      what_is_left_out(state.rules->definitions(), *ability)});
        }
    }
}

}  // namespace aurasim
