#pragma once

#include "aurasim/v1/host.pb.h"
#include "server/host/inline_scheduler.hpp"
#include "server/lobby/lobby.hpp"

namespace aurasim {

/// A whole server inside another program, with no socket and no thread. Its default match plays ticks on
/// request. Use it from one thread at a time. It throws InputError.
class Host {
public:
    /// `files` are game data, by paths such as `Units/UnitBalance.slk`.
    Host(const pb::HostOptions& options, const std::map<std::string, std::string>& files);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    [[nodiscard]] Lobby& lobby() { return lobby_; }

    /// Does all the work that waits.
    void run() { scheduler_.run(); }

    /// Closes every match, and ends their recordings.
    Ending shut_down();

    /// Each takes a name that ends in `.save` or `.recording`. The second checks that the bytes are such a
    /// file. It replaces a save, and refuses to replace a recording.
    [[nodiscard]] std::string read_file(const std::string& name);
    void write_file(const std::string& name, std::string bytes);

private:
    [[nodiscard]] Lobby::Setup setup(const pb::HostOptions& options,
                                     const std::map<std::string, std::string>& files) const;
    [[nodiscard]] Folder& folder_of(const std::string& name);

    std::shared_ptr<Folder> saves_;
    std::shared_ptr<Folder> replays_;
    InlineScheduler scheduler_;
    Lobby lobby_;
};

}  // namespace aurasim
