#include "server/lobby/disk_work.hpp"

#include <fmt/format.h>

#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// Calls `read`. If the disk is fine and the file is at fault, the client is told why.
template <class Read>
auto read_or_refuse(const std::string& file, Read read) {
    try {
        return read();
    } catch (const StorageError&) {
        throw;
    } catch (const InputError& error) {
        log::warning(error.what());
        throw DiskWork::Refused(pb::ERROR_CODE_INVALID, from_file_name(error.what(), file));
    }
}

}  // namespace

std::string bad_name(std::string_view name) {
    return fmt::format("{} is no name: use 1 to {} letters, digits, - and _", quote(name),
                       limits::name_bytes);
}

std::string from_file_name(std::string_view message, const std::string& file) {
    const std::size_t start = message.find(file + ": ");
    return start == std::string_view::npos ? file + " cannot be used; the server's log says why"
                                           : std::string(message.substr(start));
}

void DiskWork::run(const Reply& reply, Task work) {
    background_([this, reply, work = std::move(work)] {
        try {
            work();
        } catch (const Refused& refused) {
            reply(error_response(refused.code, refused.what()));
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

Save DiskWork::load_save(const std::string& name) {
    std::optional<Save> save = read_or_refuse(SaveStore::file_of(name), [&] { return saves_.load(name); });
    if (!save) throw Refused(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no save {}", quote(name)));
    return std::move(*save);
}

Save DiskWork::decode_save(const std::string& name, const std::shared_ptr<File>& file) {
    return read_or_refuse(SaveStore::file_of(name), [&] { return aurasim::load_save(BlockIndex(file)); });
}

ReplayLibrary& DiskWork::library() const {
    if (library_ == nullptr)
        throw Refused(pb::ERROR_CODE_INVALID,
                      "this server has no library of recordings; start it with --replays DIR");
    return *library_;
}

std::unique_ptr<Playback> DiskWork::open_replay(const std::string& name) const {
    if (name.empty() || name.find_first_of("/\\") != std::string::npos)
        throw Refused(pb::ERROR_CODE_INVALID, bad_name(name));
    try {
        if (!library().has(name))
            throw Refused(pb::ERROR_CODE_NOT_FOUND, fmt::format("there is no recording {}{}", quote(name),
                                                                suggest(name, library().names())));
        return read_or_refuse(ReplayLibrary::file_of(name), [&] { return library().open(name); });
    } catch (const Refused&) {
        if (!library().is_being_recorded(name)) throw;
    }
    throw Refused(
        pb::ERROR_CODE_UNAVAILABLE,
        fmt::format("the recording {} is not there yet: its match is still being recorded. End that first",
                    quote(name)));
}

RecordingPlan DiskWork::plan_recording(const std::string& name) const {
    if (name.empty()) return {};
    if (!is_valid_name(name)) throw Refused(pb::ERROR_CODE_INVALID, bad_name(name));
    if (library().has(name))
        throw Refused(pb::ERROR_CODE_INVALID,
                      fmt::format("there is already a recording {}; choose another name", quote(name)));
    // After a restart, a match finds its last part by name alone.
    if (library().has(name + "-2") || library().is_being_recorded(name))
        throw Refused(pb::ERROR_CODE_INVALID,
                      fmt::format("a recording goes on in NAME-2, NAME-3 and so on, so {} would be mixed up "
                                  "with another; choose another name",
                                  quote(name)));
    return library().plan(name);
}

}  // namespace aurasim
