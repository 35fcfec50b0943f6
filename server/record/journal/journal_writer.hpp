#pragma once

#include <atomic>
#include <deque>

#include "server/record/journal/journal.hpp"

namespace aurasim {

/// The half of a Journal that writes to the disk. Its methods run on the log's thread.
///
/// A write can fail, as on a full disk, while the match goes on ticking. Ticks that were played must still
/// reach the log, but commands that were refused must not. So played ticks and changes of segment wait in a
/// queue until a write succeeds, while a client's commands are passed to write() and tried only once. After a
/// failure the log is cut back to its last good size.
class JournalWriter : public std::enable_shared_from_this<JournalWriter> {
public:
    JournalWriter(JournalFiles files, const Journal::Start& start, Tick tick, Executor keyframe_thread,
                  Journal::Done report_failure);

    /// These two only queue their data; write() writes it.
    void add_blocks(std::vector<PlayBlock> blocks);
    void add_segment(std::shared_ptr<const Save> start);

    /// Writes the queued data, then `last`, then an end block if `end` is given, and flushes. Returns the
    /// reason for a failure, or an empty string. After a failure the queued data stays queued, and `last` is
    /// dropped.
    std::string write(std::span<const PlayBlock> last, std::optional<Tick> end = {});

    /// These two run on the keyframes' thread, while the log's has nothing to do. Each returns the reason for
    /// a failure, or an empty string.
    std::string restart(const World& world, const pb::file::Header& header);
    std::string erase();

    /// The match's loop and the journal's threads all use these.
    std::atomic<bool> flushing = false;
    std::atomic<bool> writing_keyframe = false;
    std::atomic<std::uint64_t> log_size = 0;  ///< Of the valid part; 0 if the log must be created.
    const Journal::Done on_failure;

    static void write_keyframe(const JournalFiles& files, std::uint64_t segment, const World& world,
                               pb::file::Header header);

private:
    /// Blocks for the log, then perhaps the world that the next segment starts from.
    struct Batch {
        std::vector<PlayBlock> blocks;
        std::shared_ptr<const Save> next_segment;
    };

    void append(std::span<const PlayBlock> first, std::span<const PlayBlock> last, std::optional<Tick> end);
    void discard_failed_write();
    void move_to_segment(std::uint64_t segment, Tick tick, bool mid_tick);
    void write_keyframe_later(std::shared_ptr<const Save> start);

    JournalFiles files_;
    std::uint64_t segment_ = 0;
    Tick log_start_ = 0;
    pb::file::Header log_header_;
    Executor keyframe_thread_;
    std::shared_ptr<File> log_;
    std::deque<Batch> queue_{Batch{}};
    std::shared_ptr<const Save> unwritten_keyframe_;
    std::atomic<std::uint64_t> good_keyframe_;
};

}  // namespace aurasim
