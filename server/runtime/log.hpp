#pragma once

#include <string>
#include <string_view>

/// The log. It goes to standard error through spdlog. Control characters are escaped, so text from a file or
/// a client cannot forge a line or steer a terminal.
namespace aurasim::log {

struct Settings {
    std::string_view level = "info";  ///< debug, info, warning, error or off.
    bool json = false;

    /// Adds the time, and writes from a thread of its own so that a blocked reader never delays a tick.
    bool for_server = false;
};

void configure(const Settings& settings);

/// Writes the queued lines, and stops the log.
void finish();

/// While it lives, this thread's warnings and errors are added to a text, a line each, and not written. A
/// text that is long already takes no more.
class Capture {
public:
    explicit Capture(std::string& lines);
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    ~Capture();

private:
    std::string* outer_;
};

void debug(std::string_view message);
void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

}  // namespace aurasim::log
