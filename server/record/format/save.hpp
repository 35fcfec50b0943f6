#pragma once

#include "aurasim/v1/record.pb.h"
#include "server/record/container/container.hpp"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// A header with this program's version and logic revision, and with the rules unless they are null.
pb::file::Header make_header(const Ruleset* rules);

/// Reads a file's first block. This and read_rules() throw InputError.
pb::file::Header read_header(const BlockIndex& index);
std::shared_ptr<const Ruleset> read_rules(const BlockIndex& index, const pb::file::Header& header);

/// What to tell the user about a file whose logic revision is not ours; empty if it is.
std::string revision_notice(const std::string& name, const pb::file::Header& header);

void write_keyframe(BlockWriter& writer, const World& world);
void write_end(BlockWriter& writer, Tick tick, std::uint64_t state_hash);

/// Reads the keyframe that starts at `first_block`. Throws InputError.
World read_keyframe(const BlockIndex& index, std::size_t first_block, std::shared_ptr<const Ruleset> rules,
                    bool check_hash);

/// `header` needs only the fields that make_header() does not set.
void write_save(File& file, const World& world, pb::file::Header header = {});

/// A world, and what its file says about it.
struct Save {
    World world;
    pb::file::Header header{};  ///< Without its rules.
    bool is_rollback = false;   ///< A host restores such saves in every frame, so no transcript copies them.

    /// The save that this is a copy of, if someone keeps that anyway. A transcript then shares it.
    std::shared_ptr<const Save> original{};
};

inline Save copy_of(const std::shared_ptr<const Save>& original) {
    Save copy = *original;
    copy.original = original;
    return copy;
}

/// If the save's rules equal `known_rules`, the world shares those. Throws InputError.
Save load_save(const BlockIndex& index, const std::shared_ptr<const Ruleset>& known_rules = nullptr);

}  // namespace aurasim
