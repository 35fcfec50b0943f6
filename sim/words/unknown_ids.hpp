#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/rules/ruleset.hpp"

namespace aurasim {

enum class IdKind : std::uint8_t { unit, ability, item, upgrade, buff };

/// Says that the rules have no such id, and suggests the nearest id or the one with that name.
std::string unknown_id(const Ruleset& rules, IdKind kind, std::string_view typed);

inline std::string unknown_unit(std::uint32_t id) {
    return "there is no unit " + std::to_string(id);
}

}  // namespace aurasim
