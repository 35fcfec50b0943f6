#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace aurasim {

/// Parses `text` into `message`. The grammar is protobuf's JSON mapping, with trailing commas allowed.
/// Returns an empty string on success. Otherwise it returns what is wrong, with a suggestion for a mistyped
/// field.
std::string from_json(std::string_view text, google::protobuf::Message& message);

/// Stops protobuf from logging each malformed message that it is given; the caller reports those.
void silence_protobuf();

}  // namespace aurasim
