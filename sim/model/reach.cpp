#include "sim/model/reach.hpp"

namespace aurasim {

Traits traits_of_type(const UnitType& type) {
    const auto either = [&](Traits has, Traits opposite) {
        return (type.traits & has) != 0 ? has : opposite;
    };
    constexpr std::array by_weapon{trait::weaponless, trait::melee, trait::ranged};
    const Traits of_both = type.weapon == Weapon::ranged ? trait::ranged_first : 0;
    const Traits weapons =
        type.has_both_weapons ? of_both : by_weapon.at(static_cast<std::size_t>(type.weapon));
    return (type.traits & trait::kinds) | trait::any_kind | trait::alive | weapons |
           either(trait::mechanical, trait::organic) | either(trait::ancient, trait::nonancient) |
           either(trait::sapper, trait::nonsapper) | either(trait::undead, trait::not_undead) |
           (type.is_hero() ? trait::hero : trait::nonhero);
}

Owners audience_of(const TargetFilter& filter, int viewer, const Alliances& alliances) {
    Owners audience = 0;
    for (const Traits relation : {trait::own, trait::ally, trait::enemy, trait::neutral}) {
        if (filter.admits_relation(relation | trait::not_self))
            audience |= alliances.seen_as(viewer, relation);
    }
    return audience;
}

Verdict reach_verdict(const Aura& aura, const UnitFacts& provider, const UnitFacts& recipient,
                      const Alliances& alliances, const Switches& switches) {
    if (!receives_auras(recipient.activity, switches)) return Verdict::recipient_inactive;
    const bool keeps_its_own = provider.id == recipient.id && switches.invisible_keep_own_auras();
    if (!gives_auras(provider.activity) && !keeps_its_own) return Verdict::provider_inactive;
    if (!in_range(provider.at, recipient.at,
                  recipient.edge == 0 ? aura.area_squared : range_squared(aura.area, recipient.edge)))
        return Verdict::out_of_range;
    const Traits traits = traits_seen_by(provider, recipient, alliances);
    if (aura.filter.admits(traits)) return Verdict::applies;
    return is_mask_row(aura.filter.objection(traits)) ? Verdict::refused_by_mask : Verdict::refused_by_family;
}

}  // namespace aurasim
