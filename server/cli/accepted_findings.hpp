#pragma once

#include <map>

#include "sim/analysis/lint.hpp"

namespace aurasim {

/// A file of findings that their author means to keep. A line is a check and an id, as in `weaker-rank A042`.
/// A comment starts with `#`, at the start of a line or after a space.
class AcceptedFindings {
public:
    AcceptedFindings() = default;

    /// Throws InputError, naming the file and the line.
    explicit AcceptedFindings(std::string path);

    /// Removes the accepted findings from the group, and returns how many there were.
    std::size_t remove_from(FindingGroup& group);

    /// Warns of each line that matched no finding so far.
    void warn_of_unused() const;

    static std::string line_for(const FindingGroup& group, const Finding& finding);

private:
    struct Entry {
        std::uint32_t line = 0;
        bool is_used = false;
    };

    std::string path_;
    std::map<std::pair<std::string, std::string>, Entry> entries_;
};

}  // namespace aurasim
