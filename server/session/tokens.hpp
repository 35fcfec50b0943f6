#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "server/match/commands/access.hpp"

namespace aurasim {

/// The tokens that clients may present, each with its role. Only their digests are kept, and no error message
/// holds a token.
class Tokens {
public:
    /// Adds entries such as `admin SECRET`, `player:3@* SECRET` or `observer@MATCH SECRET`, one a line or
    /// between commas. `origin` names their source in error messages. From then on every client needs a
    /// token, even if the text holds none. Throws InputError.
    void add(std::string_view origin, std::string_view text, std::size_t shortest = limits::shortest_token);

    [[nodiscard]] bool are_required() const { return are_required_; }
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// How many of them may open replays as guests.
    [[nodiscard]] std::size_t guest_count() const;

    /// The role of a token; empty if it is unknown. If none are required, everyone is an admin. It takes the
    /// same time whichever token matches, if any.
    [[nodiscard]] std::optional<Grant> check(std::string_view token) const {
        return check(fingerprint(token));
    }

    using Fingerprint = std::array<unsigned char, 32>;
    static Fingerprint fingerprint(std::string_view token);
    [[nodiscard]] std::optional<Grant> check(const Fingerprint& given) const;

private:
    std::vector<std::pair<Fingerprint, Grant>> entries_;
    bool are_required_ = false;
};

}  // namespace aurasim
