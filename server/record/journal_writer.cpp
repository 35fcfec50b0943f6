#include "server/record/journal_writer.hpp"

#include "server/record/draft_file.hpp"

namespace aurasim {

JournalWriter::JournalWriter(JournalFiles files, JournalPosition position, Tick tick,
                             pb::file::Header settings, Executor keyframe_thread,
                             Journal::Done report_failure)
    : on_failure(std::move(report_failure)),
      files_(std::move(files)),
      position_(position),
      log_start_(tick),
      settings_(std::move(settings)),
      keyframe_thread_(std::move(keyframe_thread)),
      good_keyframe_(position.good_keyframe) {}

void JournalWriter::add_blocks(std::vector<PlayBlock> blocks) {
    std::ranges::move(blocks, std::back_inserter(queue_.back().blocks));
}

void JournalWriter::add_segment(std::shared_ptr<const World> start) {
    queue_.back().next_segment = std::move(start);
    queue_.emplace_back();
}

std::string JournalWriter::write(std::span<const PlayBlock> last, std::optional<Tick> end) {
    try {
        for (; queue_.size() > 1; queue_.pop_front()) {
            const Batch& batch = queue_.front();
            append(batch.blocks, {}, batch.next_segment->tick());
            move_to_next_segment(batch.next_segment->tick());
            unwritten_keyframe_ = batch.next_segment;
        }
        append(queue_.front().blocks, last, end);
        queue_.front().blocks.clear();
    } catch (const StorageError& error) {
        discard_failed_write();
        return error.what();
    }
    // Recovery refuses a keyframe that has no log, so the keyframe is written only now that its log exists.
    if (unwritten_keyframe_) write_keyframe_later(std::exchange(unwritten_keyframe_, nullptr));
    return {};
}

void JournalWriter::append(std::span<const PlayBlock> first, std::span<const PlayBlock> last,
                           std::optional<Tick> end) {
    const bool is_new = position_.log_size == 0;
    if (!is_new && first.empty() && last.empty() && !end) return;
    if (!log_) {
        log_ = is_new ? files_.folder().create(files_.log(position_.segment))
                      : files_.folder().open(files_.log(position_.segment));
    }
    if (log_->size() != position_.log_size) log_->truncate(position_.log_size);

    BlockWriter writer(*log_, FileKind::journal_log, position_.log_size);
    if (is_new) writer.write({BlockKind::header, log_start_}, make_header(nullptr));
    // One group, so that after a crash a tick has all of its scripted lines or none.
    std::size_t left = first.size() + last.size();
    for (const std::span<const PlayBlock> blocks : {first, last}) {
        for (const PlayBlock& block : blocks) {
            writer.write({BlockKind::play, block.tick, --left != 0}, block.content);
        }
    }
    if (end) write_end(writer, *end, 0);
    log_->sync();
    position_.log_size = writer.offset();
}

void JournalWriter::discard_failed_write() {
    // Refused commands must not come back after a crash. If this fails too, the next write tries again.
    try {
        if (!log_) return;
        log_->truncate(position_.log_size);
        log_->sync();
    } catch (const StorageError& error) {
        on_failure(error.what());
    }
}

void JournalWriter::move_to_next_segment(Tick tick) {
    ++position_.segment;
    position_.log_size = 0;
    log_start_ = tick;
    log_.reset();
}

void JournalWriter::write_keyframe(const JournalFiles& files, std::uint64_t segment, const World& world,
                                   pb::file::Header settings, bool starts_history) {
    settings.MergeFrom(make_header(world.rules().get()));
    settings.set_starts_history(starts_history);
    DraftFile draft(files.folder(), files.keyframe(segment));
    write_save(*draft.file(), world, settings);
    draft.commit();
}

void JournalWriter::write_keyframe_later(std::shared_ptr<const World> world) {
    keyframe_thread_([self = shared_from_this(), world = std::move(world), segment = position_.segment,
                      settings = settings_] {
        try {
            write_keyframe(self->files_, segment, *world, settings, false);
            // The previous keyframe is kept, in case this one is found damaged.
            self->files_.remove_before(self->good_keyframe_.exchange(segment));
        } catch (const StorageError& error) {
            self->on_failure(error.what());
        }
        self->writing_keyframe = false;
    });
}

std::string JournalWriter::restart(const World& world) {
    if (writing_keyframe) return "the journal is busy with a keyframe; try again";
    pb::file::Header settings = settings_;
    settings.set_scripted(false);
    // The gap in the numbers keeps a recovery from falling back into the old history.
    const std::uint64_t segment = position_.segment + 2;
    try {
        write_keyframe(files_, segment, world, settings, true);
    } catch (const StorageError& error) {
        files_.folder().remove(files_.keyframe(segment));
        return error.what();
    }
    settings_ = settings;
    ++position_.segment;
    move_to_next_segment(world.tick());
    good_keyframe_ = segment;
    queue_ = {Batch{}};
    try {
        files_.remove_before(segment);
    } catch (const StorageError& error) {
        on_failure(error.what());
    }
    return {};
}

void JournalWriter::erase() {
    try {
        files_.remove_before(~std::uint64_t{0});
    } catch (const StorageError& error) {
        on_failure(error.what());
    }
}

}  // namespace aurasim
