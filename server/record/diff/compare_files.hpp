#pragma once

#include <functional>

#include "server/record/container/container.hpp"
#include "server/record/diff/compare_worlds.hpp"

namespace aurasim {

struct Comparison {
    std::optional<Difference> difference;
    std::vector<std::string> notices;
};

/// Compares recordings tick by tick, and a save at its own tick. Throws InputError.
Comparison compare_files(BlockIndex a, BlockIndex b, const std::function<void(double)>& progress = {});

}  // namespace aurasim
