#pragma once

#include "server/record/format/play_blocks.hpp"
#include "server/record/journal/recovery.hpp"
#include "server/record/replays/keyframe_schedule.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

class JournalWriter;

struct JournalThreads {
    Executor log;        ///< Appends to the log and flushes it.
    Executor keyframes;  ///< A separate queue, so that a large keyframe delays no command.
};

pb::file::Pace make_pace(bool paused, double speed, double started_speed, const std::string& recording);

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

    /// Where a journal starts to write.
    struct Start {
        JournalPosition position;
        pb::file::Header settings;  ///< For the header of each keyframe.
        bool mid_tick = false;      ///< The coming tick has lines in the journal already.
    };

    /// Writes the first keyframe of a match, in place of any files of that name. `script` is
    /// StoredScript::file. Throws StorageError.
    static JournalPosition begin(const JournalFiles& files, const World& world, pb::file::Header header,
                                 std::string_view script);
    static void write_script(const JournalFiles& files, std::string_view script);

    /// `on_failure` receives the failures of writes that no caller waits for. Throws StorageError.
    Journal(JournalFiles files, const World& world, Start start, JournalThreads threads, Done on_failure);

    /// Adds scripted lines of the coming tick. They are written with the next commit. If that fails, they are
    /// kept for the one after.
    void add_lines(std::span<const NumberedLine> lines);

    /// Call once the world has advanced, with the hash of the tick that it played.
    void end_tick(std::uint64_t hash);

    /// Notes a pause or a speed. It is written with the next commit.
    void set_pace(const pb::file::Pace& pace);

    /// Whether start_segment() should be called now. Within a tick only the size of the log counts.
    [[nodiscard]] bool wants_segment(const World& world, bool mid_tick) const;

    /// Starts a segment with a keyframe of `world`, and adds `about` to its header. It does nothing if
    /// nothing has happened since the last keyframe, or if that is still being written.
    void start_segment(const World& world, const pb::file::Header& about);

    /// Writes all that came before and then `lines`, and flushes them. If it fails, `lines` are not in the
    /// journal. With any lines, the tick must not end until `done` has run.
    void commit(std::span<const NumberedLine> lines, Done done);

    /// Writes the ticks so far, unless the disk is still busy with the last ones.
    void flush();

    /// Starts a new history from another world. Nothing else may be called until `done` has
    /// run. If it fails, the old history goes on; if not, call restarted(). The script is kept only if the
    /// save's header is marked `scripted`.
    void restart(std::shared_ptr<const Save> save, Done done);
    void restarted(const Save& save);

    /// Writes what is left, and ends the log. With `erase`, it removes the match's files instead.
    void close(bool erase, Done done);

    /// Moves on to a new segment at least this often, for tests.
    void set_segment_ticks(Tick ticks) { segment_ticks_ = ticks; }

private:
    void count_lines(std::span<const NumberedLine> lines);
    void reset_segment(const World& world);

    std::shared_ptr<JournalWriter> writer_;
    JournalThreads threads_;
    pb::file::Header settings_;
    PlayBuffer buffer_;
    Tick tick_;
    Tick segment_ticks_ = never;

    // What has happened since the last keyframe.
    KeyframeSchedule keyframe_schedule_;
    Tick segment_start_;
    std::size_t line_bytes_ = 0;
    bool was_recovered_;
};

}  // namespace aurasim
