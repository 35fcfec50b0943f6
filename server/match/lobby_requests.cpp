// What a Lobby does with the requests that list, create, steer, save, restore and close matches.
#include <fmt/format.h>

#include "server/match/lobby.hpp"
#include "server/match/log.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

constexpr std::string_view save_suffix = ".save";

/// Names become parts of file names, so they can hold no dot and no slash.
bool is_name(std::string_view name) {
    const auto allowed = [](char letter) {
        return letter == '-' || letter == '_' || (letter >= '0' && letter <= '9') ||
               (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    };
    return !name.empty() && name.size() <= limits::name_bytes && std::ranges::all_of(name, allowed);
}

pb::Response bad_name(std::string_view name) {
    return error_response(
        pb::ERROR_CODE_INVALID,
        fmt::format("{} is no name: use 1 to {} letters, digits, - and _", quote(name), limits::name_bytes));
}

pb::Response no_such_match(std::string_view name) {
    return error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no match {}", quote(name)));
}

}  // namespace

void Lobby::handle(const pb::Request& request, const Grant& grant, const std::string& own_match,
                   const Reply& reply) {
    if (request.has_list_matches()) return in_background(reply, [this, grant, reply] { reply(list(grant)); });
    if (request.has_create_match()) return create(request.create_match(), reply);

    // Only one of them is set.
    const std::string named = request.control().match() + request.save_match().match() +
                              request.restore_match().match() + request.close_match().match();
    const std::shared_ptr<Match> match = find(named.empty() ? own_match : named);
    if (!match) return reply(no_such_match(named.empty() ? own_match : named));
    if (request.has_save_match()) return save(match, request.save_match().save(), reply);
    if (request.has_restore_match()) return restore(match, request.restore_match().save(), reply);
    if (request.has_close_match()) return close_on_request(match->name(), own_match, reply);
    match->loop()->post([match, control = request.control(), reply] { reply(match->control(control)); });
}

void Lobby::in_background(const Reply& reply, Task work) {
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

std::vector<std::string> Lobby::save_names() const {
    std::vector<std::string> names;
    for (const std::string& file : saves_->list()) {
        const std::string name = file.substr(0, file.find('.'));
        if (is_name(name) && file == name + std::string(save_suffix)) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

pb::Response Lobby::list(const Grant& grant) const {
    pb::Response response;
    pb::MatchList& listed = *response.mutable_match_list();
    if (grant.access == pb::ACCESS_ADMIN) {
        for (std::string& name : save_names()) listed.add_saves(std::move(name));
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, match] : matches_) {
        if (match) *listed.add_matches() = match->status();
    }
    return response;
}

std::optional<World> Lobby::load(const std::string& name, const Reply& reply) {
    if (!std::ranges::binary_search(save_names(), name)) {
        reply(error_response(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no save {}", quote(name))));
        return std::nullopt;
    }
    return load_save(BlockIndex(saves_->open(name + std::string(save_suffix))), factory_.rules()).world;
}

std::optional<pb::Response> Lobby::reserve(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    if (shutting_down_) return error_response(pb::ERROR_CODE_UNAVAILABLE, "the server is shutting down");
    if (matches_.contains(name)) {
        return error_response(pb::ERROR_CODE_INVALID,
                              fmt::format("there is already a match {}", quote(name)));
    }
    if (matches_.size() >= limits_.matches) {
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("the server has {} matches, its limit", limits_.matches));
    }
    matches_.emplace(name, nullptr);
    return std::nullopt;
}

void Lobby::create(const pb::CreateMatch& request, const Reply& reply) {
    const MatchOptions options{request.match(), request.step(), request.has_speed() ? request.speed() : 1};
    if (!is_name(options.name)) return reply(bad_name(options.name));
    if (const std::string objection = objection_to_speed(options.speed); !objection.empty()) {
        return reply(error_response(pb::ERROR_CODE_INVALID, objection));
    }
    if (auto refusal = reserve(options.name)) return reply(std::move(*refusal));

    const Reply give_up = [this, name = options.name, reply](pb::Response refusal) {
        release(name);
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
        add(match);
        log::info(fmt::format("match {} was created", options.name));
        reply(status_response(match->status()));
    });
}

void Lobby::save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    if (!is_name(name)) return reply(bad_name(name));
    // The match only copies its world; encoding and writing happen elsewhere.
    match->loop()->post([this, match, name, reply] {
        in_background(reply, [this, world = std::make_shared<const World>(match->world()), name, reply] {
            const std::vector<std::string> names = save_names();
            if (names.size() >= limits_.saves && !std::ranges::binary_search(names, name)) {
                return reply(error_response(
                    pb::ERROR_CODE_LIMIT,
                    fmt::format("the server has {} saves, its limit; save over one of them", limits_.saves)));
            }
            replace_file(*saves_, name + std::string(save_suffix),
                         [&](File& file) { write_save(file, *world); });
            reply(ok_response(world->tick()));
        });
    });
}

void Lobby::restore(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    in_background(reply, [this, match, name, reply] {
        std::optional<World> world = load(name, reply);
        if (world) {
            match->loop()->post([match, saved = std::make_shared<World>(std::move(*world)), reply] {
                match->restore(saved, reply);
            });
        }
    });
}

void Lobby::close_on_request(const std::string& name, const std::string& own_match, const Reply& reply) {
    if (name == default_match) {
        return reply(error_response(pb::ERROR_CODE_INVALID, "the default match lasts as long as the server"));
    }
    const Task answer = [reply] { reply(ok_response(0)); };
    // A client in that match must have its answer before the goodbye.
    const bool is_own = name == own_match;
    if (is_own) answer();
    if (close(name, "an admin closed the match", true, is_own ? Task() : answer)) {
        return log::info(fmt::format("match {} was closed", name));
    }
    if (!is_own) reply(no_such_match(name));
}

}  // namespace aurasim
