#include "server/lobby/match_requests.hpp"

#include <fmt/format.h>

#include "server/record/disk/memory.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

namespace {

// A checkpoint is a copy of a world that one connection holds in memory. It needs no file and no name.

void save_checkpoint(const std::shared_ptr<Match>& match, const Caller& caller, const Reply& reply) {
    const auto keep = [checkpoint = caller.checkpoint, reply](Save copy) {
        copy.world.forget_commands();
        *checkpoint = std::make_shared<const Save>(std::move(copy));
        reply(ok_response((*checkpoint)->world.tick()));
    };
    match->loop()->post([match, keep, reply] { match->files().save(keep, reply); });
}

void restore_from(Save save, const std::shared_ptr<Match>& match, const pb::MatchSave& request,
                  const Reply& reply) {
    Timeline::prepare_to_restore(save, request.keep_scenario());
    match->loop()->post([match, saved = std::make_shared<Save>(std::move(save)), reply] {
        match->files().restore(saved, reply);
    });
}

void restore_checkpoint(const std::shared_ptr<Match>& match, const pb::MatchSave& request,
                        const Caller& caller, const Reply& reply) {
    if (!*caller.checkpoint)
        return reply(error_response(pb::ERROR_CODE_NOT_FOUND, "this connection has no checkpoint"));
    restore_from(copy_of(*caller.checkpoint), match, request, reply);
}

}  // namespace

void MatchRequests::handle(const pb::Request& request, const Caller& caller, const Reply& reply) {
    if (request.has_list_matches()) return list(caller, reply);
    if (request.has_create_match()) return creator_.create(request.create_match(), caller, reply);
    if (request.has_delete_save()) return delete_save(request.delete_save().save(), reply);
    if (request.has_export_save()) return export_save(request.export_save(), reply);
    if (request.has_import_save()) return import_save(request.import_save(), *caller.upload, reply);

    std::string name = named_match(request);
    if (name.empty()) name = caller.own_match;
    const std::shared_ptr<Match> match = matches_.find_for(caller, name);
    if (!match) return reply(no_such_match(name));
    if (request.has_transcript()) return transcribe(match, reply);
    if (request.save_match().checkpoint()) return save_checkpoint(match, caller, reply);
    if (request.restore_match().checkpoint())
        return restore_checkpoint(match, request.restore_match(), caller, reply);
    if (request.has_save_match()) return save(match, request.save_match().save(), reply);
    if (request.has_restore_match()) return restore(match, request.restore_match(), reply);
    if (request.has_record_match()) return record(match, request.record_match().record(), reply);
    if (request.has_close_match()) return close(match, caller, reply);
    match->loop()->post([match, control = request.control(), reply] { match->control(control, reply); });
}

void MatchRequests::list(const Sender& sender, const Reply& reply) {
    const Grant& grant = sender.grant;
    const bool with_saves = grant.match.empty() && grant.access == pb::ACCESS_ADMIN;
    const bool with_replays = grant.match.empty() && factory_.library() != nullptr;
    const Task answer = [=, this] {
        pb::Response response;
        pb::MatchList& listed = *response.mutable_match_list();
        for (pb::MatchStatus& status : matches_.statuses_for(sender))
            *listed.add_matches() = std::move(status);
        if (with_saves) {
            for (std::string& name : disk_.saves().names()) listed.add_saves(std::move(name));
        }
        if (with_replays) {
            for (std::string& name : factory_.library()->names()) listed.add_replays(std::move(name));
        }
        reply(std::move(response));
    };
    with_saves || with_replays ? disk_.run(reply, answer) : answer();
}

void MatchRequests::delete_save(const std::string& name, const Reply& reply) {
    if (!is_valid_name(name)) return reply(error_response(pb::ERROR_CODE_INVALID, bad_name(name)));
    disk_.run(reply, [this, name, reply] {
        reply(disk_.saves().remove(name) ? ok_response(0)
                                         : error_response(pb::ERROR_CODE_NOT_FOUND,
                                                          fmt::format("there is no save {}", quote(name))));
    });
}

void MatchRequests::export_save(const pb::SavePiece& asked, const Reply& reply) {
    disk_.run(reply, [this, name = asked.save(), offset = asked.offset(), reply] {
        const std::shared_ptr<File> file = disk_.saves().open(name);
        if (!file) return reply(error_response(pb::ERROR_CODE_NOT_FOUND, "there is no save " + quote(name)));
        if (offset > file->size())
            return reply(error_response(pb::ERROR_CODE_INVALID,
                                        fmt::format("the save has only {} bytes", file->size())));
        pb::Response response;
        pb::SavePiece& piece = *response.mutable_save_piece();
        piece.set_save(name);
        piece.set_offset(offset);
        piece.set_size(file->size());
        piece.set_bytes(
            file->read(offset, std::min<std::uint64_t>(file->size() - offset, limits::save_piece_bytes)));
        reply(std::move(response));
    });
}

void MatchRequests::import_save(const pb::SavePiece& piece, pb::SavePiece& upload, const Reply& reply) {
    const auto refuse = [&](const std::string& why) { reply(error_response(pb::ERROR_CODE_INVALID, why)); };
    if (!is_valid_name(piece.save())) return refuse(bad_name(piece.save()));
    if (piece.size() > limits::imported_save_bytes)
        return reply(
            error_response(pb::ERROR_CODE_LIMIT, fmt::format("a save of {} bytes is past the limit of {}",
                                                             piece.size(), limits::imported_save_bytes)));
    const bool goes_on = piece.save() == upload.save() && piece.size() == upload.size() &&
                         piece.offset() == upload.bytes().size();
    if (piece.offset() != 0 && !goes_on)
        return refuse(
            "send the pieces of one save in order, from offset 0, each with the same `save` and `size`");
    if (piece.offset() + piece.bytes().size() > piece.size())
        return refuse("the piece ends past `size`, which must be that of the whole save");
    piece.offset() == 0 ? upload.CopyFrom(piece)
                        : static_cast<void>(upload.mutable_bytes()->append(piece.bytes()));
    if (upload.bytes().size() < upload.size()) return reply(ok_response(0));

    const auto file =
        std::make_shared<MemoryFile>(SaveStore::file_of(piece.save()), std::move(*upload.mutable_bytes()));
    upload.Clear();
    disk_.run(reply, [this, name = piece.save(), file, reply] {
        if (disk_.saves().open(name))
            throw DiskWork::Refused(
                pb::ERROR_CODE_INVALID,
                fmt::format("there is already a save {}; delete it, or choose another name", quote(name)));
        store(name, DiskWork::decode_save(name, file), reply);
    });
}

void MatchRequests::store(const std::string& name, const Save& save, const Reply& reply) {
    if (disk_.saves().store(name, save)) return reply(ok_response(save.world.tick()));
    reply(error_response(
        pb::ERROR_CODE_LIMIT,
        fmt::format("the server has {} saves, its limit; delete one, or save over it", limits_.saves)));
}

void MatchRequests::save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    if (!is_valid_name(name)) return reply(error_response(pb::ERROR_CODE_INVALID, bad_name(name)));
    // The match only copies its world; encoding and writing happen elsewhere.
    const auto keep = [this, name, reply](Save copy) {
        disk_.run(reply, [this, save = std::make_shared<const Save>(std::move(copy)), name, reply] {
            store(name, *save, reply);
        });
    };
    match->loop()->post([match, keep, reply] { match->files().save(keep, reply); });
}

void MatchRequests::restore(const std::shared_ptr<Match>& match, const pb::MatchSave& request,
                            const Reply& reply) {
    disk_.run(reply, [this, match, request, reply] {
        restore_from(disk_.load_save(request.save()), match, request, reply);
    });
}

void MatchRequests::transcribe(const std::shared_ptr<Match>& match, const Reply& reply) {
    const auto answer = [this, reply](pb::Transcript transcript, std::shared_ptr<const Save> start) {
        pb::Response response;
        *response.mutable_transcript() = std::move(transcript);
        if (!start) return reply(std::move(response));
        disk_.run(reply, [response = std::move(response), start = std::move(start), reply]() mutable {
            MemoryFile file("the transcript's save");
            pb::file::Header header;
            *header.mutable_applied_lines() = start->header.applied_lines();
            write_save(file, start->world, std::move(header));
            response.mutable_transcript()->set_save(file.bytes());
            reply(std::move(response));
        });
    };
    match->loop()->post([match, answer, reply] { match->files().transcribe(answer, reply); });
}

void MatchRequests::record(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply) {
    if (match->status().replay())
        return reply(error_response(pb::ERROR_CODE_INVALID,
                                    "a match that plays a recording cannot be recorded; fork it first"));
    disk_.run(reply, [this, match, name, reply] {
        match->loop()->post(
            [match, plan = disk_.plan_recording(name), reply] { match->files().record(plan, reply); });
    });
}

void MatchRequests::close(const std::shared_ptr<Match>& match, const Caller& caller, const Reply& reply) {
    const std::string name = match->options().key();
    if (name == default_match)
        return reply(error_response(pb::ERROR_CODE_INVALID, "the default match lasts as long as the server"));
    // The answer waits until the journal's files are gone. A client that closes its own match gets it then,
    // since the goodbye ends its connection. Others get it once the name is free.
    const auto answer = std::make_shared<pb::Response>(ok_response(0));
    const bool is_own = name == caller.own_match;
    Match::Closing closing{caller.grant.access == pb::ACCESS_ADMIN
                               ? "an admin closed the match"
                               : "the client that opened the match closed it",
                           true};
    closing.on_files_closed = [answer, is_own, reply, match](const std::string& failure) {
        if (const pb::MatchStatus status = match->status(); status.has_recording_failure())
            *answer = error_response(
                pb::ERROR_CODE_STORAGE,
                "the match is closed, but its recording is not whole: " + status.recording_failure());
        if (!failure.empty())
            *answer = error_response(
                pb::ERROR_CODE_STORAGE,
                "the match is closed, but its journal could not be removed, so a restart may bring it back");
        if (is_own) reply(*answer);
    };
    if (!is_own) closing.on_clients_gone = [answer, reply](Ending /*ending*/) { reply(*answer); };
    if (!matches_.close(name, std::move(closing))) return reply(no_such_match(name));
    log::info(fmt::format("match {} was closed", name));
}

}  // namespace aurasim
