#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>
#include <vector>

/// Protobuf's JSON mapping, with the proto's own field names.
namespace aurasim {

/// Stops protobuf from logging each malformed message that it is given; the caller reports those.
void silence_protobuf();

/// Zero and empty fields are printed too, so that a reader needs no defaults.
std::string to_json(const google::protobuf::Message& message);

/// Gives what is wrong in plain words, with a suggestion for a mistyped field; empty on success.
std::string from_json(std::string_view text, google::protobuf::Message& message);

/// Why `text` is not one object within the nesting limit; empty if it is. Looks at brackets and quotes only.
std::string check_json_outline(std::string_view text);

/// The objects of a printed message's only list. Protobuf's set-up for one call costs more than printing a
/// line, so lines are printed in batches and cut apart here.
std::vector<std::string_view> split_json_list(std::string_view text);

}  // namespace aurasim
