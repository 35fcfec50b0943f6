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

/// Turns a command's numbers into fixed point and its ids into rawcodes. If that fails, it returns the
/// reason, and the command counts as rejected.
std::variant<Command, std::string> to_command(const pb::Line& line, const Ruleset& rules);
std::variant<Command, std::string> to_command(const pb::Command& command, const Ruleset& rules);

/// Empty if it is not in the world; the second then gives the reason.
inline std::optional<Point> to_point(double x, double y) {
    const auto fixed_x = Amount::from_double(x);
    const auto fixed_y = Amount::from_double(y);
    return fixed_x && fixed_y ? Point::at(*fixed_x, *fixed_y) : std::nullopt;
}
std::string outside_the_world(double x, double y);

/// Whether it is a spawn, or uses a spell that summons.
bool can_add_a_unit(const Command& command, const Ruleset& rules);

/// The inverse of to_command().
void to_line(const Command& command, pb::Line& line);

/// Converts between messages that number their fields alike: a Line and a Command or a Query, or an Event and
/// a Response.
template <class To>
To same_fields(const google::protobuf::MessageLite& from) {
    To to;
    to.ParseFromString(from.SerializeAsString());
    to.DiscardUnknownFields();
    return to;
}

}  // namespace aurasim
