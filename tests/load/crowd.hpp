#pragma once

#include <list>

#include "server/net/address.hpp"
#include "server/net/asio.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::load {

/// Many clients of one server, in one thread.
class Crowd {
public:
    enum class Manner : std::uint8_t {
        reading,   ///< Subscribes, and checks every frame.
        stalled,   ///< Subscribes to all there is, and reads nothing.
        silent,    ///< Never says hello.
        garbling,  ///< Sends noise.
    };

    /// `frames` has the hash of each tick's encoded frame, as a world in this process gives it.
    Crowd(const Address& server, std::vector<std::uint64_t> frames);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    /// All but readers come back whenever they are dropped.
    void add(Manner manner, std::size_t count, const std::string& match = {});
    void run_for(Duration time);

    std::size_t sound_frames = 0;

    /// Frames that were missing, late in order or different, and readers that lost their connection.
    std::size_t faults = 0;

private:
    class Member;

    asio::io_context context_;
    Tcp::endpoint server_;
    std::vector<std::uint64_t> frames_;
    test::Random random_{1};
    std::list<Member> members_;
};

}  // namespace aurasim::load
