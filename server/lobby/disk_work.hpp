#pragma once

#include "server/lobby/save_store.hpp"
#include "server/match/match_factory.hpp"

namespace aurasim {

/// Does the part of requests that waits for the disk, on one background queue, and puts its failures into
/// words for clients. Only run() may be called from outside that queue.
class DiskWork {
public:
    DiskWork(SaveStore saves, ReplayLibrary* library, Executor background, Metrics& metrics)
        : saves_(std::move(saves)),
          library_(library),
          background_(std::move(background)),
          metrics_(metrics) {}

    /// If `work` throws, `reply` gets an error.
    void run(const Reply& reply, Task work);

    [[nodiscard]] SaveStore& saves() { return saves_; }

    /// Each throws Refused if there is no such file, or it cannot be used.
    Save load_save(const std::string& name);
    static Save decode_save(const std::string& name, const std::shared_ptr<File>& file);
    [[nodiscard]] std::unique_ptr<Playback> open_replay(const std::string& name) const;

    /// Throws Refused unless the name is new in the library. An empty name gives an empty plan.
    [[nodiscard]] RecordingPlan plan_recording(const std::string& name) const;

    /// Ends a piece of work with this answer.
    struct Refused : std::runtime_error {
        Refused(pb::ErrorCode error_code, const std::string& message)
            : std::runtime_error(message), code(error_code) {}
        pb::ErrorCode code;
    };

private:
    [[nodiscard]] ReplayLibrary& library() const;

    SaveStore saves_;
    ReplayLibrary* library_;
    Executor background_;
    Metrics& metrics_;
};

/// Why a match, a save or a new recording cannot have that name.
std::string bad_name(std::string_view name);

/// The end of a message about a file, from the file's name on. The start is a path on the server.
std::string from_file_name(std::string_view message, const std::string& file);

}  // namespace aurasim
