#pragma once

#include <set>
#include "server/record/disk/storage.hpp"

namespace aurasim {

/// The files of one match in a journal's folder. Segment n is a keyframe, which is an ordinary save, and the
/// log of all that followed it: `default.000007.keyframe` and `default.000007.log`. The script that the match
/// follows is `default.script`.
class JournalFiles {
public:
    JournalFiles(std::shared_ptr<Folder> folder, std::string match)
        : folder_(std::move(folder)), match_(std::move(match)) {}

    [[nodiscard]] Folder& folder() const { return *folder_; }
    [[nodiscard]] std::string keyframe(std::uint64_t segment) const;
    [[nodiscard]] std::string log(std::uint64_t segment) const;
    [[nodiscard]] std::string script() const { return match_ + ".script"; }
    [[nodiscard]] std::set<std::uint64_t> keyframes() const { return segments(".keyframe"); }
    [[nodiscard]] std::set<std::uint64_t> logs() const { return segments(".log"); }

    /// Removes the earlier segments. Keyframes go first, so that a crash half way never leaves a keyframe
    /// whose log is gone.
    void remove_before(std::uint64_t segment) const;

    /// Removes all of the match's files. Throws StorageError if a keyframe stays, since the match would come
    /// back.
    void remove_all() const;

    struct Listing {
        std::set<std::string> matches;    ///< Those that have a keyframe.
        std::set<std::string> only_logs;  ///< Matches that have none, as a crash while closing leaves.
        std::set<std::string> strays;  ///< Files that end like a keyframe or a log, and are not named as one.
    };
    static Listing list(const Folder& folder);

private:
    [[nodiscard]] std::set<std::uint64_t> segments(std::string_view suffix) const;

    std::shared_ptr<Folder> folder_;
    std::string match_;
};

}  // namespace aurasim
