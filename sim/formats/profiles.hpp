#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace aurasim {

/// The `[section]` and `key=value` text of any number of profile files, merged into one store.
/// If a key is given twice, the first value counts, so add the files that should win first.
class Profiles {
public:
    struct Entry {
        std::string_view key;
        std::string_view value;  ///< Without its comment; still a list.
        std::string_view file;
        std::uint32_t line = 0;
    };

    Profiles() = default;
    Profiles(Profiles&&) = default;  // NOLINT(performance-noexcept-move-constructor): a deque allocates
    Profiles& operator=(Profiles&&) = default;
    Profiles(const Profiles&) = delete;
    Profiles& operator=(const Profiles&) = delete;
    ~Profiles() = default;

    /// Skips whatever is neither a section nor an entry, as the game does. Throws InputError past the limit.
    void add(std::string file, std::string bytes);

    /// A section is matched exactly or, when there is no such section, ignoring case. A key ignores case.
    [[nodiscard]] const Entry* find(std::string_view section, std::string_view key) const;
    [[nodiscard]] bool has(std::string_view section) const { return find_section(section) != nullptr; }

private:
    using Section = std::vector<Entry>;

    Section& open_section(std::string_view name);
    [[nodiscard]] const Section* find_section(std::string_view name) const;

    std::deque<std::string> texts_;  // Entries point into these; a deque never moves them.
    std::unordered_map<std::string_view, Section> sections_;
    std::unordered_map<std::string, std::string_view> spelling_by_lower_name_;
    std::size_t size_ = 0;
};

/// The first item of a profile list, without its quotes.
std::string_view first_item(std::string_view list);

}  // namespace aurasim
