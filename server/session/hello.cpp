#include "server/session/hello.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/rules/switches.hpp"

namespace aurasim {

bool Credential::still_holds(const SessionHost& host) {
    const std::uint64_t version = host.tokens_version();
    if (version != tokens_version && host.tokens()->check(token) != grant) return false;
    tokens_version = version;
    return true;
}

std::variant<Admission, Drop> check_hello(const pb::Request& request, SessionHost& host) {
    const pb::Hello& hello = request.hello();
    if (!request.has_hello()) {
        return Drop{DropReason::protocol, pb::ERROR_CODE_PROTOCOL, "the first request must be hello",
                    request.id()};
    }
    if (hello.protocol() != protocol_version) {
        return Drop{DropReason::protocol, pb::ERROR_CODE_PROTOCOL,
                    fmt::format("this server speaks protocol {}, not {}", protocol_version, hello.protocol()),
                    request.id()};
    }
    const std::uint64_t tokens_version = host.tokens_version();
    const Tokens::Fingerprint token = Tokens::fingerprint(hello.token());
    const std::optional<Grant> grant = host.tokens()->check(token);
    if (!grant) {
        return Drop{DropReason::unauthenticated, pb::ERROR_CODE_UNAUTHENTICATED,
                    hello.token().empty() ? "this server needs a token" : "the token is unknown",
                    request.id()};
    }
    const std::string& name = hello.match().empty() ? grant->match : hello.match();
    if (!grant->match.empty() && name != grant->match) {
        return Drop{DropReason::unauthenticated, pb::ERROR_CODE_FORBIDDEN,
                    fmt::format("this token is only for the match {}", grant->match), request.id()};
    }
    const Sender sender{*grant, host.account_of(token, *grant)};
    std::shared_ptr<Match> match = host.find_for(sender, name);
    if (match) return Admission{{sender, token, tokens_version}, std::move(match)};
    if (!may_join(sender, {.name = name})) {
        return Drop{DropReason::unauthenticated, pb::ERROR_CODE_FORBIDDEN,
                    fmt::format("this token plays only in the default match; the operator can give it the "
                                "role player:{}@MATCH, or player:{}@* for all",
                                grant->player, grant->player),
                    request.id()};
    }
    return Drop{DropReason::no_such_match, pb::ERROR_CODE_NOT_FOUND,
                fmt::format("there is no match {}", quote(name)), request.id()};
}

pb::Response welcome_response(Match& match, const Grant& grant, const ServerLimits& limits) {
    pb::Response response;
    pb::Welcome& welcome = *response.mutable_welcome();
    welcome.set_protocol(protocol_version);
    welcome.set_tick(match.world().tick());
    welcome.set_frametime_ms(frametime_ms);
    welcome.set_match(match.name());
    welcome.set_rules(describe_rules(match.world().rules()->switches()));
    welcome.set_access(grant.access);
    welcome.set_player(grant.player);
    if (viewer_of(grant, limits)) welcome.set_hides_unseen(true);
    welcome.set_epoch(match.feed().epoch());
    return response;
}

}  // namespace aurasim
