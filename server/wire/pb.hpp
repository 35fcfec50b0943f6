#pragma once

namespace aurasim {
namespace v1 {

class Art;
class FileEnd;
class Globals;
class Header;
class Keyframe;
class Pace;
class Play;
class Rules;
class Units;
class UpgradeLevel;

/// The messages of record.proto, which are stored in files and never sent to a client.
namespace file {
using Art = v1::Art;
using End = v1::FileEnd;
using Globals = v1::Globals;
using Header = v1::Header;
using Keyframe = v1::Keyframe;
using Pace = v1::Pace;
using Play = v1::Play;
using Rules = v1::Rules;
using Units = v1::Units;
using UpgradeLevel = v1::UpgradeLevel;
}  // namespace file

}  // namespace v1

/// The generated protobuf classes, many of which share their names with the simulation's own types.
namespace pb = v1;  // NOLINT(misc-unused-alias-decls)

}  // namespace aurasim
