#pragma once

#include <google/protobuf/message_lite.h>

#include <optional>

#include "server/record/disk/storage.hpp"
#include "sim/base/tick.hpp"

/// The file format that recordings, saves and journals share.
///
/// A file may be cut short by a crash or damaged on disk, and a reader must tell which, and keep what is
/// intact. So a file is a short preamble and then blocks that are only ever appended. Each block is
/// compressed with zstd, and has one checksum for its header and one for its content. Blocks that must
/// survive together form a group. docs/files.md has the layout.
namespace aurasim {

inline constexpr std::uint32_t format_version = 1;

enum class FileKind : std::uint32_t { recording = 1, save = 2, journal_log = 3, journal_script = 4 };

/// For messages, such as "a save, for `aurasim run --load`".
std::string_view describe(FileKind kind);

/// A reader skips kinds that it does not know.
enum class BlockKind : std::uint16_t { header = 1, keyframe = 2, play = 3, end = 4, pace = 5 };

struct BlockLabel {
    BlockKind kind = BlockKind::header;
    Tick tick = 0;
    bool more = false;  ///< Its group goes on. A reader ignores a group whose last block is missing.
};

struct Block : BlockLabel {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;  ///< Of the compressed content.
    std::uint64_t checksum = 0;

    [[nodiscard]] std::uint64_t end() const;
};

class BlockWriter {
public:
    /// Appends to a file whose size is `offset`. At 0 it writes the preamble first.
    BlockWriter(File& file, FileKind kind, std::uint64_t offset = 0);

    void write(BlockLabel label, std::string_view content);
    void write(BlockLabel label, const google::protobuf::MessageLite& content) {
        write(label, content.SerializeAsString());
    }

    [[nodiscard]] std::uint64_t offset() const { return offset_; }

private:
    File& file_;
    std::uint64_t offset_;
};

/// Scans a file and checks every checksum. It lists the valid blocks at the start, and says what ended them.
class BlockIndex {
public:
    enum class Ending : std::uint8_t {
        clean,    ///< All bytes are whole blocks.
        cut,      ///< The file stops within a block or a group.
        torn,     ///< Bad bytes with no valid block after them, as a power cut leaves.
        damaged,  ///< Bad bytes with valid blocks after them.
    };

    /// Throws InputError if it is not one of our files, or is from a newer version.
    explicit BlockIndex(std::shared_ptr<const File> file);

    /// Whether a file is too short to say what it is, and could be the start of one of ours.
    static bool is_stub(const File& file);

    /// Whether every byte is 0, as a power cut can leave a new file.
    static bool is_all_zeros(const File& file);

    [[nodiscard]] const std::string& name() const { return file_->name(); }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] FileKind kind() const { return kind_; }
    [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
    [[nodiscard]] Ending ending() const { return ending_; }

    /// The offset just past the last complete group of blocks.
    [[nodiscard]] std::uint64_t valid_size() const;

    /// For messages: "damaged in the block at byte 120" or "cut short at byte 120".
    [[nodiscard]] std::string describe_ending() const;

    /// Whether every byte is in a valid block, and the last block is an end block.
    [[nodiscard]] bool is_whole() const {
        return ending_ == Ending::clean && !blocks_.empty() && blocks_.back().kind == BlockKind::end;
    }

    /// Decompresses and parses one block. Throws InputError.
    void parse(const Block& block, google::protobuf::MessageLite& content) const;

private:
    void read_preamble();
    void scan();
    [[nodiscard]] bool has_valid_block_after(std::uint64_t offset) const;

    std::shared_ptr<const File> file_;
    std::uint64_t size_;
    std::uint32_t version_ = format_version;
    FileKind kind_ = FileKind::recording;
    std::vector<Block> blocks_;
    Ending ending_ = Ending::clean;
    std::uint64_t stopped_at_ = 0;
};

}  // namespace aurasim
