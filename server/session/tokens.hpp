#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "server/match/access.hpp"

namespace aurasim {

/// The tokens that clients may present, each with its role. Only their digests are kept, and no error message
/// holds a token.
class Tokens {
public:
    /// Adds entries such as `admin SECRET`, `player:3 SECRET` or `observer@MATCH SECRET`, one a line or
    /// between commas. `origin` names their source in error messages. Throws InputError.
    void add(std::string_view origin, std::string_view text);

    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// The role of a token; empty if it is unknown. With no tokens set, everyone is an admin. It takes the
    /// same time whichever token matches, if any.
    [[nodiscard]] std::optional<Grant> check(std::string_view token) const {
        return check(fingerprint(token));
    }

    using Fingerprint = std::array<unsigned char, 32>;
    static Fingerprint fingerprint(std::string_view token);
    [[nodiscard]] std::optional<Grant> check(const Fingerprint& given) const;

private:
    std::vector<std::pair<Fingerprint, Grant>> entries_;
};

}  // namespace aurasim
