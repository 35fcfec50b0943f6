// The simulation inside another engine: a wounded footman beside a fountain, for five seconds.
// Usage: embed GAME_DATA, such as the demo data in share/aurasim/demo.
#include <iostream>

#include "sim/load/game.hpp"
#include "sim/world/world.hpp"

namespace {

void play(const char* data) {
    using namespace aurasim;  // NOLINT(google-build-using-namespace)
    World world(load_game({.data = {data}}).rules);
    world.apply(command::Spawn{.type = "nfoh"_id, .owner = 15});
    const Outcome footman = world.apply(command::Spawn{.type = "hfoo"_id, .life = Amount::whole(100)});
    if (!footman.accepted()) throw InputError(footman.rejection);

    for (; world.tick() < 5 * ticks_per_second; world.advance()) {
        world.simulate();
        for (const Event& happened : world.events()) {
            if (const auto* effect = std::get_if<event::EffectSpawn>(&happened)) {
                std::cout << "unit " << effect->unit << " shows " << world.rules()->art(effect->art).model
                          << '\n';
            }
        }
    }
    std::cout << "life " << world.inspect(footman.unit).value().life.text() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw aurasim::InputError("usage: embed GAME_DATA");
        play(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
