#include "server/record/replays/replay_library.hpp"

#include <fmt/format.h>

#include "server/runtime/log.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

std::string part_name(const std::string& name, int number) {
    return number == 1 ? name : fmt::format("{}-{}", name, number);
}

}  // namespace

std::vector<std::string> ReplayLibrary::names() const {
    const std::string extension = file_of("");
    std::vector<std::string> found;
    for (const std::string& file : folder_->list()) {
        if (file.ends_with(extension) && !file.starts_with('.') && printable(file) == file)
            found.push_back(file.substr(0, file.size() - extension.size()));
    }
    std::ranges::sort(found);
    return found;
}

bool ReplayLibrary::has(const std::string& name) const {
    // By the list, so that no name can lead out of the folder.
    return std::ranges::binary_search(names(), name);
}

std::unique_ptr<Playback> ReplayLibrary::open(const std::string& name) const {
    auto playback = std::make_unique<Playback>(BlockIndex(folder_->open(file_of(name))));
    playback->refuse_if_damaged();
    return playback;
}

std::shared_ptr<File> ReplayLibrary::create_part(const std::string& name, int& number,
                                                 const RecordingPlan::WriteStart& write_start) {
    for (;; ++number) {
        const std::string file = file_of(part_name(name, number));
        if (folder_->contains(file)) continue;
        // The draft is locked, so no other server can take the name between this second look and the rename.
        DraftFile draft(*folder_, file);
        if (!folder_->contains(file)) return start_in_draft(draft, write_start);
    }
}

bool ReplayLibrary::is_being_recorded(const std::string& name) {
    const std::size_t dash = name.find_last_not_of("0123456789");
    const bool is_part = dash != std::string::npos && name[dash] == '-' && dash + 1 < name.size();
    const std::scoped_lock lock(mutex_);
    std::erase_if(plans_, [](const auto& entry) { return entry.second.expired(); });
    return plans_.contains(name) || (is_part && plans_.contains(name.substr(0, dash)));
}

RecordingPlan ReplayLibrary::plan(const std::string& name) {
    const auto number = std::make_shared<int>(1);
    const auto open = [self = shared_from_this(), name,
                       number](const RecordingPlan::WriteStart& write_start) {
        return self->create_part(name, *number, write_start);
    };
    const std::scoped_lock lock(mutex_);
    plans_[name] = number;
    return {open, never, name};
}

RecordingPlan ReplayLibrary::plan_to_resume(const std::string& name) {
    RecordingPlan resumed = plan(name);
    int last = 1;
    while (folder_->contains(file_of(part_name(name, last + 1)))) ++last;
    try {
        resumed.recorded_until = open(part_name(name, last))->end_tick();
    } catch (const InputError& error) {
        log::warning(error.what());
        resumed.recorded_until = 0;
    }
    return resumed;
}

}  // namespace aurasim
