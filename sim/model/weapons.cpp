#include "sim/model/weapons.hpp"

namespace aurasim {

std::vector<ArmedWeapon> armed_weapons(const UnitType& type, const Passives& passives,
                                       const UpgradeBonuses& upgrades, Amount attribute) {
    const auto enabled =
        static_cast<unsigned>((upgrades.weapons_on ? upgrades.weapons_on : type.weapons_on).floor() & 3) |
        passives.more_weapons;
    std::vector<ArmedWeapon> armed;
    for (std::uint8_t index = 0; index < 2; ++index) {
        const WeaponType& weapon = type.weapons.at(index);
        if ((enabled >> index & 1U) == 0 || !weapon.exists()) continue;
        const Amount cooldown = std::max(weapon.cooldown, one.per_tick());
        const std::int64_t sides = std::max<std::int64_t>(weapon.sides.floor(), 0);
        const std::int64_t targets =
            weapon.delivery == Delivery::mbounce ? (weapon.target_count + upgrades.target_count).floor() : 1;
        armed.push_back(
            {.type = &weapon,
             .targets = TargetFilter(weapon.targets, 0).nature(),
             .index = index,
             .range = to_length(weapon.range + upgrades.range) + collision_of(type),
             .cooldown = cooldown,
             .windup = std::clamp(weapon.damage_point, zero, cooldown),
             .base = weapon.damage_plus + upgrades.damage_plus + attribute,
             .dice = sides == 0 ? 0 : std::max<std::int64_t>((weapon.dice + upgrades.dice).floor(), 0),
             .sides = sides,
             .bounces = static_cast<int>(std::clamp<std::int64_t>(targets - 1, 0, limits::units))});
    }
    return armed;
}

Tick flight_ticks(const WeaponType& weapon, Point from, Point to) {
    if (weapon.lands_at_once()) return 0;
    const Amount seconds =
        to_amount(floor_sqrt(distance_squared(from, to))).scaled(one, weapon.missile_speed);
    return seconds_to_ticks(std::min(seconds, Amount::whole(limits::flight_seconds)));
}

Amount splash_share(const WeaponType& weapon, Point centre, Point unit, Distance edge) {
    const auto is_within = [&](Amount radius) {
        return radius > zero && in_range(centre, unit, range_squared(radius, edge));
    };
    if (is_within(weapon.full_area)) return one;
    if (is_within(weapon.half_area))
        return weapon.half_factor ? weapon.half_factor : Amount::millionths(500'000);
    if (is_within(weapon.quarter_area))
        return weapon.quarter_factor ? weapon.quarter_factor : Amount::millionths(250'000);
    return zero;
}

}  // namespace aurasim
