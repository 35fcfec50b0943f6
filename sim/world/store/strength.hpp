#pragma once

#include <cstdint>

#include "sim/base/amount.hpp"

namespace aurasim {

/// Orders amounts as stacking does: by magnitude, then the positive first.
constexpr std::uint64_t strength_of(Amount amount) {
    return static_cast<std::uint64_t>(amount.magnitude()) * 2 + (amount > zero ? 1 : 0);
}

}  // namespace aurasim
