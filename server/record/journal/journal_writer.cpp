#include "server/record/journal/journal_writer.hpp"

#include "server/record/disk/draft_file.hpp"

namespace aurasim {

JournalWriter::JournalWriter(JournalFiles files, const Journal::Start& start, Tick tick,
                             Executor keyframe_thread, Journal::Done report_failure)
    : on_failure(std::move(report_failure)),
      files_(std::move(files)),
      keyframe_thread_(std::move(keyframe_thread)),
      good_keyframe_(start.position.good_keyframe) {
    move_to_segment(start.position.segment, tick, start.mid_tick);
    if (start.position.previous_log_size == 0) return;
    // After a kill the end of the old log may not have reached the disk, and the new log builds on it.
    files_.folder().open(files_.log(segment_ - 1))->sync();
    log_header_.set_previous_log_size(start.position.previous_log_size);
}

void JournalWriter::add_blocks(std::vector<PlayBlock> blocks) {
    std::ranges::move(blocks, std::back_inserter(queue_.back().blocks));
}

void JournalWriter::add_segment(std::shared_ptr<const Save> start) {
    queue_.back().next_segment = std::move(start);
    queue_.emplace_back();
}

std::string JournalWriter::write(std::span<const PlayBlock> last, std::optional<Tick> end) {
    try {
        for (; queue_.size() > 1; queue_.pop_front()) {
            const Batch& batch = queue_.front();
            const Tick tick = batch.next_segment->world.tick();
            append(batch.blocks, {}, tick);
            move_to_segment(segment_ + 1, tick, batch.next_segment->header.mid_tick());
            unwritten_keyframe_ = batch.next_segment;
        }
        std::vector<PlayBlock>& blocks = queue_.front().blocks;
        if (!blocks.empty() || !last.empty() || (end && log_) || unwritten_keyframe_)
            append(blocks, last, end);
        blocks.clear();
    } catch (const std::exception& error) {
        discard_failed_write();
        return error.what();
    }
    // Recovery refuses a keyframe that has no log, so the keyframe is written only now that its log exists.
    if (unwritten_keyframe_) write_keyframe_later(std::exchange(unwritten_keyframe_, nullptr));
    return {};
}

void JournalWriter::append(std::span<const PlayBlock> first, std::span<const PlayBlock> last,
                           std::optional<Tick> end) {
    if (!log_) log_ = files_.folder().create(files_.log(segment_));
    if (log_->size() != log_size) log_->truncate(log_size);

    BlockWriter writer(*log_, FileKind::journal_log, log_size);
    if (log_size == 0) writer.write({BlockKind::header, log_start_}, log_header_);
    // One group, so that after a crash a tick has all of its scripted lines or none.
    std::size_t left = first.size() + last.size();
    for (const std::span<const PlayBlock> blocks : {first, last}) {
        for (const PlayBlock& block : blocks)
            writer.write({block.kind, block.tick, --left != 0}, block.content);
    }
    if (end) write_end(writer, *end, 0);
    log_->sync();
    log_size = writer.offset();
}

void JournalWriter::discard_failed_write() {
    // Refused commands must not come back after a crash. If this fails too, the next write tries again.
    try {
        if (!log_) return;
        log_->truncate(log_size);
        log_->sync();
    } catch (const std::exception& error) {
        on_failure(error.what());
    }
}

void JournalWriter::move_to_segment(std::uint64_t segment, Tick tick, bool mid_tick) {
    segment_ = segment;
    log_start_ = tick;
    log_header_ = make_header(nullptr);
    log_header_.set_mid_tick(mid_tick);
    log_size = 0;
    log_.reset();
}

void JournalWriter::write_keyframe(const JournalFiles& files, std::uint64_t segment, const World& world,
                                   pb::file::Header header) {
    header.set_segment(segment);
    DraftFile draft(files.folder(), files.keyframe(segment));
    write_save(*draft.file(), world, std::move(header));
    draft.commit();
}

void JournalWriter::write_keyframe_later(std::shared_ptr<const Save> start) {
    keyframe_thread_([self = shared_from_this(), start = std::move(start), segment = segment_] {
        try {
            write_keyframe(self->files_, segment, start->world, start->header);
            // The previous keyframe is kept, in case this one is found damaged.
            self->files_.remove_before(self->good_keyframe_.exchange(segment));
        } catch (const std::exception& error) {
            self->on_failure(error.what());
        }
        self->writing_keyframe = false;
    });
}

std::string JournalWriter::restart(const World& world, const pb::file::Header& header) {
    // The gap in the numbers keeps a recovery from falling back into the old history.
    const std::uint64_t segment = segment_ + 2;
    try {
        write_keyframe(files_, segment, world, header);
    } catch (const std::exception& error) {
        files_.folder().remove(files_.keyframe(segment));
        return error.what();
    }
    move_to_segment(segment, world.tick(), false);
    good_keyframe_ = segment;
    queue_ = {Batch{}};
    unwritten_keyframe_.reset();
    writing_keyframe = false;
    try {
        files_.remove_before(segment);
        if (!header.scripted()) files_.folder().remove(files_.script());
    } catch (const std::exception& error) {
        on_failure(error.what());
    }
    return {};
}

std::string JournalWriter::erase() {
    try {
        files_.remove_all();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

}  // namespace aurasim
