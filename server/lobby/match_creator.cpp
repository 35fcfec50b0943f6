#include "server/lobby/match_creator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/match/match_files.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"

namespace aurasim {

void MatchCreator::create(const pb::CreateMatch& request, const Caller& caller, const Reply& reply) {
    MatchOptions options{request.match(), request.step(), request.has_speed() ? request.speed() : 1};
    options.paused = request.paused();
    if (caller.grant.access != pb::ACCESS_ADMIN) options.guest = caller.account->number();
    if (request.has_fork() && request.temporary()) options.checkpoint = *caller.checkpoint;
    options.temporary = request.temporary() || options.guest;
    const bool is_replay = request.has_replay() || (factory_.plays_a_recording() && !request.has_fork() &&
                                                    !request.has_save() && !request.empty());

    std::string problem =
        is_valid_name(options.name) ? validate_speed(options.speed) : bad_name(options.name);
    if (is_replay && !request.record().empty())
        problem = "a match that plays a recording cannot be recorded; fork it first";
    if (!problem.empty()) return reply(error_response(pb::ERROR_CODE_INVALID, problem));
    if (auto refusal = matches_.reserve(options, caller.connection)) return reply(std::move(*refusal));

    const Reply answer = [this, name = options.key(), reply](pb::Response response) {
        if (response.has_error()) matches_.release(name);
        reply(std::move(response));
    };
    if (request.has_fork()) return fork(request, options, answer);
    disk_.run(answer, [=, this, grant = caller.grant] {
        answer(is_replay ? open_replay(request, options, grant) : open_live(request, options));
    });
}

pb::Response MatchCreator::add(const std::shared_ptr<Match>& match, const std::string& notice) {
    matches_.add(match);
    log::info(fmt::format("match {} was created", match->name()));
    return status_with_notice(match->status(), notice);
}

pb::Response MatchCreator::open_replay(const pb::CreateMatch& request, const MatchOptions& options,
                                       const Grant& grant) {
    if (!request.has_replay()) return add(factory_.replay(options));
    std::unique_ptr<Playback> playback = disk_.open_replay(request.replay());
    if (grant.access == pb::ACCESS_PLAYER && matches_.is_in_play(playback->match_id()))
        return error_response(
            pb::ERROR_CODE_FORBIDDEN,
            "that is a recording of a match in play; a player may watch it once the match is closed");
    std::vector<std::string> warnings = playback->warnings();
    for (std::string& warning : warnings)
        warning = from_file_name(warning, ReplayLibrary::file_of(request.replay()));
    return add(factory_.replay(options, std::move(playback)), fmt::format("{}", fmt::join(warnings, "; ")));
}

pb::Response MatchCreator::open_live(const pb::CreateMatch& request, const MatchOptions& options) {
    const RecordingPlan recording = disk_.plan_recording(request.record());
    const bool is_scripted = !request.has_save() && !request.empty();
    Save start = is_scripted          ? factory_.starting_point()
                 : request.has_save() ? disk_.load_save(request.save())
                                      : Save{World(factory_.rules())};
    const std::string notice = request.has_save() ? save_notice(start, *factory_.rules()) : "";
    return add(factory_.open(options, std::move(start), is_scripted, MatchFactory::Resume::no, recording),
               notice);
}

void MatchCreator::fork(const pb::CreateMatch& request, const MatchOptions& options, const Reply& reply) {
    const std::shared_ptr<Match> source = matches_.find(request.fork());
    if (!source) return reply(no_such_match(request.fork()));
    const auto use = [=, this](Timeline::Fork copy, const MatchOptions& theirs) {
        MatchOptions own = options;
        own.id = theirs.id;
        own.paused = own.paused || theirs.paused;
        if (!request.has_speed()) {
            own.step = own.step || theirs.step;
            own.speed = theirs.speed;
        }
        // Most forks need no file, and are made at once.
        if (!factory_.journals(own) && request.record().empty())
            return reply(add(factory_.fork(own, std::move(copy), {})));
        disk_.run(reply, [this, own, name = request.record(), reply,
                          held = std::make_shared<Timeline::Fork>(std::move(copy))] {
            reply(add(factory_.fork(own, std::move(*held), disk_.plan_recording(name))));
        });
    };
    source->loop()->post([source, use, reply] { source->fork(use, reply); });
}

}  // namespace aurasim
