#include <algorithm>

#include "sim/rules/ability_table.hpp"

namespace aurasim {

std::string_view fault_of(const AbilityRow& row) {
    using namespace part;  // NOLINT(google-build-using-namespace)
    const bool is_aimed_at_a_point = aim_of(row.selector) == Aim::point;
    const auto has_buff = [&](auto test) { return find_outcome<GiveBuff>(row.outcomes, test) != nullptr; };
    const auto has_waves = [&](auto test) {
        return find_outcome<Repeat>(row.outcomes, [&](const Repeat& it) { return test(it.waves); }) !=
               nullptr;
    };
    if (std::ranges::any_of(row.outcomes,
                            [](const auto& it) { return (flags_inside(it) & flag::outermost) != 0; }))
        return "Repeat, Chain, Sweep and WhenStruck cannot stand inside another part. "
               "Nor can Around, Victims, Neediest, Spot and Tree; select with a Circle there";
    if (row.has<OnBlow>() && (flags_of(row.selector) & flag::outermost) != 0)
        return "an OnBlow cannot select with Around, Victims, Neediest, Spot or Tree; select with a Circle";
    if (row.has<Periodic>() && is_aimed_at_a_point)
        return "a Periodic is aimed at nothing; give its Circle the centre Centre::caster";
    if (row.has_part_that(flag::keeps_running) && !row.has<Cast>())
        return "Repeat, Chain and Sweep need a Cast";
    if ((row.has_part_that(flag::needs_a_blow) && !row.has<OnBlow>()) ||
        (row.has<WhenStruck>() && (flags_within(row.find<WhenStruck>()->outcomes) & flag::needs_a_blow) != 0))
        return "Boost and a share of the blow need an OnBlow";
    if ((row.has<Summon>() || row.has<Sweep>()) && !(row.has<Cast>() && row.has<Spot>()))
        return "Summon and Sweep need a Cast on a Spot";
    if (is_aimed_at_a_point && has_waves([](const Waves& it) { return it.leash || it.while_buffed; }))
        return "waves that are tied to a unit cannot be aimed at a point";
    if (const GiveBuff* buff = row.find_buff(GiveBuff::Id::by_pool);
        buff != nullptr && (buff->life.from != Number::From::data || buff->mana.from != Number::From::data))
        return "a buff with Id::by_pool needs Data columns for both its life and its mana";
    if (row.has<OnDeath>() && (row.outcomes.size() != 1 || !row.has<Revive>()))
        return "the one outcome of an OnDeath is a Revive";
    if (row.has<Switched>() != has_buff([](const GiveBuff& it) {
            return it.until == GiveBuff::Until::switched_off && !it.seconds;
        }) ||
        (row.has<Switched>() && !row.has<Self>()))
        return "Switched goes with Self and a buff that lasts Until::switched_off, with no seconds";
    if (row.has<WhenStruck>() !=
        has_buff([](const GiveBuff& it) { return (it.statuses & status::retaliates) != 0; }))
        return "WhenStruck goes with a buff that has status::retaliates";
    return {};
}

}  // namespace aurasim
