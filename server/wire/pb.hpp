#pragma once

namespace aurasim {
namespace v1 {}

/// The generated protobuf classes, many of which share their names with the simulation's own types.
namespace pb = v1;  // NOLINT(misc-unused-alias-decls)

}  // namespace aurasim
