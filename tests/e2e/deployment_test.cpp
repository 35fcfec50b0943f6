// The server under a parent program, under systemd and in the shipped fleet.
#include <sys/un.h>

#include <csignal>
#include <filesystem>

#include "sim/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/certificate.hpp"
#include "tests/support/process/raw_socket.hpp"

namespace aurasim::test {
namespace {

std::string replace_every(std::string text, const std::string& part, const std::string& replacement) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += replacement.size())
        text.replace(at, part.size(), replacement);
    return text;
}

/// The text from after `start` up to `end`.
std::string text_between(const std::string& text, const std::string& start, const std::string& end) {
    const std::size_t found = text.find(start);
    insist(found != std::string::npos, "there is no " + start);
    const std::size_t first = found + start.size();
    return text.substr(first, text.find(end, first) - first);
}

}  // namespace

TEST_CASE("with --end-with-input the server shuts down in good order when its input ends") {
    const TempFolder folder;
    Process server(
        aurasim_with({"serve", "--listen=127.0.0.1:0", "--end-with-input", "--record", folder / "game"}),
        "ignored\n");
    REQUIRE(eventually([&] { return server.err().find("shutting down") != std::string::npos; }));
    CHECK(server.wait() == 0);
    const Finished replayed = run_aurasim({"replay", "--quiet", folder / "game"});
    CHECK(replayed.status == 0);
    CHECK(replayed.err.empty());
}

TEST_CASE("systemd is told when the server is ready and when it stops") {
    const TempFolder folder;
    const std::string name = GENERATE("", "@") + folder / "notify";
    sockaddr_un address{AF_UNIX, {}};
    name.copy(static_cast<char*>(address.sun_path), sizeof(address.sun_path) - 1);
    if (name.starts_with('@')) address.sun_path[0] = '\0';
    const RawSocket systemd(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    REQUIRE(::bind(systemd.descriptor(), reinterpret_cast<const sockaddr*>(&address),
                   static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name.size())) == 0);

    const Words variables{"NOTIFY_SOCKET=" + name};
    CHECK(run_aurasim({"serve", "--listen=127.0.0.1:0", "--config", folder / "missing"}, {}, variables)
              .status == 2);
    RealServer server({"--step"}, variables);
    REQUIRE(systemd.read(100) == "READY=1");
    CHECK(server.end(SIGTERM) == 0);
    CHECK(systemd.read(100) == "STOPPING=1");
    CHECK_THAT(contents(source_path("configs/systemd/aurasim.service")),
               has("\nType=notify\n") && has("\nRestartPreventExitStatus=2\n"));
}

TEST_CASE("a server of the fleet has tokens of its own, TLS and a journal") {
    const TempFolder folder;
    const std::string fleet = contents(source_path("configs/agones/fleet.yaml"));
    const auto with_mounts_at = [](const std::string& text, const std::string& place) {
        return replace_every(replace_every(text, "/run/aurasim/", place), "/var/lib/aurasim/", place);
    };
    const std::string script = with_mounts_at(text_between(fleet, "- |\n", "env:"), "\"$MOUNTS\"");
    for (const char* mount : {"seed", "tls", "tokens"}) std::filesystem::create_directory(folder / mount);
    make_certificate(folder / "tls/tls.crt", folder / "tls/tls.key");
    std::filesystem::copy_file(folder / "tls/tls.key", folder / "seed/seed");
    const auto admin_token_of = [&](const std::string& pod) {
        REQUIRE(Process({"bash", "-c", script}, {}, {"POD_NAME=" + pod, "MOUNTS=" + folder / ""}).wait() ==
                0);
        return text_between(contents(folder / "tokens/tokens"), "admin ", "\n");
    };
    const std::string foreign_token = admin_token_of("aurasim-other");
    const std::string own_token = admin_token_of("aurasim-own");

    // The test picks the ports itself, and has no sidecar.
    Words arguments;
    for (LineReader lines(fleet); lines.next();) {
        const std::string line(trim(lines.line()));
        if (line.starts_with("- --") && line != "- --agones" && line.find("0.0.0.0") == std::string::npos)
            arguments.push_back(with_mounts_at(line.substr(2), folder / ""));
    }
    const RealServer server(arguments);
    const auto send_with = [&](const std::string& token) {
        return run_aurasim({"send", "--connect", server.address.text(), "--tls-ca", folder / "tls/tls.crt",
                            R"({"stop": {"unit": 3}})"},
                           {}, {"AURASIM_TOKEN=" + token})
            .status;
    };
    CHECK(send_with(own_token) == 0);
    CHECK(send_with(foreign_token) == 2);
    CHECK_FALSE(std::filesystem::is_empty(folder / "journal"));
}

TEST_CASE("the fleet's limits fit its memory, by the plan in the docs") {
    const std::string fleet = contents(source_path("configs/agones/fleet.yaml"));
    const auto number_after = [&](const std::string& start) {
        return std::stod(text_between(fleet, start, "\n"));
    };
    const double match_bytes = 2 * (number_after("--max-units=") * 1e3 + 1e6);
    CHECK(number_after("--max-matches=") * match_bytes + number_after("--max-connections=") * 256 * 1024 +
              1.5 * number_after("--max-pinned-bytes=") <
          number_after("limits: { memory: ") * 1024 * 1024 * 1024);
}

}  // namespace aurasim::test
