#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace aurasim {

struct PlotOptions {
    std::string file;
    std::vector<std::string> quantities;  ///< With none, those that change.
    std::vector<std::uint32_t> units;     ///< With none, those that the scenario asks about.
};

}  // namespace aurasim
