#pragma once

#include "server/record/play_blocks.hpp"
#include "server/record/recovery.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

class JournalWriter;

struct JournalThreads {
    Executor log;        ///< Appends to the log and flushes it.
    Executor keyframes;  ///< A separate queue, so that a large keyframe delays no command.
};

/// Keeps a match on disk, so that it survives a crash.
///
/// Writing the whole world for each command would be far too slow. The simulation is deterministic, so it is
/// enough to log the commands and to write the world now and then, as a keyframe. Recovery loads a keyframe
/// and plays the log after it. A keyframe with its log is a segment; old segments are deleted, which bounds
/// both the disk space and the time to recover.
///
/// This class is the half that runs on the match's loop. It only buffers, and never waits for the disk.
/// JournalWriter does the writing.
class Journal {
public:
    /// Receives the reason for a failure, or an empty string. It runs on one of the journal's threads.
    using Done = std::function<void(const std::string& failure)>;

    /// Writes the first keyframe of a match that the folder does not have. Throws StorageError.
    static JournalPosition begin(const JournalFiles& files, const World& world, pb::file::Header settings);

    /// `settings` goes into the header of each keyframe. `on_failure` receives the failures of writes that no
    /// caller waits for.
    Journal(JournalFiles files, JournalPosition position, Tick tick, pb::file::Header settings,
            JournalThreads threads, Done on_failure);

    /// Adds scripted lines of the coming tick. They are written with the next commit. If that fails, they are
    /// kept for the one after.
    void add_lines(std::span<const NumberedLine> lines);

    /// Call once the world has advanced, with the hash of the tick that it played.
    void end_tick(const World& world, std::uint64_t hash);

    /// Starts a segment with a keyframe of `world`. Call it between ticks. It does nothing if the last
    /// keyframe is of this tick, or is still being written.
    void start_segment(const World& world);

    /// Writes all that came before and then `lines`, and flushes them. If it fails, `lines` are not in the
    /// journal. With any lines, the tick must not end until `done` has run.
    void commit(std::span<const NumberedLine> lines, Done done);

    /// Writes the ticks so far, unless the disk is still busy with the last ones.
    void flush();

    /// Starts a new history from another world. Nothing else may be called until `done` has run. If it
    /// fails, the old history goes on; if not, call restarted().
    void restart(std::shared_ptr<const World> world, Done done);
    void restarted(Tick tick);

    /// Writes what is left, and ends the log. With `erase`, it removes the match's files instead.
    void close(bool erase, Done done);

    /// Moves on to a new segment at least this often, for tests.
    void set_segment_ticks(Tick ticks) { segment_ticks_ = ticks; }

private:
    std::shared_ptr<JournalWriter> writer_;
    Executor log_thread_;
    PlayBuffer buffer_;
    KeyframeSchedule keyframe_schedule_;
    Tick tick_;
    Tick segment_start_;
    Tick segment_ticks_ = never;
    std::size_t lines_in_tick_ = 0;
    bool segment_due_ = false;
};

}  // namespace aurasim
