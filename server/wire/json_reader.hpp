#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace aurasim {

/// Reads protobuf's JSON mapping from strict JSON, many times faster than protobuf does. Returns what is
/// wrong in a few words, or an empty string. Whatever it accepts, protobuf reads as the same message.
/// Protobuf also takes single quotes, bare keys, trailing commas and repeated keys; from_json() serves those.
std::string read_strict_json(std::string_view text, google::protobuf::Message& message);

}  // namespace aurasim
