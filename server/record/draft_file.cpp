#include "server/record/draft_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "server/record/disk.hpp"

namespace aurasim {

namespace {

std::filesystem::path link_target(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::path target = std::filesystem::canonical(path, error);
    return error ? path : target;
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
