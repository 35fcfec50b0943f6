#pragma once

#include <map>
#include <optional>

#include "server/record/format/save.hpp"

namespace aurasim {

/// The saves that clients make by name, each as `NAME.save` in one folder. Its methods wait for the disk, so
/// call them on a background thread. They throw InputError.
///
/// A bot restores one save thousands of times, and decoding it costs a hundred times more than copying a
/// world. So small worlds are kept decoded, for as long as their files stay the same.
class SaveStore {
public:
    /// With a null `folder`, saves are kept in memory. A loaded world shares `rules` if its own are equal.
    SaveStore(std::shared_ptr<Folder> folder, std::shared_ptr<const Ruleset> rules, std::size_t max_saves);

    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Empty if there is no such save.
    [[nodiscard]] std::optional<Save> load(const std::string& name);

    /// Replaces a save of the same name. False if the name is new and the store is full.
    bool store(const std::string& name, const Save& save);

    /// The file of a save; null if there is none.
    [[nodiscard]] std::shared_ptr<File> open(const std::string& name) const;

    /// False if there is no such save.
    bool remove(const std::string& name);

    static std::string file_of(const std::string& name) { return name + ".save"; }

private:
    struct Decoded {
        std::uint64_t file_digest = 0;
        std::shared_ptr<const Save> save;
    };

    std::shared_ptr<Folder> folder_;
    std::shared_ptr<const Ruleset> rules_;
    std::size_t max_saves_;
    std::map<std::string, Decoded> decoded_;
};

}  // namespace aurasim
