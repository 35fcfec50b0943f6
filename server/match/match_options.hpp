#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace aurasim {

struct Save;

struct MatchOptions {
    std::string name = "default";
    bool step = false;  ///< Ticks are played only when a client asks.
    double speed = 1;   ///< The speed that it was started with; `control` does not change this.
    unsigned threads = 1;
    bool held = false;  ///< It plays no tick until it is released, as when a server waits to be allocated.
    bool temporary = false;  ///< It closes with its last client, and has no journal.

    /// For a replay that an observer or a player has opened: the number of its token's Account.
    std::optional<std::uint64_t> guest{};

    // These come from a journal, or from the match that it is a fork of.
    bool resumed = false;  ///< Clients may have seen another history.
    bool paused = false;
    std::optional<double> resumed_speed{};
    /// A random number that the match's recordings carry, and that its forks keep. It is 0 in a replay.
    std::uint64_t id = 0;
    /// The checkpoint of the client that forked it, which its own clients start with.
    std::shared_ptr<const Save> checkpoint{};

    /// The name under which the server holds it, and admins see it.
    [[nodiscard]] std::string key() const { return guest ? guest_key(name, *guest) : name; }

    /// No other match can have such a name, so each guest's names are apart from all others.
    static std::string guest_key(const std::string& name, std::uint64_t guest) {
        return name + '~' + std::to_string(guest);
    }
};

/// Returns why a match cannot run at this speed, or an empty string if it can.
std::string validate_speed(double speed);

}  // namespace aurasim
