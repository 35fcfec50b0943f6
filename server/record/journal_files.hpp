#pragma once

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>

#include "server/record/storage.hpp"

namespace aurasim {

/// The files of one match in a journal's folder. Segment n is a keyframe, which is an ordinary save, and
/// the log of all that followed it: `default.000007.keyframe` and `default.000007.log`.
class JournalFiles {
public:
    JournalFiles(std::shared_ptr<Folder> folder, std::string match)
        : folder_(std::move(folder)), match_(std::move(match)) {}

    [[nodiscard]] Folder& folder() const { return *folder_; }
    [[nodiscard]] std::string keyframe(std::uint64_t segment) const {
        return fmt::format("{}.{:06}.keyframe", match_, segment);
    }
    [[nodiscard]] std::string log(std::uint64_t segment) const {
        return fmt::format("{}.{:06}.log", match_, segment);
    }
    [[nodiscard]] std::set<std::uint64_t> keyframes() const { return segments(".keyframe"); }
    [[nodiscard]] std::set<std::uint64_t> logs() const { return segments(".log"); }

    /// Removes the earlier segments. Keyframes go first, so that a crash half way never leaves a keyframe
    /// whose log is gone.
    void remove_before(std::uint64_t segment) const {
        for (const char* suffix : {".keyframe.part", ".keyframe", ".log"}) {
            for (const std::uint64_t old : segments(suffix)) {
                if (old < segment) folder_->remove(fmt::format("{}.{:06}{}", match_, old, suffix));
            }
        }
    }

    /// The matches that have a keyframe in a folder.
    static std::set<std::string> matches_in(const Folder& folder) {
        std::set<std::string> matches;
        for (const std::string& name : folder.list()) {
            if (name.ends_with(".keyframe")) matches.insert(name.substr(0, name.find('.')));
        }
        return matches;
    }

private:
    [[nodiscard]] std::set<std::uint64_t> segments(std::string_view suffix) const {
        std::set<std::uint64_t> numbers;
        for (const std::string& name : folder_->list()) {
            if (!name.starts_with(match_ + ".")) continue;
            std::uint64_t number = 0;
            const auto [rest, error] =
                std::from_chars(name.data() + match_.size() + 1, name.data() + name.size(), number);
            if (error == std::errc() && rest == suffix) numbers.insert(number);
        }
        return numbers;
    }

    std::shared_ptr<Folder> folder_;
    std::string match_;
};

}  // namespace aurasim
