#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <map>
#include <set>
#include <span>

#include "sim/formats/source.hpp"

namespace aurasim {

/// Layers of game data, where a later layer replaces whole files of an earlier one.
class DataStack {
public:
    struct File : SourceFile {
        bool from_map = false;
    };

    /// `language` picks the names; see languages.hpp. `warnings` must outlive the stack.
    DataStack(std::string language, Warnings& warnings)
        : language_(std::move(language)), warnings_(warnings) {}

    /// Adds an extracted folder, its Units folder, an MPQ, or a game folder of MPQs. Throws InputError.
    void add(const std::filesystem::path& path);
    void add(std::shared_ptr<const Source> source);

    /// Adds a campaign or a map on top. Within each layer of game data, the files of `data_set` ("Custom_V1")
    /// then come first.
    void add_map(std::shared_ptr<const Source> map, std::string_view data_set);

    /// Whether the map selects a data set of which no layer has a file.
    [[nodiscard]] bool lacks_data_set() const;

    [[nodiscard]] std::optional<File> read(const std::string& path);

    /// The profiles in `Units`, in the order in which they win: later layers first, then by name.
    [[nodiscard]] std::vector<File> read_profiles();

    /// The languages that any layer has.
    [[nodiscard]] std::set<std::string> languages() const;

    /// A digest of each file of game data that has been read, by its path. Maps and names are left out.
    [[nodiscard]] const std::map<std::string, std::uint64_t>& digests() const { return digests_; }

private:
    struct Layer {
        std::vector<std::shared_ptr<const Source>> sources;  // Highest precedence first.
        bool is_map = false;
    };

    [[nodiscard]] std::vector<std::string> prefixes(const Layer& layer) const;
    [[nodiscard]] std::vector<std::string> profile_prefixes(const Layer& layer) const;
    [[nodiscard]] std::optional<File> read(const Layer& layer, std::span<const std::string> folders,
                                           const std::string& path);

    std::vector<Layer> layers_;  // Highest precedence first.
    std::string data_set_;
    std::string language_;
    Warnings& warnings_;
    std::size_t bytes_read_ = 0;
    std::map<std::string, std::uint64_t> digests_;
};

}  // namespace aurasim
