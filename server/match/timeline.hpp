#pragma once

#include <set>

#include "server/match/commands/command_list.hpp"
#include "server/record/journal/journal.hpp"
#include "server/record/journal/transcript.hpp"
#include "server/record/replays/playback.hpp"
#include "server/record/replays/recorder.hpp"
#include "server/record/replays/recording_plan.hpp"

namespace aurasim {

/// A world with its inputs (a script or a playback) and its outputs (a recorder, a journal and a transcript).
/// Every line and tick passes through here, so all outputs see the same history. It knows nothing of clients
/// or of the clock.
class Timeline {
public:
    /// Any of these may be missing. A playback excludes the others.
    struct Parts {
        std::shared_ptr<const Scenario> script;
        std::unique_ptr<Playback> playback;
        std::shared_ptr<Recorder> recorder;
        std::unique_ptr<Journal> journal;

        RecordingPlan recording;  ///< The recorder's.
        Executor background;      ///< The queue of recorders and of the journal's keyframes.
        bool checks_expectations =
            false;  ///< The script's `expect` lines are checked, and failures are logged.
    };

    /// All that another match needs in order to go on from here.
    struct Fork {
        Save save;
        std::shared_ptr<const Scenario> script;
    };

    /// `pending` holds the lines that a recovered journal had already logged for the coming tick.
    Timeline(Save start, Parts parts, Transcript transcript, std::span<const pb::Line> pending = {});

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::shared_ptr<const Scenario>& script() const { return parts_.script; }
    [[nodiscard]] const Playback* playback() const { return parts_.playback.get(); }
    [[nodiscard]] const std::shared_ptr<Recorder>& recorder() const { return parts_.recorder; }
    [[nodiscard]] const RecordingPlan& recording() const { return parts_.recording; }
    [[nodiscard]] const Transcript& transcript() const { return transcript_; }
    [[nodiscard]] bool has_failed_expectation() const { return !failed_expectations_.empty(); }
    [[nodiscard]] Journal* journal() const { return parts_.journal.get(); }
    [[nodiscard]] bool at_end() const;

    /// Applies the script's lines for the coming tick, once. They go before any client's.
    void open_tick();

    /// Whether open_tick() would apply any lines.
    [[nodiscard]] bool has_lines_to_open() const {
        return !opened_ && parts_.script && !parts_.script->lines_of(world_.tick()).empty();
    }

    /// A copy of the world as open_tick() would leave it, against which a command can be checked.
    const World& preview();

    /// Applies a client's commands, which must be in the journal already, and notes what came of them.
    void apply(CommandList& list);

    /// Plays one tick, and calls `on_simulated` before it advances.
    void play(const Task& on_simulated);

    void set_threads(unsigned count) { world_.set_threads(count); }
    void set_combat_events(CombatEvents wanted) { world_.set_combat_events(wanted); }
    void seek(Tick tick) { world_ = parts_.playback->seek(tick); }

    /// Notes in a save's header whether the script goes on after it, and from which line.
    static void prepare_to_restore(Save& save, bool keeps_script);

    /// Continues from a prepared save. End any recording first. For `keeps_start`, see Transcript.
    void replace(Save save, bool keeps_start);

    /// These two leave the writing to the background. The second returns the recorder, if there was one.
    void start_recording(RecordingPlan plan);
    std::shared_ptr<const Recorder> end_recording();

    /// Runs `task` on any thread, once all that was left to the background so far is written or has failed.
    void after_writes(Task task) const { parts_.background(std::move(task)); }

    [[nodiscard]] Fork fork() const;

    /// A copy of the world, with a note of the coming tick's scripted lines that it already holds.
    [[nodiscard]] Save save() const {
        Save copy{world_, make_header(nullptr)};
        copy.header.MergeFrom(applied_lines());
        return copy;
    }

    /// Moves the journal on to a new segment, if one is due. Not while a command is on its way to the disk.
    void rotate_journal();

    /// Writes a last keyframe, and ends the recording. `done` runs on any thread once the recording is
    /// written. The journal must still be closed.
    void finish(const Task& done);

private:
    [[nodiscard]] pb::file::Header applied_lines() const;
    void start_segment();
    void record(std::span<const NumberedLine> lines);
    void apply_alone(CommandList& list, std::size_t at);
    void apply_together(CommandList& list, std::size_t begin, std::size_t end);
    void keep_accepted(std::span<const Command> commands);
    void check_expectations();
    void finish_recorder(const Task& done);

    World world_;
    Parts parts_;
    bool opened_ = false;
    bool has_unplayed_lines_ = false;  // Lines were applied for the coming tick.
    std::vector<std::uint64_t>
        inherited_lines_;  // Header.applied_lines of the save that this tick came from.
    std::optional<World> preview_;
    Transcript transcript_;
    std::set<std::uint32_t> failed_expectations_;  // By line, so that a script that repeats logs each once.
};

}  // namespace aurasim
