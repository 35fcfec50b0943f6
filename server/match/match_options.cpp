#include "server/match/match_options.hpp"

#include <fmt/format.h>

#include "sim/base/limits.hpp"

namespace aurasim {

std::string validate_speed(double speed) {
    if (speed >= limits::least_speed && speed <= limits::most_speed) return {};
    return fmt::format("the speed must be from {} to {}", limits::least_speed, limits::most_speed);
}

}  // namespace aurasim
