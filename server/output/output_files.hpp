#pragma once

#include <map>

#include "server/output/interrupts.hpp"
#include "server/record/draft_file.hpp"

namespace aurasim {

/// The files that a subcommand writes. All are opened at once, so a bad path fails early. They are drafts
/// until commit(), so a failure or an interrupt damages no older file.
class OutputFiles {
public:
    /// Empty paths are skipped. Throws StorageError.
    explicit OutputFiles(const std::vector<std::string>& paths);

    /// Null for the empty path.
    [[nodiscard]] std::shared_ptr<File> at(const std::string& path) const;

    void commit();

private:
    RemoveOnInterrupt on_interrupt_;
    std::map<std::string, DraftFile> drafts_;
};

}  // namespace aurasim
