#include "server/lobby/match_requests.hpp"

#include <fmt/format.h>

#include "server/lobby/names.hpp"
#include "server/runtime/log.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

pb::Response bad_name(std::string_view name) {
    return error_response(
        pb::ERROR_CODE_INVALID,
        fmt::format("{} is no name: use 1 to {} letters, digits, - and _", quote(name), limits::name_bytes));
}

pb::Response no_such_match(std::string_view name) {
    return error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no match {}", quote(name)));
}

}  // namespace

void MatchRequests::handle(const pb::Request& request, const Grant& grant, const std::string& own_match,
                           const Reply& reply) {
    if (request.has_list_matches()) return in_background(reply, [this, grant, reply] { reply(list(grant)); });
    if (request.has_create_match()) return create(request.create_match(), reply);

    // A request is of one kind, so at most one of these names is not empty.
    const std::string named = request.control().match() + request.save_match().match() +
                              request.restore_match().match() + request.close_match().match();
    const std::shared_ptr<Match> match = matches_.find(named.empty() ? own_match : named);
    if (!match) return reply(no_such_match(named.empty() ? own_match : named));
    if (request.has_save_match()) return save(match, request.save_match().save(), reply);
    if (request.has_restore_match()) return restore(match, request.restore_match().save(), reply);
    if (request.has_close_match()) return close(match->name(), own_match, reply);
    match->loop()->post([match, control = request.control(), reply] { reply(match->control(control)); });
}

void MatchRequests::in_background(const Reply& reply, Task work) {
    background_([this, reply, work = std::move(work)] {
        try {
            work();
        } catch (const InputError& error) {
            // The message names a path on the server, so only the log gets it.
            ++metrics_.storage_failures;
            log::error(error.what());
            reply(error_response(pb::ERROR_CODE_STORAGE,
                                 "a file could not be read or written; the server's log says why"));
        }
    });
}

pb::Response MatchRequests::list(const Grant& grant) const {
    pb::Response response;
    pb::MatchList& listed = *response.mutable_match_list();
    if (grant.access == pb::ACCESS_ADMIN) {
        for (std::string& name : saves_.names()) listed.add_saves(std::move(name));
    }
    for (pb::MatchStatus& status : matches_.statuses()) *listed.add_matches() = std::move(status);
    return response;
}

std::optional<World> MatchRequests::load(const std::string& name, const Reply& reply) const {
    std::optional<World> world = saves_.load(name);
    if (!world)
        reply(error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no save {}", quote(name))));
    return world;
}

void MatchRequests::create(const pb::CreateMatch& request, const Reply& reply) {
    const MatchOptions options{request.match(), request.step(), request.has_speed() ? request.speed() : 1};
    if (!is_valid_name(options.name)) return reply(bad_name(options.name));
    if (const std::string problem = validate_speed(options.speed); !problem.empty()) {
        return reply(error_response(pb::ERROR_CODE_INVALID, problem));
    }
    if (auto refusal = matches_.reserve(options.name)) return reply(std::move(*refusal));

    const Reply give_up = [this, name = options.name, reply](pb::Response refusal) {
        matches_.release(name);
        reply(std::move(refusal));
    };
    in_background(give_up, [this, request, options, reply, give_up] {
        const bool scripted = !request.has_save() && !request.empty();
        std::optional<World> world = request.has_save()
                                         ? load(request.save(), give_up)
                                         : (scripted ? factory_.starting_world() : World(factory_.rules()));
        if (!world) return;
        const std::shared_ptr<Match> match =
            factory_.open(options, std::move(*world), scripted, MatchFactory::Resume::no);
        matches_.add(match);
        log::info(fmt::format("match {} was created", options.name));
        reply(status_response(match->status()));
    });
}

void MatchRequests::save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    if (!is_valid_name(name)) return reply(bad_name(name));
    // The match only copies its world; encoding and writing happen elsewhere.
    match->loop()->post([this, match, name, reply] {
        in_background(reply, [this, world = std::make_shared<const World>(match->world()), name, reply] {
            if (!saves_.store(name, *world)) {
                return reply(error_response(
                    pb::ERROR_CODE_LIMIT,
                    fmt::format("the server has {} saves, its limit; save over one of them", limits_.saves)));
            }
            reply(ok_response(world->tick()));
        });
    });
}

void MatchRequests::restore(const std::shared_ptr<Match>& match, const std::string& name,
                            const Reply& reply) {
    in_background(reply, [this, match, name, reply] {
        std::optional<World> world = load(name, reply);
        if (world) {
            match->loop()->post([match, saved = std::make_shared<World>(std::move(*world)), reply] {
                match->restore(saved, reply);
            });
        }
    });
}

void MatchRequests::close(const std::string& name, const std::string& own_match, const Reply& reply) {
    if (name == default_match) {
        return reply(error_response(pb::ERROR_CODE_INVALID, "the default match lasts as long as the server"));
    }
    const Task answer = [reply] { reply(ok_response(0)); };
    // A client that closes its own match is answered first, since the goodbye ends its connection.
    const bool is_own = name == own_match;
    if (is_own) answer();
    if (matches_.close(name, "an admin closed the match", true, is_own ? Task() : answer)) {
        return log::info(fmt::format("match {} was closed", name));
    }
    if (!is_own) reply(no_such_match(name));
}

}  // namespace aurasim
