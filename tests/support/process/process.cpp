#include "tests/support/process/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"
#include "tests/support/server/mirror.hpp"

namespace aurasim::test {
namespace {

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

Process::Process(const Words& command, const std::string& input, const Words& variables) {
    Words arguments = command;
    Words environment = variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with("AURASIM_TOKEN")) environment.emplace_back(*variable);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, folder_.write("in", input).c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, folder_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, folder_.write("err", "").c_str(), O_WRONLY, 0);
    const int failure = posix_spawnp(&id_, command[0].c_str(), &actions, nullptr,
                                     pointers_to(arguments).data(), pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    insist(failure == 0, "cannot start " + command[0]);
}

Process::~Process() {
    end(SIGKILL);
}

int Process::wait() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, 0) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_.value_or(-1);
}

double Process::cpu_seconds() const {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0)
        throw std::runtime_error("the process has no clock");
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

void Process::signal(int number) {
    if (!status_) ::kill(id_, number);
}

int Process::end(int signal_number) {
    signal(signal_number);
    return wait();
}

std::string Process::await_output(const std::string& part) const {
    std::string rest;
    const auto has_line = [&] {
        const std::string text = out();
        const std::size_t start = text.find(part);
        const std::size_t stop = text.find('\n', start);
        if (stop != std::string::npos) rest = text.substr(start + part.size(), stop - start - part.size());
        return stop != std::string::npos;
    };
    const auto has_ended = [&] {
        siginfo_t info{};
        return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
               info.si_pid != 0;
    };
    eventually([&] { return has_line() || has_ended(); });
    insist(has_line(), "it never printed " + part + "; it logged: " + err());
    return rest;
}

Words aurasim_with(const Words& arguments) {
    return joined({program_path()}, arguments);
}

Finished run_aurasim(const Words& arguments, const std::string& input, const Words& variables) {
    Process process(aurasim_with(arguments), input, variables);
    return {process.wait(), process.out(), process.err()};
}

RealServer::RealServer(const Words& arguments, const Words& variables, const Words& wrapper)
    : Process(joined(wrapper, aurasim_with(joined({"serve", "--listen", "127.0.0.1:0"}, arguments))), {},
              variables),
      address(Address::parse(await_output("listening on "), "the server's")) {
    const std::string link = await_output("://");
    http = Address::parse(link.substr(0, link.size() - 1), "the viewer's");
}

Client RealServer::join(const std::string& token, const std::string& match) const {
    Client client({address, token, match});
    client.hello();
    return client;
}

double RealServer::metric(const std::string& start) const {
    HttpAnswer answer;
    insist(eventually([&] { return (answer = http_request(http, "GET", "/metrics")).status == 200; }),
           "no metrics: " + answer.body);
    double sum = 0;
    for (LineReader lines(answer.body); lines.next();) {
        if (lines.line().starts_with(start)) {
            sum += std::stod(std::string(lines.line().substr(lines.line().rfind(' '))));
        }
    }
    return sum;
}

pb::Request request_from(std::string_view json) {
    pb::Request request;
    const std::string cause = from_json(json, request);
    insist(cause.empty(), cause);
    return request;
}

bool eventually(const std::function<bool()>& holds) {
    for (const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
         std::chrono::steady_clock::now() < end;) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

}  // namespace aurasim::test
