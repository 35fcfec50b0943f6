#pragma once

#include <string>
#include <variant>

#include "aurasim/v1/command.pb.h"
#include "server/wire/pb.hpp"
#include "sim/rules/ruleset.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

inline bool is_query(const pb::Line& line) {
    return line.kind_case() >= pb::Line::kInspect;
}

/// Turns a command's numbers into fixed point and its ids into rawcodes, once. Gives the reason instead
/// if one cannot be, which rejects the command.
std::variant<Command, std::string> to_command(const pb::Line& line, const Ruleset& rules);

void to_line(const Command& command, pb::Line& line);

/// Between a Line and a Command or Query, or an Event and a Response, which number their fields alike.
template <class To>
To same_fields(const google::protobuf::MessageLite& from) {
    To to;
    to.ParseFromString(from.SerializeAsString());
    to.DiscardUnknownFields();
    return to;
}

}  // namespace aurasim
