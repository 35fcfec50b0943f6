#include "server/record/format/play_blocks.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include <utility>

namespace aurasim {

void PlayBuffer::add_line(const NumberedLine& numbered) {
    using Coder = google::protobuf::io::CodedOutputStream;
    constexpr std::uint8_t lines_tag = pb::file::Play::kLinesFieldNumber << 3U | 2U;
    const std::size_t size = numbered.line->ByteSizeLong();
    const std::size_t start = lines_.size();
    lines_.resize(start + 1 + Coder::VarintSize64(size) + size);
    auto* target = reinterpret_cast<std::uint8_t*>(lines_.data() + start);
    *target = lines_tag;
    numbered.line->SerializeWithCachedSizesToArray(Coder::WriteVarint64ToArray(size, target + 1));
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
