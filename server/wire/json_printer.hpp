#pragma once

#include <google/protobuf/message.h>

#include <string>

namespace aurasim {

/// Prints a message as to_json() does, several times faster. The two may order fields and spell numbers
/// differently, so output that people compare as text keeps to to_json(). It does not know maps, bytes or
/// protobuf's well-known types, which the schema does not use.
std::string to_wire_json(const google::protobuf::Message& message);

}  // namespace aurasim
