#pragma once

#include <string>
#include <vector>

namespace aurasim {

/// While it lives, SIGINT, SIGTERM and SIGHUP remove some files and end the process with status 2.
///
/// The signal handler does that itself. A flag would not do, since the program may be blocked on a pipe and
/// never look at it.
class RemoveOnInterrupt {
public:
    explicit RemoveOnInterrupt(std::vector<std::string> paths);
    RemoveOnInterrupt(const RemoveOnInterrupt&) = delete;
    RemoveOnInterrupt& operator=(const RemoveOnInterrupt&) = delete;
    ~RemoveOnInterrupt();

    /// From now until the end of its life, those signals are ignored.
    static void ignore_signals();

private:
    std::vector<std::string> paths_;
};

}  // namespace aurasim
