#pragma once

#include <list>
#include <map>

#include "server/output/interrupts.hpp"
#include "server/record/disk/draft_file.hpp"

namespace aurasim {

enum class OutputKind { recording, save, csv, plot };

/// An output replaces only an empty file, or one of its own kind that aurasim wrote. For any other file at
/// `path` this throws InputError. An empty path, a device and a pipe pass.
void check_replaceable(const std::string& path, OutputKind kind);

/// The files that a subcommand writes. All are opened at once, so a bad path fails early. They are drafts
/// until commit(), so a failure or an interrupt damages no older file.
class OutputFiles {
public:
    struct Output {
        std::string path;  ///< Empty if this output is not wanted.
        OutputKind kind;
    };

    /// Throws InputError, also as check_replaceable() does.
    explicit OutputFiles(const std::vector<Output>& outputs);

    /// Null for the empty path.
    [[nodiscard]] std::shared_ptr<File> at(const std::string& path) const;

    void commit();

private:
    RemoveOnInterrupt on_interrupt_;
    std::map<std::string, std::shared_ptr<File>> files_;
    std::list<DraftFile> drafts_;
};

}  // namespace aurasim
