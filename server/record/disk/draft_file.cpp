#include "server/record/disk/draft_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/record/disk/disk.hpp"

namespace aurasim {

namespace {

std::filesystem::path link_target(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::path target = std::filesystem::canonical(path, error);
    return error ? path : target;
}

/// Gives the draft the owner and the mode of the file that it will replace, if there is one.
void copy_access(const std::filesystem::path& original, const std::string& draft) {
    struct stat status {};
    if (::stat(original.c_str(), &status) != 0) return;
    // Only root may give a file away, but any member of a group may give it to that group.
    const bool has_group = ::chown(draft.c_str(), status.st_uid, status.st_gid) == 0 ||
                           ::chown(draft.c_str(), static_cast<uid_t>(-1), status.st_gid) == 0;
    // Another group must not get the rights of the original's group.
    const mode_t mode = status.st_mode & (has_group ? 0777U : 0707U);
    // Some file systems refuse every change of mode, and give all files the same one.
    if (::chmod(draft.c_str(), mode) == 0) return;
    const int code = errno;
    if (struct stat given{}; ::stat(draft.c_str(), &given) == 0 && given.st_mode == status.st_mode) return;
    throw StorageError(
        fmt::format("{}: cannot keep its permissions: {}; remove the file first, or write to another path",
                    original.string(), std::generic_category().message(code)));
}

}  // namespace

std::string DraftFile::draft_path(const std::filesystem::path& path) {
    return fmt::format("{}.{}.part", link_target(path).string(), ::getpid());
}

DraftFile::DraftFile(Folder& folder, const std::string& name) {
    const std::string draft = name + ".part";
    file_ = folder.create(draft);
    rename_draft_ = [&folder, draft, name] { folder.rename(draft, name); };
    remove_draft_ = [&folder, draft] { folder.remove(draft); };
}

DraftFile::DraftFile(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error)) {
        file_ = create_file(path);
        return;
    }
    check_not_in_use(path);
    const std::string draft = draft_path(path);
    file_ = create_file(draft, path.string());
    rename_draft_ = [draft, target = link_target(path)] { rename_durably(draft, target); };
    remove_draft_ = [draft] { ::unlink(draft.c_str()); };
    try {
        copy_access(path, draft);
    } catch (...) {
        remove_draft_();
        throw;
    }
}

DraftFile::~DraftFile() {
    if (remove_draft_) remove_draft_();
}

void DraftFile::commit() {
    file_->sync();
    if (rename_draft_) rename_draft_();
    rename_draft_ = nullptr;
    remove_draft_ = nullptr;
}

}  // namespace aurasim
