#pragma once

#include <filesystem>

#include "server/record/storage.hpp"

/// Storage on the real disk. All of it throws StorageError.
namespace aurasim {

/// A pipe is read whole.
std::shared_ptr<File> open_for_reading(const std::filesystem::path& path);

/// Empties a file that exists.
std::shared_ptr<File> create_file(const std::filesystem::path& path);

/// Creates the folder if need be. An exclusive one is refused while another process has it.
std::shared_ptr<Folder> open_disk_folder(const std::filesystem::path& path, bool exclusive);

/// A file that takes the place of `path` only at commit(). A device or a pipe is written directly.
class DraftFile {
public:
    explicit DraftFile(const std::filesystem::path& path);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    [[nodiscard]] const std::shared_ptr<File>& file() const { return file_; }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::shared_ptr<File> file_;
};

}  // namespace aurasim
