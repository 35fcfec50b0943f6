#pragma once

#include <span>
#include <string>
#include <vector>

namespace aurasim::test {

/// Feeds bytes to one parser, and goes on to use what it accepted. InputError is the only way to refuse.
struct FuzzTarget {
    std::string_view name;
    void (*run)(std::string_view input);

    /// Inputs that it accepts.
    std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace aurasim::test
