#include "server/lobby/match_requests.hpp"

#include <fmt/format.h>

#include "server/match/save_notice.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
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
    if (request.has_list_matches()) {
        return in_background(reply, [this, grant, reply] {
            pb::Response response = list(grant);
            if (grant.access == pb::ACCESS_ADMIN && grant.match.empty()) {
                for (std::string& name : saves_.names())
                    response.mutable_match_list()->add_saves(std::move(name));
            }
            reply(std::move(response));
        });
    }
    if (request.has_create_match()) return create(request.create_match(), reply);

    const std::string named = named_match(request);
    const std::shared_ptr<Match> match = matches_.find(named.empty() ? own_match : named);
    if (!match) return reply(no_such_match(named.empty() ? own_match : named));
    if (request.has_save_match()) return save(match, request.save_match().save(), reply);
    if (request.has_restore_match()) return restore(match, request.restore_match().save(), reply);
    if (request.has_close_match()) return close(match->name(), own_match, reply);
    match->loop()->post([match, control = request.control(), reply] { match->control(control, reply); });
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
        } catch (const std::exception& error) {
            log::error(fmt::format("a request about a match failed: {}", error.what()));
            reply(error_response(pb::ERROR_CODE_UNAVAILABLE,
                                 std::string("the server could not do it: ") + error.what()));
        }
    });
}

pb::Response MatchRequests::list(const Grant& grant) const {
    pb::Response response;
    pb::MatchList& listed = *response.mutable_match_list();
    for (pb::MatchStatus& status : matches_.statuses()) {
        if (grant.match.empty() || status.match() == grant.match) *listed.add_matches() = std::move(status);
    }
    return response;
}

std::optional<Save> MatchRequests::load(const std::string& name, const Reply& reply) const {
    try {
        if (std::optional<Save> save = saves_.load(name)) return save;
        reply(error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no save {}", quote(name))));
    } catch (const StorageError&) {
        throw;
    } catch (const InputError& error) {
        // The disk is fine, and the file is at fault. The client gets the cause without the path before it.
        log::warning(error.what());
        const std::string_view message = error.what();
        const std::size_t file = message.find(name + ".save: ");
        reply(
            error_response(pb::ERROR_CODE_INVALID, file == std::string_view::npos
                                                       ? "the save cannot be used; the server's log says why"
                                                       : message.substr(file)));
    }
    return std::nullopt;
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
        if (std::optional<pb::Response> made = make_match(request, options, give_up)) reply(std::move(*made));
    });
}

std::optional<pb::Response> MatchRequests::make_match(const pb::CreateMatch& request,
                                                      const MatchOptions& options, const Reply& give_up) {
    constexpr auto anew = MatchFactory::Resume::no;
    std::shared_ptr<Match> match;
    std::string notice;
    if (request.has_save()) {
        std::optional<Save> save = load(request.save(), give_up);
        if (!save) return std::nullopt;
        notice = save_notice(*save, *factory_.rules());
        match = factory_.open(options, std::move(*save), false, anew);
    } else if (request.empty()) {
        match = factory_.open(options, {World(factory_.rules())}, false, anew);
    } else {
        match = factory_.plays_a_recording() ? factory_.replay(options)
                                             : factory_.open(options, factory_.starting_point(), true, anew);
    }
    matches_.add(match);
    log::info(fmt::format("match {} was created", options.name));
    return status_with_notice(match->status(), notice);
}

void MatchRequests::save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    if (!is_valid_name(name)) return reply(bad_name(name));
    // The match only copies its world; encoding and writing happen elsewhere.
    const auto store = [this, name, reply](Save copy) {
        in_background(reply, [this, save = std::make_shared<const Save>(std::move(copy)), name, reply] {
            if (!saves_.store(name, *save)) {
                return reply(error_response(
                    pb::ERROR_CODE_LIMIT,
                    fmt::format("the server has {} saves, its limit; save over one of them", limits_.saves)));
            }
            reply(ok_response(save->world.tick()));
        });
    };
    match->loop()->post([match, store, reply] { match->save(store, reply); });
}

void MatchRequests::restore(const std::shared_ptr<Match>& match, const std::string& name,
                            const Reply& reply) {
    in_background(reply, [this, match, name, reply] {
        std::optional<Save> save = load(name, reply);
        if (!save) return;
        match->loop()->post([match, saved = std::make_shared<Save>(std::move(*save)), reply] {
            match->restore(saved, reply);
        });
    });
}

void MatchRequests::close(const std::string& name, const std::string& own_match, const Reply& reply) {
    if (name == default_match) {
        return reply(error_response(pb::ERROR_CODE_INVALID, "the default match lasts as long as the server"));
    }
    // The answer waits until the journal's files are gone. A client that closes its own match gets it then,
    // since the goodbye ends its connection. Others get it once the name is free.
    const auto answer = std::make_shared<pb::Response>(ok_response(0));
    const bool is_own = name == own_match;
    Match::Closing closing{"an admin closed the match", true};
    closing.on_files_closed = [answer, is_own, reply](const std::string& failure) {
        if (!failure.empty()) {
            *answer = error_response(
                pb::ERROR_CODE_STORAGE,
                "the match is closed, but its journal could not be removed, so a restart may bring it back");
        }
        if (is_own) reply(*answer);
    };
    if (!is_own) closing.on_clients_gone = [answer, reply](Ending /*ending*/) { reply(*answer); };
    if (!matches_.close(name, std::move(closing))) return reply(no_such_match(name));
    log::info(fmt::format("match {} was closed", name));
}

}  // namespace aurasim
