#include "server/match/close_files.hpp"

namespace aurasim {

void close_files(Timeline& timeline, bool erase, Loop& loop, MatchMonitor& monitor, const Task& done) {
    const auto close_recording = [&timeline, &loop, &monitor, done](const std::string& journal_failure) {
        monitor.note_journal_failure(journal_failure);
        Recorder* recorder = timeline.recorder();
        if (recorder == nullptr) return done();
        recorder->finish(timeline.world(), [recorder, &loop, &monitor, done] {
            loop.post([recorder, &monitor, done] {
                monitor.note_recording_failure(recorder->failure());
                done();
            });
        });
    };
    Journal* journal = timeline.journal();
    if (journal == nullptr) return close_recording({});
    // With a last keyframe the next start need not play the log again, perhaps under a rule that has changed.
    if (!erase && !timeline.has_unplayed_lines()) journal->start_segment(timeline.world());
    journal->close(erase, [&loop, close_recording](const std::string& failure) {
        loop.post([close_recording, failure] { close_recording(failure); });
    });
}

}  // namespace aurasim
