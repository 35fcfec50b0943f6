#include "sim/model/daylight.hpp"

namespace aurasim {

TimeOfDay read_clock(const Constants& constants, const ClockSetting& setting, Tick tick) {
    constexpr std::int64_t million = 1'000'000;
    const auto millionths = [](Amount amount) { return Wide{amount.raw() / (Amount::scale / million)}; };

    // Time is counted in hours times the ticks in a day, so that each tick adds a whole number.
    const Wide ticks_in_a_day = millionths(constants.day_length) * ticks_per_second;
    const auto scaled = [&](Amount hour) { return millionths(hour) * ticks_in_a_day; };
    const Wide elapsed = setting.frozen ? 0 : tick - setting.tick;
    const Wide time = (scaled(setting.hour) + elapsed * millionths(constants.day_hours) * million) %
                      scaled(constants.day_hours);
    return {Amount::millionths(static_cast<std::int64_t>(time / ticks_in_a_day)),
            time >= scaled(constants.dawn) && time < scaled(constants.dusk), setting.frozen};
}

}  // namespace aurasim
