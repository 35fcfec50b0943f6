#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/server/fakes.hpp"

namespace aurasim::test {

inline constexpr std::string_view spawn_request = R"({"command": {"spawn": {"type": "hfoo"}}})";

/// A journal on a fake disk, and servers in step mode that use it.
struct Journaled {
    std::shared_ptr<const Ruleset> rules = demo_game().rules;
    std::shared_ptr<FakeDisk> disk = std::make_shared<FakeDisk>(1);
    Tick segment_ticks = never;

    [[nodiscard]] FakeServer serve(const std::string& script = {},
                                   const MatchOptions& options = {.step = true}) const {
        return {{{rules, std::make_shared<const Scenario>("script", script), disk, segment_ticks}}, options};
    }
    [[nodiscard]] Recovery recovered() const { return recover({disk, "default"}, rules).value(); }

    /// Goes on with what a power cut would leave now.
    void cut_off(FakeServer& server) {
        const auto left = disk->after_power_cut();
        server.shut_down();
        disk = left;
    }

    /// One unit and two ticks in each round. The server is then cut off.
    void play(int rounds) {
        FakeServer server = serve();
        const auto client = server.join();
        for (int round = 0; round < rounds; ++round) {
            REQUIRE(server.call(*client, spawn_request).has_ok());
            REQUIRE(server.call(*client, R"({"step": {"ticks": 2}})").has_ok());
        }
        cut_off(server);
    }

    [[nodiscard]] std::string read(const std::string& file) const {
        return disk->open(file)->read(0, limits::mebibyte);
    }
    void write(const std::string& file, std::string_view bytes) const { disk->create(file)->append(bytes); }

    void spoil(const std::string& file, std::size_t at) const {
        std::string bytes = read(file);
        bytes.at(at) = static_cast<char>(~bytes.at(at));
        write(file, bytes);
    }
};

}  // namespace aurasim::test
