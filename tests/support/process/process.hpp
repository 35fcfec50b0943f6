#pragma once

#include <sys/types.h>

#include "server/net/client.hpp"
#include "server/net/supervisors/http_client.hpp"
#include "tests/support/files.hpp"

namespace aurasim::test {

using Words = std::vector<std::string>;

/// A child process whose output goes to files. It is killed with this object.
class Process {
public:
    /// `variables` are as `NAME=value`.
    explicit Process(const Words& command, const std::string& input = {}, const Words& variables = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// The exit status, or 128 and the signal.
    int wait();
    void signal(int number);
    int end(int signal_number);

    /// What it has used so far, on all its threads.
    [[nodiscard]] double cpu_seconds() const;

    [[nodiscard]] std::string out() const { return contents(folder_ / "out"); }
    [[nodiscard]] std::string err() const { return contents(folder_ / "err"); }

    /// Waits until standard output has `part`, and gives the rest of that line. Throws if it never does.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    std::string await_output(const std::string& part) const;

private:
    TempFolder folder_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

/// The built program and these arguments.
Words aurasim_with(const Words& arguments);
Finished run_aurasim(const Words& arguments, const std::string& input = {}, const Words& variables = {});

/// `aurasim serve` on loopback ports that it picks itself.
class RealServer : public Process {
public:
    /// `wrapper` is a command that the server is run through.
    explicit RealServer(const Words& arguments, const Words& variables = {}, const Words& wrapper = {});

    /// Connected and welcomed.
    [[nodiscard]] Client join(const std::string& token = {}, const std::string& match = {}) const;

    /// The sum of the series whose line starts so.
    [[nodiscard]] double metric(const std::string& start) const;

    Address address;
    Address http;
};

pb::Request request_from(std::string_view json);

/// Polls for up to a minute; false if it never held.
bool eventually(const std::function<bool()>& holds);

}  // namespace aurasim::test
