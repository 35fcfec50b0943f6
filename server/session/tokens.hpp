#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "server/match/access.hpp"

namespace aurasim {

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

}  // namespace aurasim
