#include "server/record/container/container.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include "server/record/format/migrations.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

constexpr std::string_view magic =
    "\x89"
    "AURASIM";
constexpr std::size_t preamble_size = 16;
constexpr std::size_t block_header_size = 24;
constexpr std::size_t checked_header_size = 20;

void put(std::string& bytes, std::uint64_t value, std::size_t width) {
    for (std::size_t index = 0; index < width; ++index) bytes += static_cast<char>(value >> (8 * index));
}

template <class Integer>
Integer get(std::string_view bytes, std::size_t offset) {
    std::uint64_t value = 0;
    for (std::size_t index = sizeof(Integer); index-- != 0;) {
        value = value << 8U | static_cast<std::uint8_t>(bytes[offset + index]);
    }
    return static_cast<Integer>(value);
}

/// Seeded with the offset, so that a block that was moved, dropped or doubled does not pass.
std::uint32_t header_checksum(std::string_view header, std::uint64_t offset) {
    return static_cast<std::uint32_t>(hash_bytes(header.substr(0, checked_header_size), offset));
}

std::optional<Block> parse_header(std::string_view header, std::uint64_t offset) {
    if (header.size() < block_header_size ||
        get<std::uint32_t>(header, checked_header_size) != header_checksum(header, offset)) {
        return std::nullopt;
    }
    const BlockLabel label{static_cast<BlockKind>(get<std::uint16_t>(header, 4)), get<Tick>(header, 8),
                           (get<std::uint16_t>(header, 6) & 1U) != 0};
    const Block block{label, offset, get<std::uint32_t>(header, 0), get<std::uint64_t>(header, 12)};
    return block.size <= ZSTD_compressBound(limits::record_block_bytes) ? std::optional(block) : std::nullopt;
}

/// A busy world writes megabytes a second, and there speed matters more than size. That holds most for its
/// commands, which are written in every tick.
int compression_level(BlockKind kind, std::size_t size) {
    if (size < 128 * limits::kibibyte) return 3;
    return kind == BlockKind::play ? -5 : -1;
}

std::string compress(std::string_view content, int level) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    std::string packed(ZSTD_compressBound(content.size()), '\0');
    const std::size_t size =
        ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), content.data(), content.size(), level);
    if (ZSTD_isError(size) != 0) {
        throw StorageError(fmt::format("cannot compress a block: {}", ZSTD_getErrorName(size)));
    }
    packed.resize(size);
    return packed;
}

std::optional<std::string> decompress(std::string_view packed) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > limits::record_block_bytes) return std::nullopt;
    std::string content(size, '\0');
    if (ZSTD_decompress(content.data(), content.size(), packed.data(), packed.size()) != size) {
        return std::nullopt;
    }
    return content;
}

}  // namespace

std::string_view describe(FileKind kind) {
    if (kind == FileKind::recording) return "a recording, for `aurasim replay`";
    if (kind == FileKind::save) return "a save, for `aurasim run --load`";
    return kind == FileKind::journal_log ? "a log of a journal, for `aurasim serve --journal`"
                                         : "a script of a journal, for `aurasim serve --journal`";
}

std::uint64_t Block::end() const {
    return offset + block_header_size + size;
}

BlockWriter::BlockWriter(File& file, FileKind kind, std::uint64_t offset) : file_(file), offset_(offset) {
    if (offset != 0) return;
    std::string preamble(magic);
    put(preamble, format_version, 4);
    put(preamble, static_cast<std::uint32_t>(kind), 4);
    file.append(preamble);
    offset_ = preamble_size;
}

void BlockWriter::write(BlockLabel label, std::string_view content) {
    if (content.size() > limits::record_block_bytes) {
        throw StorageError(
            fmt::format("{}: a block of {} bytes is past the limit", file_.name(), content.size()));
    }
    const std::string packed = compress(content, compression_level(label.kind, content.size()));
    std::string bytes;
    put(bytes, packed.size(), 4);
    put(bytes, static_cast<std::uint16_t>(label.kind), 2);
    put(bytes, label.more ? 1 : 0, 2);
    put(bytes, label.tick, 4);
    put(bytes, hash_bytes(packed), 8);
    put(bytes, header_checksum(bytes, offset_), 4);
    file_.append(bytes.append(packed));
    offset_ += bytes.size();
}

BlockIndex::BlockIndex(std::shared_ptr<const File> file) : file_(std::move(file)), size_(file_->size()) {
    read_preamble();
    scan();
    while (!blocks_.empty() && blocks_.back().more) {
        blocks_.pop_back();
        if (ending_ == Ending::clean) ending_ = Ending::cut;
    }
}

bool BlockIndex::is_stub(const File& file) {
    return file.size() < preamble_size && magic.starts_with(file.read(0, magic.size()));
}

bool BlockIndex::is_all_zeros(const File& file) {
    for (std::uint64_t offset = 0; offset < file.size(); offset += limits::mebibyte) {
        if (file.read(offset, limits::mebibyte).find_first_not_of('\0') != std::string::npos) return false;
    }
    return true;
}

void BlockIndex::read_preamble() {
    constexpr std::size_t enough_to_recognise = 64;
    const std::string start = file_->read(0, enough_to_recognise);
    if (is_stub(*file_)) {
        throw InputError(
            fmt::format("{}: it has only {} bytes, so it was cut short or never written. Get a whole copy",
                        name(), size_));
    }
    if (!start.starts_with(magic)) {
        if (const std::string_view kind = recognise_binary(start); !kind.empty()) {
            throw InputError(fmt::format("{}: not an aurasim recording or save: it is {}", name(), kind));
        }
        const bool is_text = start.starts_with('{') || start.starts_with('#');
        throw InputError(
            fmt::format("{}: not an aurasim recording or save: byte 0 is not their signature. {}", name(),
                        is_text ? "It looks like a scenario; play it with `aurasim run`"
                                : "Make one with --record or --save"));
    }
    version_ = get<std::uint32_t>(start, magic.size());
    kind_ = static_cast<FileKind>(get<std::uint32_t>(start, magic.size() + 4));
    if (version_ > format_version) {
        throw InputError(
            fmt::format("{}: it has format version {}, from a newer aurasim; this one reads up to version "
                        "{}. Upgrade aurasim",
                        name(), version_, format_version));
    }
    if (version_ == 0 || kind_ < FileKind::recording || kind_ > FileKind::journal_script) {
        throw InputError(
            fmt::format("{}: damaged at byte 8: no such version or kind of file. Get a fresh copy", name()));
    }
}

void BlockIndex::scan() {
    for (stopped_at_ = preamble_size; stopped_at_ < size_; stopped_at_ = blocks_.back().end()) {
        const std::string header = file_->read(stopped_at_, block_header_size);
        const std::optional<Block> block = parse_header(header, stopped_at_);
        if (header.size() < block_header_size || (block && block->end() > size_)) {
            ending_ = Ending::cut;
            return;
        }
        if (!block ||
            hash_bytes(file_->read(stopped_at_ + block_header_size, block->size)) != block->checksum) {
            ending_ = has_valid_block_after(stopped_at_) ? Ending::damaged : Ending::torn;
            return;
        }
        blocks_.push_back(*block);
    }
}

bool BlockIndex::has_valid_block_after(std::uint64_t offset) const {
    for (std::uint64_t start = offset + 1; start < size_; start += limits::mebibyte) {
        const std::string window = file_->read(start, limits::mebibyte + block_header_size);
        for (std::size_t at = 0; at < std::min(window.size(), limits::mebibyte); ++at) {
            const auto block = parse_header(std::string_view(window).substr(at), start + at);
            if (block &&
                hash_bytes(file_->read(block->offset + block_header_size, block->size)) == block->checksum) {
                return true;
            }
        }
    }
    return false;
}

std::uint64_t BlockIndex::valid_size() const {
    return blocks_.empty() ? preamble_size : blocks_.back().end();
}

std::string BlockIndex::describe_ending() const {
    if (ending_ == Ending::clean || ending_ == Ending::cut) return fmt::format("cut short at byte {}", size_);
    return fmt::format("damaged in the block at byte {}", stopped_at_);
}

void BlockIndex::parse(const Block& block, google::protobuf::MessageLite& content) const {
    const std::string packed = file_->read(block.offset + block_header_size, block.size);
    std::optional<std::string> bytes =
        hash_bytes(packed) == block.checksum ? decompress(packed) : std::nullopt;
    if (bytes) migrate_block(version_, block.kind, *bytes);
    if (!bytes || !content.ParseFromString(*bytes)) {
        throw InputError(
            fmt::format("{}: damaged in the block at byte {}: its content cannot be read. Get a fresh copy",
                        name(), block.offset));
    }
}

}  // namespace aurasim
