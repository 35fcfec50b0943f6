#include "server/record/format/play_blocks.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <bit>
#include <utility>

namespace aurasim {
namespace {

using google::protobuf::io::CodedOutputStream;

enum class WireType : std::uint8_t { varint = 0, eight_bytes = 1, delimited = 2 };

/// For a field number below 16.
constexpr std::uint8_t tag(int field, WireType type) {
    return static_cast<std::uint8_t>(field << 3 | static_cast<int>(type));
}

void append_line(std::string& bytes, const pb::Line& line) {
    const std::size_t size = line.ByteSizeLong();
    const std::size_t start = bytes.size();
    bytes.resize(start + 1 + CodedOutputStream::VarintSize64(size) + size);
    auto* target = reinterpret_cast<std::uint8_t*>(bytes.data() + start);
    *target = tag(pb::file::Play::kLinesFieldNumber, WireType::delimited);
    line.SerializeWithCachedSizesToArray(CodedOutputStream::WriteVarint64ToArray(size, target + 1));
}

/// Gives the same bytes as append_line() in about half the time, for the commands that come by the thousand.
/// Their first field is a unit, and the others are doubles.
void append_unit_line(std::string& bytes, const pb::Line& line, UnitId unit,
                      std::initializer_list<double> numbers) {
    std::array<std::uint8_t, 48> buffer;
    std::uint8_t* end = buffer.data();
    // Protobuf leaves out a field that is 0, and each length here fits one byte.
    const auto open = [&](int field, std::uint32_t first_field) {
        *end++ = tag(field, WireType::delimited);
        std::uint8_t* length = end++;
        if (first_field == 0) return length;
        *end++ = tag(1, WireType::varint);
        end = CodedOutputStream::WriteVarint32ToArray(first_field, end);
        return length;
    };
    const std::array lengths{open(pb::file::Play::kLinesFieldNumber, line.tick()),
                             open(line.kind_case(), unit)};
    for (int field = 2; const double number : numbers) {
        if (const auto bits = std::bit_cast<std::uint64_t>(number); bits != 0) {
            *end++ = tag(field, WireType::eight_bytes);
            end = CodedOutputStream::WriteLittleEndian64ToArray(bits, end);
        }
        ++field;
    }
    for (std::uint8_t* length : lengths) *length = static_cast<std::uint8_t>(end - length - 1);
    bytes.append(reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(end - buffer.data()));
}

}  // namespace

void PlayBuffer::add_line(const NumberedLine& numbered) {
    const pb::Line& line = *numbered.line;
    if (line.has_move() || line.has_place()) {
        const pb::UnitAt& at = line.has_move() ? line.move() : line.place();
        append_unit_line(lines_, line, at.unit(), {at.x(), at.y()});
    } else if (line.has_damage()) {
        append_unit_line(lines_, line, line.damage().unit(), {line.damage().amount()});
    } else {
        append_line(lines_, line);
    }
    rest_.add_line_numbers(numbered.number);
    if (lines_.size() >= limits::mebibyte) seal();
}

void PlayBuffer::seal() {
    if (lines_.empty() && ticks() == 0) return;
    full_.push_back({first_tick_, lines_ + rest_.SerializeAsString()});
    first_tick_ += static_cast<Tick>(ticks());
    lines_.clear();
    rest_.Clear();
}

std::vector<PlayBlock> PlayBuffer::take() {
    seal();
    return std::exchange(full_, {});
}

const PlayReader::PlayedTick& PlayReader::next() {
    played_.lines.clear();
    played_.hash.reset();
    while (loaded_.size() > 1) loaded_.pop_front();
    if (loaded_.empty() && !load_block()) return played_;
    do {
        Loaded& block = *loaded_.back();
        take_lines(block);
        if (block.next_hash < block.play->tick_hashes_size()) {
            played_.hash = block.play->tick_hashes(block.next_hash++);
            if (tick_++ > limits::tick) fail();
            break;
        }
        if (block.next_line < block.play->lines_size()) fail();
    } while (load_block());
    return played_;
}

void PlayReader::take_lines(Loaded& block) {
    const pb::file::Play& play = *block.play;
    for (; block.next_line < play.lines_size() && play.lines(block.next_line).tick() == tick_;
         ++block.next_line) {
        played_.lines.push_back({&play.lines(block.next_line), play.line_numbers(block.next_line)});
    }
}

bool PlayReader::load_block() {
    const std::vector<Block>& blocks = index_->blocks();
    while (next_block_ < blocks.size() && blocks[next_block_].kind != BlockKind::play) ++next_block_;
    if (next_block_ == blocks.size()) return false;
    const Block& block = blocks[next_block_++];
    pb::file::Play& play = *loaded_.emplace_back(std::make_unique<Loaded>())->play;
    index_->parse(block, play);
    if (block.tick != tick_ || play.lines_size() != play.line_numbers_size()) fail();
    return true;
}

void PlayReader::fail() const {
    throw InputError(fmt::format(
        "{}: damaged in the block at byte {}: its ticks are out of order near tick {}. Get a fresh copy",
        index_->name(), index_->blocks()[next_block_ - 1].offset, tick_));
}

}  // namespace aurasim
