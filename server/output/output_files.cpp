#include "server/output/output_files.hpp"

namespace aurasim {
namespace {

std::vector<std::string> drafts_of(const std::vector<std::string>& paths) {
    std::vector<std::string> drafts;
    for (const std::string& path : paths) {
        if (!path.empty()) drafts.push_back(DraftFile::draft_path(path));
    }
    return drafts;
}

}  // namespace

OutputFiles::OutputFiles(const std::vector<std::string>& paths) : on_interrupt_(drafts_of(paths)) {
    for (const std::string& path : paths) {
        if (!path.empty()) drafts_.try_emplace(path, path);
    }
}

std::shared_ptr<File> OutputFiles::at(const std::string& path) const {
    return path.empty() ? nullptr : drafts_.at(path).file();
}

void OutputFiles::commit() {
    // So that either all files are replaced, or none.
    RemoveOnInterrupt::ignore_signals();
    for (auto& [path, draft] : drafts_) draft.commit();
}

}  // namespace aurasim
