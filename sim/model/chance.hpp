#pragma once

#include "sim/model/values.hpp"

/// All chance.
///
/// There is no generator whose state moves on. Each swing has its own *luck*, a hash of the seed, the unit
/// and the tick, and each roll is a hash of that and of what the roll is for. So no roll depends on the order
/// in which units act, and two fights that differ in one ability still share their other rolls.
namespace aurasim {

using Luck = std::uint64_t;

/// What a roll is for. An ability's rolls use its alias, and each die its own number from 0.
enum class Roll : std::uint8_t { evasion = 100, miss, skin, bounce };

/// SplitMix64's step and finaliser.
constexpr std::uint64_t draw(Luck luck, std::uint64_t purpose) {
    std::uint64_t mixed = luck + (purpose + 1) * 0x9E37'79B9'7F4A'7C15;
    mixed = (mixed ^ mixed >> 30U) * 0xBF58'476D'1CE4'E5B9;
    mixed = (mixed ^ mixed >> 27U) * 0x94D0'49BB'1331'11EB;
    return mixed ^ mixed >> 31U;
}

constexpr std::uint64_t draw(Luck luck, Roll roll) {
    return draw(luck, static_cast<std::uint64_t>(roll));
}

/// `nth` counts the unit's releases within the tick, from 0.
constexpr Luck luck_of_swing(std::uint64_t seed, UnitId unit, Tick tick, std::uint32_t nth) {
    return draw(draw(draw(seed, 0), std::uint64_t{unit} << 32U | tick), nth);
}

/// `chance` is from 0 to 1.
constexpr bool comes_true(Luck luck, Roll roll, Amount chance) {
    return chance > zero && static_cast<std::int64_t>(draw(luck, roll) % Amount::scale) < chance.raw();
}

/// A rising chance grows with each failure, so that streaks are rare. The steps are the game's own.
constexpr bool rising_chance_comes_true(Luck luck, Rawcode ability, Amount percent, int failures) {
    constexpr std::array<std::uint64_t, 21> steps{0,    38,   147,  320,  547,  819,  1126,
                                                  1461, 1815, 2184, 2562, 2953, 3333, 3781,
                                                  4203, 4607, 5000, 5799, 6666, 7706, 10000};
    const std::int64_t fives =
        std::clamp<std::int64_t>((percent + Amount::millionths(2'500'000)).floor() / 5, 0, steps.size() - 1);
    return draw(luck, ability.value()) % 10'000 <
           (static_cast<std::uint64_t>(failures) + 1) * steps.at(static_cast<std::size_t>(fives));
}

/// The sum of so many dice. Past limits::rolled_dice it rolls only that many, and stretches their distance
/// from the mean so that the sum has the right mean and spread.
inline Amount roll_dice(Luck luck, std::int64_t dice, std::int64_t sides) {
    if (dice <= 0 || sides <= 0) return zero;
    const std::int64_t rolled = std::min(dice, limits::rolled_dice);
    std::int64_t sum = rolled;
    for (std::int64_t die = 0; die < rolled; ++die)
        sum += static_cast<std::int64_t>(draw(luck, static_cast<std::uint64_t>(die)) %
                                         static_cast<std::uint64_t>(sides));
    if (rolled == dice) return Amount::whole(sum);
    const Wide twice_the_excess =
        Wide{2 * sum - rolled * (sides + 1)} * floor_sqrt(Wide{dice} * 1'000'000 / rolled) / 1000;
    return Amount::from_raw(divide_rounded(Wide{dice} * (sides + 1) + twice_the_excess, 2) * Amount::scale);
}

}  // namespace aurasim
