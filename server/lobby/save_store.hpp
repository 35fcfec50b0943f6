#pragma once

#include <optional>

#include "server/record/save.hpp"

namespace aurasim {

/// The saves that clients make by name, each as `NAME.save` in one folder. Its methods wait for the disk, so
/// call them on a background thread. They throw InputError.
class SaveStore {
public:
    /// With a null `folder`, saves are kept in memory. A loaded world shares `rules` if its own are equal.
    SaveStore(std::shared_ptr<Folder> folder, std::shared_ptr<const Ruleset> rules, std::size_t max_saves);

    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Empty if there is no such save.
    [[nodiscard]] std::optional<Save> load(const std::string& name) const;

    /// Replaces a save of the same name. False if the name is new and the store is full.
    bool store(const std::string& name, const Save& save);

private:
    std::shared_ptr<Folder> folder_;
    std::shared_ptr<const Ruleset> rules_;
    std::size_t max_saves_;
};

}  // namespace aurasim
