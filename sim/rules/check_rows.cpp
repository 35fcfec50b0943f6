#include <algorithm>

#include "sim/rules/ability_table.hpp"

namespace aurasim {
namespace part {
namespace {

/// How many of the row's outcomes are such a part and pass the test, however deep they lie.
template <class Part, class Test>
int count_outcomes(const AbilityRow& row, Test test) {
    int count = 0;
    for_each_outcome<Part>(row.outcomes, [&](const Part& part) { count += test(part) ? 1 : 0; });
    return count;
}

template <class... Parts>
bool is_one_of(const Outcome& outcome) {
    return (std::holds_alternative<Parts>(outcome) || ...);
}

/// Checks outcomes against the selector that finds their units, and then the parts inside them.
// NOLINTNEXTLINE(misc-no-recursion): rows are shallow.
std::string_view fault_of_outcomes(const AbilityRow& row, const Selector& selector,
                                   const Outcomes& outcomes) {
    const bool on_corpses = std::holds_alternative<Corpses>(selector);
    const bool on_a_tree = std::holds_alternative<Tree>(selector);
    if (aim_of(selector) == Aim::unit && aim_of(row.selector) != Aim::unit && !row.has<OnBlow>())
        return "a part inside selects the Target, but the row is aimed at no unit";
    for (const Outcome& outcome : outcomes) {
        if (std::holds_alternative<Spot>(selector) && !is_one_of<Summon, Sweep, Repeat, Also>(outcome))
            return "a Spot selects no unit, so it takes only Summon, Sweep, Repeat and Also; "
                   "select with a Circle to act on the units at a point";
        if (on_corpses && !is_one_of<Revive, Consume, Also>(outcome))
            return "only Revive, Consume and Also act on Corpses";
        if (on_a_tree && !is_one_of<Consume, Also>(outcome)) return "only Consume and Also act on a Tree";
        if (is_one_of<Revive, Consume>(outcome) && !on_corpses && !on_a_tree && !row.has<OnDeath>())
            return "Revive and Consume do not act on the living; select Corpses";
        const Outcomes* inner = inner_outcomes(outcome);
        if (inner == nullptr) continue;
        // A part with no selector of its own acts on living units, for which Self stands here.
        const Selector* its_own = inner_selector(outcome);
        const std::string_view fault =
            fault_of_outcomes(row, its_own != nullptr ? *its_own : Selector(Self{}), *inner);
        if (!fault.empty()) return fault;
    }
    return {};
}

std::string_view fault_of_trigger(const AbilityRow& row) {
    if (row.has<OnBlow>() && (flags_of(row.selector) & flag::outermost) != 0)
        return "an OnBlow cannot select with Around, Victims, Neediest, Spot or Tree; select with a Circle";
    if (row.has<Periodic>() && aim_of(row.selector) != Aim::nothing)
        return "a Periodic is aimed at nothing; select with Self, Victims, or a Circle around Centre::caster";
    if (row.has_upkeep() && !row.is_flame())
        return "only a flame can have an upkeep; give it a flame_strength";
    if ((row.has_part_that(flag::needs_a_blow) && !row.has<OnBlow>()) ||
        (row.has<WhenStruck>() && (flags_within(row.find<WhenStruck>()->outcomes) & flag::needs_a_blow) != 0))
        return "Boost and a share of the blow need an OnBlow";
    if (const auto* blow = row.find<OnBlow>();
        blow != nullptr && row.has<Boost>() && (blow->stage == OnBlow::Stage::follow || blow->on_splash))
        return "a Boost cannot change a blow that has landed; use a Damage, or an earlier stage without "
               "on_splash";
    if (row.has<OnDeath>() && (row.outcomes.size() != 1 || !row.has<Revive>()))
        return "the one outcome of an OnDeath is a Revive";
    if (row.has<Switched>() && !row.has<Self>()) return "a Switched selects Self";
    if (row.has<ChangeForm>() && !(row.has<Cast>() && row.has<Self>()))
        return "ChangeForm needs a Cast on Self";
    return {};
}

std::string_view fault_of_selector(const AbilityRow& row) {
    const bool autocasts = row.has<Cast>() && row.find<Cast>()->autocasts;
    if (autocasts && !row.has<Target>() && !row.has<Neediest>())
        return "an autocast selects a Target or the Neediest";
    if ((autocasts || row.has<Neediest>()) && !row.has_part_that(flag::heals))
        return "an autocast and Neediest look for units that lack life or mana, so they need a Restore or a "
               "Transfer";
    if ((row.has<Summon>() || row.has<Sweep>()) && !row.has<Spot>())
        return "Summon and Sweep need a Cast on a Spot";
    if (row.has<Spot>() && !row.has<Cast>()) return "a Spot needs a Cast";
    return fault_of_outcomes(row, row.selector, row.outcomes);
}

std::string_view fault_of_waves(const AbilityRow& row) {
    if (!row.has_part_that(flag::keeps_running)) return {};
    if (!row.has<Cast>()) return "Repeat, Chain and Sweep need a Cast";
    const bool has_one_target = row.has<Target>() && !row.find<Target>()->around_if;
    if (row.has<Chain>() && !has_one_target) return "a Chain starts from one Target";
    if (!has_one_target && !row.has<Self>() && !row.has<Spot>())
        return "a Repeat starts once for each selected unit; select Self, one Target or a Spot, and put the "
               "Circle inside";
    const auto has_waves = [&](auto test) { return count_outcomes<Repeat>(row, test) != 0; };
    if (row.has<Spot>() &&
        has_waves([](const Repeat& it) { return it.waves.leash || it.waves.while_buffed; }))
        return "waves that are tied to a unit cannot be aimed at a point";
    if (has_waves(
            [](const Repeat& it) { return !it.waves.count && !it.waves.until && !it.waves.while_buffed; }))
        return "waves need an end; give them a count, an until, or while_buffed";
    if (has_waves([](const Repeat& it) { return it.waves.while_buffed; }) &&
        row.find_buff(GiveBuff::Id::own) == nullptr)
        return "waves that go on while_buffed need a GiveBuff";
    return {};
}

std::string_view fault_of_buffs(const AbilityRow& row) {
    const auto buffs = [&](auto test) { return count_outcomes<GiveBuff>(row, test); };
    const auto is_switched = [](const GiveBuff& it) { return it.until == GiveBuff::Until::switched_off; };
    const auto is_own_switched = [&](const Outcome& it) {
        const auto* buff = std::get_if<GiveBuff>(&it);
        return buff != nullptr && is_switched(*buff) && !buff->seconds;
    };
    const auto own = std::ranges::count_if(row.outcomes, is_own_switched);
    if (row.has<Switched>() != (own != 0) || own != buffs(is_switched))
        return "Switched goes with a buff that lasts Until::switched_off, has no seconds, and stands inside "
               "no other part";
    if (row.has<WhenStruck>() !=
        (buffs([](const GiveBuff& it) { return (it.statuses & status::retaliates) != 0; }) != 0))
        return "WhenStruck goes with a buff that has status::retaliates";
    if (buffs([](const GiveBuff& it) { return it.changes_with_time(); }) > 1)
        return "only one buff of a row can change with time";
    if (buffs([](const GiveBuff& it) { return it.most_life && it.stats.empty(); }) != 0)
        return "a buff with most_life needs its life a second as its first stat";
    if (buffs([](const GiveBuff& it) { return it.damage && (it.life || it.mana); }) != 0)
        return "one buff cannot both deal damage and give life or mana; give a second one with Id::none";
    if (buffs([](const GiveBuff& it) {
            return (it.life || it.mana) && it.until != GiveBuff::Until::time_is_up && !it.seconds;
        }) != 0)
        return "a buff that has no end cannot share out life or mana; give it life_regen or mana_regen as a "
               "stat";
    if (const GiveBuff* buff = row.find_buff(GiveBuff::Id::by_pool);
        buff != nullptr && (buff->life.from != Number::From::data || buff->mana.from != Number::From::data))
        return "a buff with Id::by_pool needs Data columns for both its life and its mana";
    return {};
}

}  // namespace
}  // namespace part

std::string_view fault_of(const AbilityRow& row) {
    using namespace part;  // NOLINT(google-build-using-namespace)
    if (find_family(row.code) != nullptr) return "the code is that of an aura family";
    if (row.outcomes.empty()) return "it has no outcome";
    if (std::ranges::any_of(row.outcomes,
                            [](const auto& it) { return (flags_inside(it) & flag::outermost) != 0; }))
        return "Repeat, Chain, Sweep and WhenStruck cannot stand inside another part. "
               "Nor can Around, Victims, Neediest, Spot and Tree; select with a Circle there";
    for (const auto check : {fault_of_waves, fault_of_trigger, fault_of_selector, fault_of_buffs}) {
        if (const std::string_view fault = check(row); !fault.empty()) return fault;
    }
    return {};
}

}  // namespace aurasim
