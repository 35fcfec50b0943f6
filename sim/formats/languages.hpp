#pragma once

#include "sim/formats/source.hpp"

namespace aurasim {

/// From patch 1.30 on, names lie apart from the other data, in `_locales/<language>.w3mod`.

/// The languages that a source has, such as "enus", sorted.
std::vector<std::string> languages_in(const Source& source);

/// Whether a language is the one asked for. "de", "deDE" and "de-DE" all ask for "dede".
bool is_language(std::string_view language, std::string_view asked);

/// The folders to look in for names, best first. Each ends in `/`, and "" is the top level. With no language
/// asked for, English comes first.
std::vector<std::string> name_folders(const std::vector<std::string>& languages, std::string_view asked);

}  // namespace aurasim
