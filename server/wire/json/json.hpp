#pragma once

#include "server/wire/json/json_printer.hpp"
#include "server/wire/json/json_reader.hpp"

/// Protobuf's JSON mapping, with the proto's own field names.
namespace aurasim {

/// Stops protobuf from logging each malformed message that it is given; the caller reports those.
void silence_protobuf();

}  // namespace aurasim
