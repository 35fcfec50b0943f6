#pragma once

#include <unordered_set>

#include "sim/base/rawcode.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

enum class ScriptLanguage : std::uint8_t { jass, lua };

/// What could be an object's id in a script, outside its comments: `'A000'`, a word of four characters in a
/// string, or a number such as `1093677104` or `$41303030`. An id that the script computes is not found.
std::unordered_set<Rawcode> ids_in_script(std::string_view script, ScriptLanguage language);

/// The same for a map's script; empty if it has none. Throws InputError.
std::optional<std::unordered_set<Rawcode>> read_script_ids(const Source& map);

}  // namespace aurasim
