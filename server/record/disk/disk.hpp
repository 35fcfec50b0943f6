#pragma once

#include <filesystem>

#include "server/record/disk/storage.hpp"

/// Storage on the real disk. All of it throws StorageError.
namespace aurasim {

/// A pipe cannot seek, so it is read into memory at once.
std::shared_ptr<File> open_for_reading(const std::filesystem::path& path);

/// Empties the file if it exists, and locks it. Error messages call it `shown_name`, or by its path if that
/// is empty.
std::shared_ptr<File> create_file(const std::filesystem::path& path, const std::string& shown_name = {});

/// Throws if another process has made this file with create_file(), and still has it open.
void check_not_in_use(const std::filesystem::path& path);

/// Renames a file, and returns once the new name would survive a power cut.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

/// Creates the folder if need be. An exclusive one is refused while another process has it.
std::shared_ptr<Folder> open_disk_folder(const std::filesystem::path& path, bool exclusive);

}  // namespace aurasim
