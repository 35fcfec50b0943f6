#pragma once

#include <google/protobuf/util/json_util.h>

#include <stdexcept>
#include <string>

namespace aurasim::test {

/// Protobuf's own printer, with the options that to_json() stands for.
template <class Options = google::protobuf::util::JsonPrintOptions>
std::string print_with_protobuf(const google::protobuf::Message& message) {
    Options options;
    options.preserve_proto_field_names = true;
    if constexpr (requires { options.always_print_fields_with_no_presence; }) {
        options.always_print_fields_with_no_presence = true;
    } else {
        options.always_print_primitive_fields = true;
    }
    std::string text;
    if (!google::protobuf::util::MessageToJsonString(message, &text, options).ok())
        throw std::runtime_error("protobuf cannot print it");
    return text;
}

}  // namespace aurasim::test
