#pragma once

#include <array>

#include "server/record/container.hpp"

namespace aurasim {

/// Rewrites one block's content from its format version to the next.
using Migration = void (*)(BlockKind kind, std::string& content);

/// Entry n leads from version n + 1 to n + 2, so raising format_version does not compile without one.
/// Each version also keeps its files in tests/fixtures.
inline constexpr std::array<Migration, 0> migrations{};
static_assert(migrations.size() == format_version - 1);

inline void migrate_block(std::uint32_t version, BlockKind kind, std::string& content) {
    std::uint32_t from = 1;
    for (const Migration migrate : migrations) {
        if (from++ >= version) migrate(kind, content);
    }
}

}  // namespace aurasim
