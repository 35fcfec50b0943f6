#pragma once

#include <array>

#include "server/record/container/container.hpp"

namespace aurasim {

/// Rewrites one block's content from its format version to the next.
using Migration = void (*)(BlockKind kind, std::string& content);

/// Entry n converts version n + 1 to n + 2. Raising format_version without adding an entry does not compile.
/// Each version also keeps sample files in tests/fixtures.
inline constexpr std::array<Migration, 0> migrations{};
static_assert(migrations.size() == format_version - 1);

inline void migrate_block(std::uint32_t version, BlockKind kind, std::string& content) {
    std::uint32_t from = 1;
    for (const Migration migrate : migrations) {
        if (from++ >= version) migrate(kind, content);
    }
}

}  // namespace aurasim
