#pragma once

#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// An object of a .w3a, .w3u, .w3t, .w3h, .w3b or .w3d file, with what the map changed in it.
struct ChangedObject {
    struct Change {
        Rawcode field;
        int level = 0;
        std::string value;  ///< Numbers in the decimal form that a table would hold.
    };

    Rawcode base;
    Rawcode new_id;  ///< None when the base itself is changed.
    std::vector<Change> changes;
};

/// Whether the changes in a kind of file name a level.
enum class Levels : std::uint8_t { no, yes, from_version_2 };

/// Throws InputError.
std::vector<ChangedObject> read_object_changes(const SourceFile& file, Levels levels, Warnings& warnings);

}  // namespace aurasim
