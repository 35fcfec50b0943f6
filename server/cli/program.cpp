#include "server/cli/program.hpp"

#include <csignal>

#include "server/cli/command_line.hpp"
#include "server/cli/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json.hpp"

namespace aurasim {

int run_program(std::vector<std::string> arguments) {
    // With these signals ignored, a closed pipe or a file size limit makes the write fail, and does not kill
    // the process.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    silence_protobuf();
    log::configure({});
    Exit status = Exit::could_not;
    try {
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
