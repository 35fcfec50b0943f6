#include "server/record/journal/journal.hpp"

#include "server/record/disk/draft_file.hpp"
#include "server/record/journal/journal_writer.hpp"

namespace aurasim {
namespace {

pb::file::Header settings_after(const Save& save, pb::file::Header settings) {
    if (save.header.scripted()) return settings;
    settings.clear_scripted();
    settings.clear_script_digest();
    return settings;
}

}  // namespace

pb::file::Pace make_pace(bool paused, double speed, double started_speed, const std::string& recording) {
    pb::file::Pace pace;
    pace.set_recording(recording);
    pace.set_paused(paused);
    pace.set_speed(speed);
    pace.set_started_speed(started_speed);
    return pace;
}

JournalPosition Journal::begin(const JournalFiles& files, const World& world, pb::file::Header header,
                               std::string_view script) {
    files.remove_all();
    write_script(files, script);
    header.set_starts_history(true);
    JournalWriter::write_keyframe(files, 1, world, header);
    return {1, 0, 1};
}

void Journal::write_script(const JournalFiles& files, std::string_view script) {
    if (script.empty()) return;
    DraftFile draft(files.folder(), files.script());
    draft.file()->append(script);
    draft.commit();
}

Journal::Journal(JournalFiles files, const World& world, Start start, JournalThreads threads, Done on_failure)
    : writer_(std::make_shared<JournalWriter>(std::move(files), start, world.tick(), threads.keyframes,
                                              std::move(on_failure))),
      threads_(std::move(threads)),
      settings_(std::move(start.settings)),
      buffer_(world.tick()),
      tick_(world.tick()),
      keyframe_schedule_(world),
      segment_start_(world.tick()),
      was_recovered_(start.position.previous_log_size != 0) {}

void Journal::count_lines(std::span<const NumberedLine> lines) {
    keyframe_schedule_.count_lines(lines.size());
    for (const NumberedLine& numbered : lines) line_bytes_ += numbered.line->ByteSizeLong();
}

void Journal::add_lines(std::span<const NumberedLine> lines) {
    count_lines(lines);
    for (const NumberedLine& line : lines) buffer_.add_line(line);
}

void Journal::end_tick(std::uint64_t hash) {
    buffer_.end_tick(hash);
    keyframe_schedule_.count_ticks(1);
    ++tick_;
}

void Journal::set_pace(const pb::file::Pace& pace) {
    *settings_.mutable_pace() = pace;
    keyframe_schedule_.count_ticks(1);
    std::vector<PlayBlock> blocks = buffer_.take();
    blocks.push_back({tick_, pace.SerializeAsString(), BlockKind::pace});
    threads_.log(
        [writer = writer_, blocks = std::move(blocks)]() mutable { writer->add_blocks(std::move(blocks)); });
}

bool Journal::wants_segment(const World& world, bool mid_tick) const {
    if (writer_->writing_keyframe) return false;
    // Lines take time to play again, and many small blocks take room on disk. So both sizes count.
    if (std::max<std::uint64_t>(line_bytes_, writer_->log_size) >= limits::journal_log_bytes) return true;
    // A recovered match starts a segment at once, so that the logs of a server that keeps crashing do not
    // pile up.
    return !mid_tick &&
           (was_recovered_ || keyframe_schedule_.is_due(world) || tick_ - segment_start_ >= segment_ticks_);
}

void Journal::reset_segment(const World& world) {
    keyframe_schedule_ = KeyframeSchedule(world);
    segment_start_ = world.tick();
    line_bytes_ = 0;
    was_recovered_ = false;
}

void Journal::start_segment(const World& world, const pb::file::Header& about) {
    const bool is_stale = tick_ != segment_start_ || wants_segment(world, false);
    if (!is_stale || writer_->writing_keyframe.exchange(true)) return;
    reset_segment(world);
    auto start = std::make_shared<Save>(Save{world, settings_});
    start->header.MergeFrom(about);
    threads_.log([writer = writer_, blocks = buffer_.take(), start = std::move(start)]() mutable {
        writer->add_blocks(std::move(blocks));
        writer->add_segment(std::move(start));
        if (const std::string failure = writer->write({}); !failure.empty()) writer->on_failure(failure);
    });
}

void Journal::commit(std::span<const NumberedLine> lines, Done done) {
    count_lines(lines);
    PlayBuffer own(tick_);
    for (const NumberedLine& line : lines) own.add_line(line);
    threads_.log(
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

void Journal::restart(std::shared_ptr<const Save> save, Done done) {
    pb::file::Header header = settings_after(*save, settings_);
    header.set_mid_tick(save->header.mid_tick());
    *header.mutable_applied_lines() = save->header.applied_lines();
    header.set_starts_history(true);
    const Task work = [writer = writer_, save = std::move(save), header, done = std::move(done)] {
        done(writer->restart(save->world, header));
    };
    // It passes through both queues, and so runs after all earlier writes of either.
    threads_.log([keyframes = threads_.keyframes, work] { keyframes(work); });
}

void Journal::restarted(const Save& save) {
    const World& world = save.world;
    settings_ = settings_after(save, settings_);
    tick_ = world.tick();
    buffer_ = PlayBuffer(tick_);
    reset_segment(world);
}

void Journal::close(bool erase, Done done) {
    threads_.log([writer = writer_, keyframes = threads_.keyframes, blocks = buffer_.take(), tick = tick_,
                  erase, done = std::move(done)]() mutable {
        writer->add_blocks(std::move(blocks));
        keyframes([writer, erase, done, failure = erase ? std::string() : writer->write({}, tick)] {
            done(erase ? writer->erase() : failure);
        });
    });
}

}  // namespace aurasim
