#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "server/wire/json_printer.hpp"

/// Protobuf's JSON mapping, with the proto's own field names.
namespace aurasim {

/// Stops protobuf from logging each malformed message that it is given; the caller reports those.
void silence_protobuf();

/// Parses `text` into `message`. Returns an empty string on success. Otherwise it returns what is wrong, with
/// a suggestion for a mistyped field.
std::string from_json(std::string_view text, google::protobuf::Message& message);

}  // namespace aurasim
