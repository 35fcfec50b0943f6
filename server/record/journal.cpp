#include "server/record/journal.hpp"

#include "server/record/journal_writer.hpp"

namespace aurasim {

JournalPosition Journal::begin(const JournalFiles& files, const World& world, pb::file::Header settings) {
    files.remove_before(~std::uint64_t{0});
    JournalWriter::write_keyframe(files, 1, world, std::move(settings), true);
    return {1, 0, 1};
}

Journal::Journal(JournalFiles files, JournalPosition position, Tick tick, pb::file::Header settings,
                 JournalThreads threads, Done on_failure)
    : writer_(std::make_shared<JournalWriter>(std::move(files), position, tick, std::move(settings),
                                              std::move(threads.keyframes), std::move(on_failure))),
      log_thread_(std::move(threads.log)),
      buffer_(tick),
      tick_(tick),
      segment_start_(tick),
      // A recovered match starts a segment at once, so that a server that keeps crashing cannot grow one log
      // forever.
      segment_due_(position.log_size != 0) {}

void Journal::add_lines(std::span<const NumberedLine> lines) {
    lines_in_tick_ += lines.size();
    for (const NumberedLine& line : lines) buffer_.add_line(line);
}

void Journal::end_tick(const World& world, std::uint64_t hash) {
    buffer_.end_tick(hash);
    tick_ = world.tick();
    segment_due_ = keyframe_schedule_.is_due(world.unit_count(), std::exchange(lines_in_tick_, 0)) ||
                   segment_due_ || tick_ - segment_start_ >= segment_ticks_;
    if (segment_due_) start_segment(world);
}

void Journal::start_segment(const World& world) {
    if ((tick_ == segment_start_ && !segment_due_) || writer_->writing_keyframe.exchange(true)) return;
    segment_due_ = false;
    segment_start_ = tick_;
    log_thread_(
        [writer = writer_, blocks = buffer_.take(), start = std::make_shared<const World>(world)]() mutable {
            writer->add_blocks(std::move(blocks));
            writer->add_segment(std::move(start));
            if (const std::string failure = writer->write({}); !failure.empty()) writer->on_failure(failure);
        });
}

void Journal::commit(std::span<const NumberedLine> lines, Done done) {
    lines_in_tick_ += lines.size();
    PlayBuffer own(tick_);
    for (const NumberedLine& line : lines) own.add_line(line);
    log_thread_(
        [writer = writer_, before = buffer_.take(), last = own.take(), done = std::move(done)]() mutable {
            writer->add_blocks(std::move(before));
            done(writer->write(last));
        });
}

void Journal::flush() {
    if (writer_->flushing.exchange(true)) return;
    commit({}, [writer = writer_](const std::string& failure) {
        writer->flushing = false;
        if (!failure.empty()) writer->on_failure(failure);
    });
}

void Journal::restart(std::shared_ptr<const World> world, Done done) {
    log_thread_([writer = writer_, world = std::move(world), done = std::move(done)] {
        done(writer->restart(*world));
    });
}

void Journal::restarted(Tick tick) {
    buffer_ = PlayBuffer(tick);
    tick_ = segment_start_ = tick;
}

void Journal::close(bool erase, Done done) {
    log_thread_(
        [writer = writer_, blocks = buffer_.take(), tick = tick_, erase, done = std::move(done)]() mutable {
            writer->add_blocks(std::move(blocks));
            writer->after_keyframes(
                [writer, erase, done, failure = erase ? std::string() : writer->write({}, tick)] {
                    if (erase) writer->erase();
                    done(failure);
                });
        });
}

}  // namespace aurasim
