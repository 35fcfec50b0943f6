#include "server/output/interrupts.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

namespace aurasim {
namespace {

std::atomic<const std::vector<std::string>*> paths_to_remove = nullptr;

void set_handler(void (*handler)(int)) {
    static_cast<void>(std::signal(SIGINT, handler));
    static_cast<void>(std::signal(SIGTERM, handler));
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, handler) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));
}

void remove_and_exit(int /*signal*/) {
    for (const std::string& path : *paths_to_remove.load()) ::unlink(path.c_str());
    // Standard error may be a stalled pipe too.
    constexpr std::string_view message = "error: interrupted; no file was written\n";
    pollfd log{STDERR_FILENO, POLLOUT, 0};
    if (::poll(&log, 1, 0) == 1) std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
    ::_exit(2);
}

}  // namespace

RemoveOnInterrupt::RemoveOnInterrupt(std::vector<std::string> paths) : paths_(std::move(paths)) {
    paths_to_remove = &paths_;
    set_handler(remove_and_exit);
}

RemoveOnInterrupt::~RemoveOnInterrupt() {
    set_handler(SIG_DFL);
}

void RemoveOnInterrupt::ignore_signals() {
    set_handler(SIG_IGN);
}

}  // namespace aurasim
