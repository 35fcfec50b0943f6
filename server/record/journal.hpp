#pragma once

#include "server/record/play_blocks.hpp"
#include "server/record/recovery.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

class JournalWriter;

struct JournalThreads {
    Executor log;        ///< Appends and flushes.
    Executor keyframes;  ///< Apart from the log, so that a large keyframe holds up no command.
};

/// Makes a match durable. Its methods are for the match's thread, and never wait for the disk.
class Journal {
public:
    /// Gets the reason for a failure, or nothing. It runs on one of the journal's threads.
    using Done = std::function<void(const std::string& failure)>;

    /// Writes the first keyframe of a match that the folder does not have. Throws StorageError.
    static JournalPosition begin(const JournalFiles& files, const World& world, pb::file::Header settings);

    /// `settings` goes into the header of each keyframe. `on_failure` hears of failures that no caller
    /// waits for.
    Journal(JournalFiles files, JournalPosition position, Tick tick, pb::file::Header settings,
            JournalThreads threads, Done on_failure);

    /// Lines of the coming tick that nobody waits for. They are written with the next commit, and are kept
    /// and tried again if that fails.
    void add_lines(std::span<const NumberedLine> lines);

    /// Call once the world has advanced, with the hash of the tick that it played.
    void end_tick(const World& world, std::uint64_t hash);

    /// Between ticks. It does nothing if the last keyframe is still being written, or is of this tick.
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

    /// With `erase`, the match's files are removed.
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
