#include "sim/rules/switches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aurasim {

std::string describe_rules(const Switches& switches) {
    Switches set;
    if (switches.retail) turn_on_retail(set);
    std::vector<std::string> flags;
    if (switches.stacking != set.stacking)
        flags.emplace_back(switches.stacking == Stacking::buff ? "--stacking buff" : "--stacking family");
    for (const SwitchRow& row : switch_rows) {
        if (row.is_on(switches) && !row.is_on(set)) flags.push_back(fmt::format("--{}", row.name));
    }
    const std::string_view name = switches.retail ? "retail" : "OpenRealm";
    return flags.empty() ? std::string(name) : fmt::format("{}, with {}", name, fmt::join(flags, " "));
}

}  // namespace aurasim
