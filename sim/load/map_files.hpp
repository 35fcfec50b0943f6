#pragma once

#include "sim/formats/map/info.hpp"
#include "sim/formats/map/trigger_strings.hpp"

namespace aurasim {

/// The files of one playable map, with those of its campaign if it is a chapter of one.
struct MapFiles {
    std::shared_ptr<const Source> map;
    std::shared_ptr<const Source> campaign{};
    MapInfo info{};
};

/// Finds the map in what the user gave, which is a map or a campaign. `chapter` may be empty if the campaign
/// has only one. For anything else it throws an InputError that says what it is.
MapFiles find_map(const std::shared_ptr<const Source>& given, const std::string& name,
                  const std::string& chapter, Warnings& warnings);

/// The texts of `war3map.wts` or `war3campaign.wts`, in the language asked for as far as there are any.
TriggerStrings read_strings(const Source& source, std::string_view stem, std::string_view language);

}  // namespace aurasim
