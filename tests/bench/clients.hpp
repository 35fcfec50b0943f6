#pragma once

#include <string>

/// What the ways into a world cost: the protocol, Python and JSON. Each measure takes turns with its
/// baseline.
namespace aurasim::bench {

/// Seconds for one step, line or event.
struct Compared {
    double baseline = 0;
    double measured = 0;
};

struct ClientCosts {
    Compared bot_step;       ///< The server's CPU for single requests, and for a batch.
    Compared python_step;    ///< The library, and Python in-process.
    Compared place_columns;  ///< The library, and over TCP.
    Compared place_commands;
    Compared fork;  ///< A copy of a World, and the server's CPU.
    Compared reset;
    Compared read_line;  ///< Protobuf's mapping, and ours.
    Compared print_event;
    double track_bytes = 0;
    double packed_track_bytes = 0;
};

/// With no `game_data` it uses the demo's.
ClientCosts measure_clients(const std::string& game_data);

}  // namespace aurasim::bench
