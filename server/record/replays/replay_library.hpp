#pragma once

#include <map>
#include <mutex>

#include "server/record/replays/playback.hpp"
#include "server/record/replays/recording_plan.hpp"

namespace aurasim {

/// The recordings that clients list, play and make, each as `NAME.recording` in one folder. Its methods wait
/// for the disk, and throw InputError. Any thread may call them.
class ReplayLibrary : public std::enable_shared_from_this<ReplayLibrary> {
public:
    explicit ReplayLibrary(std::shared_ptr<Folder> folder) : folder_(std::move(folder)) {}

    static std::string file_of(const std::string& name) { return name + ".recording"; }

    /// Sorted. A file that was put there by hand may have any name that is printable.
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] bool has(const std::string& name) const;

    /// It must have one of that name. A damaged one is refused; one that is cut short opens.
    [[nodiscard]] std::unique_ptr<Playback> open(const std::string& name) const;

    /// Whether a match is being recorded under that name, or may go on under it.
    [[nodiscard]] bool is_being_recorded(const std::string& name);

    /// A plan that writes `NAME`, and then `NAME-2`, `NAME-3` and so on. It never writes over a file.
    [[nodiscard]] RecordingPlan plan(const std::string& name);

    /// The same for a match that was being recorded when its server stopped.
    [[nodiscard]] RecordingPlan plan_to_resume(const std::string& name);

private:
    std::shared_ptr<File> create_part(const std::string& name, int& number,
                                      const RecordingPlan::WriteStart& write_start);

    std::shared_ptr<Folder> folder_;
    std::mutex mutex_;
    // For each name, the number of its next file. The RecordingPlan owns that number, so an entry expires
    // when its match is no longer recorded.
    std::map<std::string, std::weak_ptr<int>> plans_;
};

}  // namespace aurasim
