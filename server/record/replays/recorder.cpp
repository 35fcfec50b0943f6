#include "server/record/replays/recorder.hpp"

#include "server/record/format/save.hpp"
#include "sim/base/prefetch.hpp"

namespace aurasim {

void Recorder::Output::write_start(File& into, const World& world, pb::file::Header header) {
    header.MergeFrom(make_header(world.rules().get()));
    writer.emplace(into, FileKind::recording).write({BlockKind::header, world.tick()}, header);
    write_keyframe(*writer, world);
}

void Recorder::Output::open(const RecordingPlan& plan, const World& world, bool mid_tick) {
    pb::file::Header header;
    header.set_mid_tick(mid_tick);
    header.set_match_id(plan.match_id);
    file = plan.open([&](File& draft) { write_start(draft, world, header); });
}

Recorder::Recorder(std::shared_ptr<File> file, const World& world)
    : buffer_(world.tick()), keyframe_schedule_(world) {
    output_->file = std::move(file);
    output_->write_start(*output_->file, world, {});
}

Recorder::Recorder(const RecordingPlan& plan, const World& world, Executor background)
    : background_(std::move(background)), buffer_(world.tick()), keyframe_schedule_(world) {
    output_->open(plan, world, false);
}

Recorder::Recorder(const RecordingPlan& plan, const World& world, bool mid_tick, Executor background)
    : background_(std::move(background)), buffer_(world.tick()), keyframe_schedule_(world) {
    submit([plan, copy = std::make_shared<const World>(world), mid_tick](Output& output) {
        output.open(plan, *copy, mid_tick);
    });
}

void Recorder::submit(std::function<void(Output&)> write) {
    if (!background_) return write(*output_);
    if (overflowed_) return;
    background_([output = output_, write = std::move(write)] {
        if (output->failed || output->finished) return;
        try {
            write(*output);
        } catch (const std::exception& error) {
            output->failure = error.what();
            output->failed = true;
        }
    });
}

void Recorder::add_lines(std::span<const NumberedLine> lines) {
    keyframe_schedule_.count_lines(lines.size());
    // A large world's tick has pushed the lines out of the cache.
    for_each_prefetched(
        lines, [](const NumberedLine& each) { prefetch(each.line); }, [](const NumberedLine& /*each*/) {},
        [&](const NumberedLine& each) {
            buffer_.add_line(each);
            if (buffer_.has_full_block()) flush();
        });
}

void Recorder::end_tick(const World& world, std::uint64_t hash) {
    buffer_.end_tick(hash);
    keyframe_schedule_.count_ticks(1);
    constexpr int ticks_in_a_block = 10 * ticks_per_second;
    const bool keyframe = keyframe_schedule_.is_due(world);
    if (keyframe || buffer_.ticks() >= ticks_in_a_block) flush();
    if (keyframe) add_keyframe(world);
}

void Recorder::add_played(std::vector<PlayBlock> blocks, const World& world) {
    write_blocks(std::move(blocks));
    buffer_ = PlayBuffer(world.tick());
    add_keyframe(world);
}

void Recorder::flush() {
    write_blocks(buffer_.take());
}

void Recorder::sync() {
    flush();
    submit([](Output& output) { output.file->sync(); });
}

void Recorder::write_blocks(std::vector<PlayBlock> blocks) {
    for (PlayBlock& block : blocks) {
        if ((output_->waiting_bytes += block.content.size()) > limits::unwritten_bytes) {
            submit([](Output& output) {
                throw StorageError(output.file->name() + ": the disk is too slow to keep up with the match");
            });
            overflowed_ = true;
        }
        submit([block = std::move(block)](Output& output) {
            output.writer->write({BlockKind::play, block.tick}, block.content);
            output.waiting_bytes -= block.content.size();
        });
    }
}

void Recorder::add_keyframe(const World& world) {
    if (background_ && output_->writing_keyframe.exchange(true)) return;
    keyframe_schedule_ = KeyframeSchedule(world);
    if (!background_) return write_keyframe(*output_->writer, world);
    // Copying a world is many times faster than encoding it. One copy at a time bounds the memory.
    submit([copy = std::make_shared<const World>(world)](Output& output) {
        write_keyframe(*output.writer, *copy);
        output.writing_keyframe = false;
    });
}

void Recorder::finish(const World& world, Task done) {
    flush();
    submit([tick = world.tick(), hash = world.state_hash()](Output& output) {
        write_end(*output.writer, tick, hash);
        output.file->sync();
        // Its lock goes with it, so that others can use the file at once.
        output.finished = true;
        output.writer.reset();
        output.file.reset();
    });
    if (done) background_ ? background_(std::move(done)) : done();
}

void Recorder::abandon(Task done) {
    sync();
    background_ ? background_(std::move(done)) : done();
}

}  // namespace aurasim
