#include "server/match/close_files.hpp"

namespace aurasim {

void close_files(Timeline& timeline, bool erase, Loop& loop, MatchMonitor& monitor,
                 const Journal::Done& done) {
    const auto report = [&timeline, &monitor, done](const std::string& journal_failure) {
        monitor.note_journal_failure(journal_failure);
        if (timeline.recorder() != nullptr) monitor.note_recording_failure(timeline.recorder()->failure());
        done(journal_failure);
    };
    const auto close_journal = [&timeline, &loop, erase, report] {
        if (timeline.journal() == nullptr) return report({});
        timeline.journal()->close(erase, [&loop, report](const std::string& failure) {
            loop.post([report, failure] { report(failure); });
        });
    };
    const Task after_recording = [&loop, close_journal] { loop.post(close_journal); };

    try {
        if (!monitor.has_stopped()) return timeline.finish(after_recording);
    } catch (const std::exception& error) {
        monitor.note_stop(error.what());
    }
    timeline.recorder() != nullptr ? timeline.recorder()->abandon(after_recording) : after_recording();
}

}  // namespace aurasim
