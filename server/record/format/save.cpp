#include "server/record/format/save.hpp"

#include <fmt/format.h>

#include "server/record/format/stored_rules.hpp"
#include "server/record/format/stored_world.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// Calls `read`. If that throws, it adds the file's name and the block's offset to the message.
template <class Read>
auto within(const BlockIndex& index, const Block& block, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: not usable in the block at byte {}: {}. Get a fresh copy",
                                     index.name(), block.offset, error.what()));
    }
}

}  // namespace

pb::file::Header make_header(const Ruleset* rules) {
    pb::file::Header header;
    header.set_logic_revision(logic_revision);
    header.set_program_version(AURASIM_VERSION);
    if (rules != nullptr) to_proto(rules->definitions(), *header.mutable_rules());
    return header;
}

pb::file::Header read_header(const BlockIndex& index) {
    if (index.blocks().empty() || index.blocks().front().kind != BlockKind::header) {
        throw InputError(fmt::format("{}: {}, before the end of its header. Get a fresh copy", index.name(),
                                     index.describe_ending()));
    }
    pb::file::Header header;
    index.parse(index.blocks().front(), header);
    return header;
}

std::shared_ptr<const Ruleset> read_rules(const BlockIndex& index, const pb::file::Header& header) {
    return within(index, index.blocks().front(),
                  [&] { return std::make_shared<const Ruleset>(from_proto(header.rules())); });
}

std::string revision_notice(const std::string& name, const pb::file::Header& header) {
    if (header.logic_revision() == logic_revision) return {};
    return fmt::format(
        "{}: made by aurasim {} with logic revision {}; this is revision {}, so results may differ and its "
        "hashes are not checked",
        name, quote(header.program_version()), header.logic_revision(), logic_revision);
}

void write_keyframe(BlockWriter& writer, const World& world) {
    store_world(world, [&](const pb::file::Keyframe& piece, bool more) {
        writer.write({BlockKind::keyframe, world.tick(), more}, piece);
    });
}

void write_end(BlockWriter& writer, Tick tick, std::uint64_t state_hash) {
    pb::file::End end;
    end.set_state_hash(state_hash);
    writer.write({BlockKind::end, tick}, end);
}

World read_keyframe(const BlockIndex& index, std::size_t first_block, std::shared_ptr<const Ruleset> rules,
                    bool check_hash) {
    WorldLoader loader(std::move(rules));
    pb::file::Keyframe piece;
    const Block& first = index.blocks().at(first_block);
    for (const Block& block : std::span(index.blocks()).subspan(first_block)) {
        index.parse(block, piece);
        within(index, block, [&] { loader.add(piece); });
        if (!block.more) break;
    }
    return within(index, first, [&] {
        World world = std::move(loader).finish(check_hash);
        if (world.tick() != first.tick) throw InputError("its keyframe is labelled with another tick");
        return world;
    });
}

void write_save(File& file, const World& world, pb::file::Header header) {
    header.MergeFrom(make_header(world.rules().get()));
    BlockWriter writer(file, FileKind::save);
    writer.write({BlockKind::header, world.tick()}, header);
    write_keyframe(writer, world);
    write_end(writer, world.tick(), 0);
}

Save load_save(const BlockIndex& index, const std::shared_ptr<const Ruleset>& known_rules) {
    if (index.kind() != FileKind::save) {
        throw InputError(fmt::format("{}: this is {}, not a save", index.name(), describe(index.kind())));
    }
    const auto keyframe = std::ranges::find(index.blocks(), BlockKind::keyframe, &Block::kind);
    if (!index.is_whole() || keyframe == index.blocks().end()) {
        throw InputError(
            fmt::format("{}: the save is {}. Get a fresh copy", index.name(), index.describe_ending()));
    }

    pb::file::Header header = read_header(index);
    std::shared_ptr<const Ruleset> rules = read_rules(index, header);
    if (known_rules && known_rules->definitions() == rules->definitions()) rules = known_rules;
    header.clear_rules();
    const auto first_block = static_cast<std::size_t>(keyframe - index.blocks().begin());
    return {read_keyframe(index, first_block, rules, header.logic_revision() == logic_revision), header};
}

}  // namespace aurasim
