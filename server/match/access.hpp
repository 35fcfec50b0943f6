#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

struct Grant {
    pb::Access access = pb::ACCESS_ADMIN;
    int player = 0;
};

/// Keeps only digests, and no message of its own holds a token.
class Tokens {
public:
    /// Entries such as `admin SECRET`, `player:3 SECRET` or `observer SECRET`, one a line or between commas.
    /// `origin` is for messages. Throws InputError.
    void add(std::string_view origin, std::string_view text);

    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// With no tokens set, everyone is an admin. Takes the same time whichever token matches, if any.
    [[nodiscard]] std::optional<Grant> check(std::string_view token) const;

private:
    using Fingerprint = std::array<unsigned char, 32>;
    static Fingerprint fingerprint(std::string_view token);

    std::vector<std::pair<Fingerprint, Grant>> entries_;
};

/// Why this role may not make this request; empty if it may. A command is left to the other.
std::string forbids(const Grant& grant, const pb::Request& request);

/// `world` must be as the command will find it, since who owns a unit can change.
std::string forbids(const Grant& grant, const pb::Line& command, const World& world);

}  // namespace aurasim
