#include "server/output/output_files.hpp"

#include <fmt/format.h>

#include "server/output/chart.hpp"
#include "server/output/csv.hpp"
#include "server/output/output.hpp"
#include "server/record/container/container.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/disk/memory.hpp"

namespace aurasim {
namespace {

/// Standard output as a File. The shell may have pointed it at a file, which a draft must not replace.
class StandardOutput final : public File {
public:
    [[nodiscard]] const std::string& name() const override { return name_; }
    [[nodiscard]] std::uint64_t size() const override { return size_; }
    [[nodiscard]] std::string read(std::uint64_t /*offset*/, std::size_t /*count*/) const override {
        throw StorageError("standard output cannot be read");
    }
    void append(std::string_view bytes) override {
        write_output(bytes);
        flush_output();
        size_ += bytes.size();
    }
    void truncate(std::uint64_t /*size*/) override {
        throw StorageError("standard output cannot be shortened");
    }
    void sync() override { flush_output(); }

private:
    std::string name_ = "standard output";
    std::uint64_t size_ = 0;
};

bool is_standard_output(const std::string& path) {
    return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

/// A file that a crash cut short still counts, however little of it is left.
bool starts_container(const std::string& start, FileKind kind) {
    const auto file = std::make_shared<MemoryFile>("", start);
    try {
        return BlockIndex::is_stub(*file) || BlockIndex(file).kind() == kind;
    } catch (const InputError&) {
        return false;
    }
}

bool starts_output(const std::string& start, OutputKind kind) {
    switch (kind) {
        case OutputKind::recording: return starts_container(start, FileKind::recording);
        case OutputKind::save: return starts_container(start, FileKind::save);
        case OutputKind::csv:
            return start.starts_with(run_csv_columns) || start.starts_with(sweep_csv_columns);
        case OutputKind::plot: return starts_our_svg(start);
    }
    return false;
}

std::vector<std::string> drafts_of(const std::vector<OutputFiles::Output>& outputs) {
    std::vector<std::string> drafts;
    for (const OutputFiles::Output& output : outputs) {
        if (!output.path.empty()) drafts.push_back(DraftFile::draft_path(output.path));
    }
    return drafts;
}

}  // namespace

void check_replaceable(const std::string& path, OutputKind kind) {
    constexpr std::size_t enough_to_recognise = 512;
    constexpr std::array nouns{"recording", "save", "CSV", "plot"};
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return;
    const std::string start = open_for_reading(path)->read(0, enough_to_recognise);
    if (start.empty() || starts_output(start, kind)) return;
    throw InputError(
        fmt::format("{}: this file is no {} of aurasim's, so it is not replaced. Write to another path, or "
                    "remove the file first",
                    path, nouns.at(static_cast<std::size_t>(kind))));
}

OutputFiles::OutputFiles(const std::vector<Output>& outputs) : on_interrupt_(drafts_of(outputs)) {
    for (const auto& [path, kind] : outputs) {
        if (path.empty()) continue;
        if (is_standard_output(path)) {
            files_[path] = std::make_shared<StandardOutput>();
        } else {
            check_replaceable(path, kind);
            files_[path] = drafts_.emplace_back(path).file();
        }
    }
}

std::shared_ptr<File> OutputFiles::at(const std::string& path) const {
    return path.empty() ? nullptr : files_.at(path);
}

void OutputFiles::commit() {
    // So that either all files are replaced, or none.
    RemoveOnInterrupt::ignore_signals();
    for (DraftFile& draft : drafts_) draft.commit();
}

}  // namespace aurasim
