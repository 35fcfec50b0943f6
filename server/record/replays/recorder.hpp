#pragma once

#include <atomic>

#include "server/record/format/play_blocks.hpp"
#include "server/record/replays/keyframe_schedule.hpp"
#include "server/record/replays/recording_plan.hpp"
#include "server/runtime/task.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Writes a recording: the rules, a keyframe, then each tick's lines and hash, with keyframes between.
class Recorder {
public:
    /// `world` must be at the start of a tick. Each call writes at once, and may throw StorageError.
    Recorder(std::shared_ptr<File> file, const World& world);

    /// For a server. Only the start is written at once, so that a bad path is an error here. Later writes run
    /// in `background`, so they never delay a tick, and failure() reports their errors.
    Recorder(const RecordingPlan& plan, const World& world, Executor background);

    /// The same, but the start is left to the background too. With `mid_tick`, the world has taken some
    /// commands of the coming tick already.
    Recorder(const RecordingPlan& plan, const World& world, bool mid_tick, Executor background);

    void add_lines(std::span<const NumberedLine> lines);

    /// Call once the world has advanced, with the hash of the tick that it played.
    void end_tick(const World& world, std::uint64_t hash);

    /// Adds ticks that were played before, straight after the constructor. `world` is where they led.
    void add_played(std::vector<PlayBlock> blocks, const World& world);

    /// Writes the lines and ticks so far. sync() also has them reach the disk, before any task that is later
    /// given to `background` runs.
    void flush();
    void sync();

    /// `done` runs once all is written or has failed.
    void finish(const World& world, Task done = {});

    /// The same with no end block, for a match whose world is not sound.
    void abandon(Task done);

    /// Why the recording has stopped, or an empty string while all is well.
    [[nodiscard]] std::string failure() const { return output_->failed ? output_->failure : std::string(); }

private:
    struct Output {
        std::shared_ptr<File> file;
        std::optional<BlockWriter> writer;
        std::string failure;
        bool finished = false;
        std::atomic<bool> failed = false;
        std::atomic<std::size_t> waiting_bytes = 0;
        std::atomic<bool> writing_keyframe = false;

        void write_start(File& into, const World& world, pb::file::Header header);
        void open(const RecordingPlan& plan, const World& world, bool mid_tick);
    };

    void submit(std::function<void(Output&)> write);
    void write_blocks(std::vector<PlayBlock> blocks);
    void add_keyframe(const World& world);

    std::shared_ptr<Output> output_ = std::make_shared<Output>();
    Executor background_;
    PlayBuffer buffer_;
    KeyframeSchedule keyframe_schedule_;
    bool overflowed_ = false;
};

}  // namespace aurasim
