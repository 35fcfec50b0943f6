#include "server/output/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "server/runtime/log.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"

namespace aurasim {
namespace {

[[noreturn]] void fail_to_write() {
    if (errno == EPIPE) throw OutputClosed();
    throw InputError(
        fmt::format("cannot write to standard output: {}", std::generic_category().message(errno)));
}

}  // namespace

void write_output(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_output() {
    if (std::fflush(stdout) != 0) fail_to_write();
}

void print_line(std::string_view text) {
    write_output(printable(text) + '\n');
}

std::string seconds_text(Tick tick) {
    return fmt::format("{}.{}", tick / ticks_per_second, tick % ticks_per_second);
}

void Progress::operator()(double share) {
    const auto now = std::chrono::steady_clock::now();
    if (now - reported_at_ < std::chrono::seconds(2)) return;
    reported_at_ = now;
    log::info(fmt::format("{}: {:.0f}%", activity_, 100 * share));
}

}  // namespace aurasim
