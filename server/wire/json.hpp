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

/// Parses `text` into `message`. Returns an empty string on success. Otherwise it returns what is wrong, with
/// a suggestion for a mistyped field.
std::string from_json(std::string_view text, google::protobuf::Message& message);

/// Checks that `text` is one object within the nesting limit, looking only at brackets and quotes. Returns
/// what is wrong, or an empty string.
std::string check_json_outline(std::string_view text);

/// Takes the JSON of a message whose only field is a list, and returns the text of each element. A call to
/// protobuf's printer has a fixed cost above that of printing a line, so lines are printed in batches and
/// split here.
std::vector<std::string_view> split_json_list(std::string_view text);

}  // namespace aurasim
