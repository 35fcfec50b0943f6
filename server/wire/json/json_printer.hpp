#pragma once

#include <google/protobuf/message.h>

#include <string>

namespace aurasim {

/// Prints protobuf's JSON mapping, with the proto's own field names. Zero and empty fields are printed too,
/// so that a reader needs no defaults. The text is that of protobuf's own printer, which is many times
/// slower. It does not know maps, bytes, floats or the well-known types, which the schema does not use.
std::string to_json(const google::protobuf::Message& message);

}  // namespace aurasim
