#include "server/session/tokens.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <charconv>
#include <utility>

#include "server/runtime/names.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/model/alliances.hpp"

namespace aurasim {
namespace {

std::optional<Grant> parse_role(std::string_view role) {
    constexpr std::string_view player_prefix = "player:";
    if (role == "admin") return Grant{pb::ACCESS_ADMIN};
    if (role == "observer") return Grant{pb::ACCESS_OBSERVER};
    if (!role.starts_with(player_prefix)) return std::nullopt;
    int player = -1;
    const char* end = role.data() + role.size();
    if (std::from_chars(role.data() + player_prefix.size(), end, player).ptr != end || player < 0 ||
        std::cmp_greater_equal(player, Alliances::max_slots)) {
        return std::nullopt;
    }
    return Grant{pb::ACCESS_PLAYER, player};
}

/// Takes what follows the @ of a role. False if it is neither * nor a name.
bool set_scope(Grant& grant, std::string_view scope) {
    if (scope == "*") {
        grant.plays_everywhere = grant.access == pb::ACCESS_PLAYER;
        return true;
    }
    grant.match = scope;
    return is_valid_name(scope);
}

}  // namespace

Tokens::Fingerprint Tokens::fingerprint(std::string_view token) {
    Fingerprint digest{};
    SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
    return digest;
}

void Tokens::add(std::string_view origin, std::string_view text, std::size_t shortest) {
    are_required_ = true;
    for (LineReader lines(text); lines.next();) {
        if (trim(lines.line()).starts_with('#')) continue;
        const std::string_view entries = lines.line().substr(0, lines.line().find(" #"));
        const auto fail = [&](std::string_view cause) {
            throw InputError(fmt::format("{}:{}: {}", origin, lines.number(), cause));
        };
        for (const std::string_view entry : split_list(entries)) {
            const std::size_t gap = std::min(entry.find_first_of(" \t"), entry.size());
            const std::string_view token = trim(entry.substr(gap));
            const std::size_t at_sign = std::min(entry.find('@'), gap);
            auto grant = parse_role(lower(entry.substr(0, at_sign)));
            if (!grant || token.empty() || token.find_first_of(" \t") != std::string_view::npos) {
                fail(
                    fmt::format("write a role (admin, observer, or player:N with N from 0 to {}), a space, "
                                "and a token without spaces or commas",
                                Alliances::max_slots - 1));
            }
            if (at_sign != gap && !set_scope(*grant, entry.substr(at_sign + 1, gap - at_sign - 1)))
                fail(
                    fmt::format("after the @ write * for all matches, or the name of a match: 1 to {} "
                                "letters, digits, - and _",
                                limits::name_bytes));
            if (token.size() < shortest)
                fail(fmt::format("a token needs at least {} characters; make one with `openssl rand -hex 24`",
                                 shortest));
            if (check(token)) fail("this token is already given; each needs one role");
            entries_.emplace_back(fingerprint(token), *grant);
        }
    }
}

std::size_t Tokens::guest_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(entries_, [](const auto& entry) {
        return entry.second.access != pb::ACCESS_ADMIN && entry.second.match.empty();
    }));
}

std::optional<Grant> Tokens::check(const Fingerprint& given) const {
    if (!are_required_) return Grant();
    std::optional<Grant> found;
    for (const auto& [known, grant] : entries_) {
        if (CRYPTO_memcmp(known.data(), given.data(), known.size()) == 0) found = grant;
    }
    return found;
}

}  // namespace aurasim
