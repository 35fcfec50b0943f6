#include "server/record/format/stored_script.hpp"

#include <fmt/format.h>
#include "server/record/disk/memory.hpp"
#include "server/record/format/play_blocks.hpp"
#include "server/record/format/save.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {

StoredScript::StoredScript(const Scenario& script)
    : digest(script.repeats() && script.last_tick() != 0 ? 2 : 1) {
    if (script.lines().empty()) return;
    PlayBuffer buffer(0);
    for (const NumberedLine& numbered : script.lines()) {
        digest = hash_bytes(numbered.line->SerializeAsString(), digest);
        buffer.add_line(numbered);
    }
    pb::file::Header header = make_header(nullptr);
    header.set_script_name(valid_utf8(script.name()));
    header.set_script_repeats(script.repeats());

    MemoryFile memory(script.name());
    BlockWriter writer(memory, FileKind::journal_script);
    writer.write({BlockKind::header}, header);
    for (const PlayBlock& block : buffer.take()) writer.write({BlockKind::play}, block.content);
    write_end(writer, 0, 0);
    file = memory.bytes();
}

Scenario load_script(std::shared_ptr<const File> file) {
    const BlockIndex index(std::move(file));
    if (index.kind() != FileKind::journal_script) {
        throw InputError(fmt::format("{}: this is {}, not a script", index.name(), describe(index.kind())));
    }
    const auto fail = [&](const std::string& state) {
        throw InputError(fmt::format("{}: the script is {}. Restore it from a backup", index.name(), state));
    };
    if (!index.is_whole()) fail(index.describe_ending());
    const pb::file::Header header = read_header(index);
    Scenario script(header.script_name());
    if (header.script_repeats()) script.repeat();
    pb::file::Play play;
    for (const Block& block : index.blocks()) {
        if (block.kind != BlockKind::play) continue;
        index.parse(block, play);
        for (int at = 0; at < play.lines_size(); ++at) {
            if (at >= play.line_numbers_size() || play.lines(at).tick() < script.last_tick()) {
                fail(fmt::format("damaged in the block at byte {}", block.offset));
            }
            script.add(play.lines(at), play.line_numbers(at));
        }
    }
    return script;
}

}  // namespace aurasim
