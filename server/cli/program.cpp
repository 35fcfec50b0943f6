#include "server/cli/program.hpp"

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

#include "server/cli/command_line.hpp"
#include "server/output/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/error.hpp"

namespace aurasim {
namespace {

/// A file that is opened takes the lowest free descriptor. If a standard one were closed, what is printed
/// would go into that file.
void secure_standard_descriptors() {
    const auto is_closed = [](int descriptor) { return ::fcntl(descriptor, F_GETFD) == -1; };
    const bool has_output = !is_closed(STDOUT_FILENO);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // Write-only, so that reading a closed standard input still fails.
        if (is_closed(descriptor)) ::open("/dev/null", O_WRONLY);
    }
    if (!has_output) throw InputError("standard output is closed; to discard it, send it to /dev/null");
}

}  // namespace

int run_program(std::vector<std::string> arguments) {
    // With these signals ignored, a closed pipe or a file size limit makes the write fail, and does not kill
    // the process.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    silence_protobuf();
    log::configure({});
    Exit status = Exit::could_not;
    try {
        secure_standard_descriptors();
        const Exit outcome = parse_command_line(std::move(arguments))();
        flush_output();
        status = outcome;
    } catch (const OutputClosed&) {
        log::debug("standard output was closed");
    } catch (const std::bad_alloc&) {
        log::error("out of memory");
    } catch (const std::exception& error) {
        log::error(error.what());
    }
    log::finish();
    return static_cast<int>(status);
}

}  // namespace aurasim
