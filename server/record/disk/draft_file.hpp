#pragma once

#include <filesystem>

#include "server/record/disk/storage.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

/// Replaces a file atomically. The new content goes into a draft beside the file, and commit() flushes the
/// draft, renames it and flushes the folder. So a failure never damages the old file. A draft that is not
/// committed is removed. Throws StorageError.
class DraftFile {
public:
    /// For a file in one of the server's own folders. The draft is `NAME.part`. `folder` must outlive this
    /// object.
    DraftFile(Folder& folder, const std::string& name);

    /// For a path that a user gave. The draft is `PATH.PID.part`, and error messages name `path`. A symbolic
    /// link is followed, and a file that is replaced keeps its mode. A device or a pipe cannot be replaced,
    /// so it is written directly.
    explicit DraftFile(const std::filesystem::path& path);

    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    /// Where the draft for a path that a user gave would be.
    static std::string draft_path(const std::filesystem::path& path);

    [[nodiscard]] const std::shared_ptr<File>& file() const { return file_; }
    void commit();

private:
    std::shared_ptr<File> file_;

    // Both are empty when there is no draft: after commit(), or for a device or a pipe.
    Task rename_draft_;
    Task remove_draft_;
};

}  // namespace aurasim
